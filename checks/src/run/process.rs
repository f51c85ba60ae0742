//! The code that is mapped into this process.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, ptr};

use pqseal_listing::Listing;

/// That of the program and its libraries.
pub static LISTING: LazyLock<Listing> = LazyLock::new(|| {
    let mut listing = Listing::default();
    for code in mappings() {
        listing.add_file(&code.path, code.bias);
    }
    listing
});

/// Where the program's own code is.
pub fn program() -> impl Iterator<Item = Range<usize>> {
    let own = env::current_exe().unwrap();
    let is_own = move |code: &Mapping| code.path == own;
    mappings().into_iter().filter(is_own).map(|code| code.range)
}

pub fn make_code_writable() {
    let all = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
    for range in program() {
        let start = ptr::with_exposed_provenance_mut(range.start);
        // SAFETY: this only adds a permission to a whole mapping.
        assert_eq!(unsafe { libc::mprotect(start, range.len(), all) }, 0);
    }
}

struct Mapping {
    path: PathBuf,
    range: Range<usize>,
    bias: usize,
}

/// The executable ones, in order.
fn mappings() -> Vec<Mapping> {
    let (maps, mut biases) = (
        fs::read_to_string("/proc/self/maps").unwrap(),
        BTreeMap::new(),
    );
    let mappings = maps.lines().filter_map(|line| {
        let path = &line[line.find('/')?..];
        let (range, permissions) = line.split_once(' ')?;
        let (start, end) = range.split_once('-')?;
        let [start, end] = [start, end].map(|digits| usize::from_str_radix(digits, 16).unwrap());
        // Every file is position-independent, so its first mapping has address 0 in it.
        let bias = *biases.entry(path).or_insert(start);
        permissions[2..].starts_with('x').then(|| Mapping {
            path: path.into(),
            range: start..end,
            bias,
        })
    });
    mappings.collect()
}
