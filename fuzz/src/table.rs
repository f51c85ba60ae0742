//! Cases, and the corpus that they start from.

use std::fs;
use std::path::Path;

type Seeds = Box<dyn Fn() -> Vec<Vec<u8>> + Send + Sync>;
type Run = Box<dyn Fn(&[u8]) + Send + Sync>;

struct Case {
    target: &'static str,
    seeds: Seeds,
    run: Run,
}

/// A list of cases.
#[derive(Default)]
pub struct Table(Vec<Case>);

impl Table {
    /// Adds a case to `target`. `run` panics on a fault; `seeds` gives valid inputs.
    pub(crate) fn case(
        &mut self,
        target: &'static str,
        seeds: impl Fn() -> Vec<Vec<u8>> + Send + Sync + 'static,
        run: impl Fn(&[u8]) + Send + Sync + 'static,
    ) {
        let (seeds, run) = (Box::new(seeds), Box::new(run));
        self.0.push(Case { target, seeds, run });
    }

    /// Keeps the cases of one target.
    pub fn only(mut self, target: &str) -> Self {
        self.0.retain(|case| case.target == target);
        assert!((1..=256).contains(&self.0.len()), "one byte picks a case");
        self
    }

    /// The valid inputs.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let of_case = |(index, case): (u8, &Case)| {
            let seeds = (case.seeds)().into_iter();
            seeds.map(move |seed| [&[index], &seed[..]].concat())
        };
        (0..=u8::MAX).zip(&self.0).flat_map(of_case).collect()
    }

    /// Writes them to the folder that cargo-fuzz is about to read.
    pub fn write_seeds(&self) {
        let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
        let folder = corpus.join(self.0[0].target);
        fs::create_dir_all(&folder).unwrap();
        for (number, seed) in self.seeds().iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed).unwrap();
        }
    }

    /// Runs one input.
    pub fn run(&self, input: &[u8]) {
        if let Some((&index, rest)) = input.split_first() {
            (self.0[usize::from(index) % self.0.len()].run)(rest);
        }
    }
}

/// Takes `len` bytes off the front of `input`, or all that there are.
pub(crate) fn take<'a>(input: &mut &'a [u8], len: usize) -> &'a [u8] {
    input.split_off(..len.min(input.len())).unwrap()
}

/// Takes `N` bytes off the front of `input`, with zeros for those that it lacks.
pub(crate) fn take_array<const N: usize>(input: &mut &[u8]) -> [u8; N] {
    let (taken, mut array) = (take(input, N), [0; N]);
    array[..taken.len()].copy_from_slice(taken);
    array
}

/// Cuts `message` into pieces of these lengths, and the rest.
pub(crate) fn pieces<const N: usize>(mut message: &[u8], lengths: [u8; N]) -> Vec<&[u8]> {
    let mut pieces = Vec::from(lengths.map(|len| take(&mut message, len.into())));
    pieces.push(message);
    pieces
}
