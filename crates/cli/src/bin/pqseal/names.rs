//! What a name stands for. One file or stream has many: `-`, /dev/stdin, /dev/fd/0, any link.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// Whether the name stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// `path` with more at the end of its name.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The number of the program's own descriptor that `path` leads to, and its entry in /dev/fd.
pub fn descriptor(path: &Path) -> Option<(u32, PathBuf)> {
    let is_table = |folder: &Path| {
        let own = Path::new("/proc/self").canonicalize();
        folder == "/dev/fd"
            || folder.ends_with("fd") && own.is_ok_and(|own| folder.starts_with(own))
    };
    let number = |path: &Path| {
        let number = path.file_name()?.to_str()?.parse().ok()?;
        is_table(&folder(path).canonicalize().ok()?).then_some(number)
    };
    let follow = |link: &PathBuf| Some(folder(link).join(link.read_link().ok()?));
    // The system gives up on a chain of links no later.
    let mut chain = std::iter::successors(Some(path.to_owned()), follow).take(41);
    chain.find_map(|path| Some((number(&path)?, path)))
}

/// Equal for all names of one file.
#[derive(PartialEq, Eq, Hash)]
pub struct Identity(#[cfg(unix)] [u64; 2], #[cfg(not(unix))] PathBuf);

impl Identity {
    /// `metadata` is that of `path`, with links followed.
    #[cfg(unix)]
    pub fn new(_path: &Path, metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self([metadata.dev(), metadata.ino()])
    }

    #[cfg(not(unix))]
    pub fn new(path: &Path, _metadata: &Metadata) -> Self {
        Self(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
    }
}

/// A standard stream as a plain file. The standard library's own would keep a copy of a key in
/// its buffer, and takes a write to a descriptor that is not open for writing as done.
#[cfg(not(windows))]
pub fn standard(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn standard(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
