//! Writes signatures and public keys, and decides what they may replace.

mod staged;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::decode::{self, Contents, Role};
use crate::failure::{About, Result, refuse};
use crate::input::{self, is_stream};
use crate::schemes::TABLE;
use crate::terminal;
pub use staged::{Access, Staged, folder, sync_folder};

/// What is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Signature,
    PublicKey,
}

/// The rule for files that exist already.
pub struct Overwrite {
    /// With `--force`, the real paths of the files that the command reads.
    inputs: Option<HashSet<PathBuf>>,
}

/// A place to write to that was found acceptable, before the work for it is done.
pub struct Destination<'a> {
    path: &'a Path,
    place: Place,
}

enum Place {
    Stdout,
    /// A device or a pipe, which must not be replaced by a file.
    Special,
    New,
    /// The real path, so that a symbolic link stays one.
    Existing(PathBuf),
}

impl Overwrite {
    pub fn new<'a>(force: bool, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let real = |path: &Path| match is_stream(path) {
            true => Path::new("/dev/stdin").canonicalize().ok(),
            false => path.canonicalize().ok(),
        };
        let inputs = force.then(|| inputs.into_iter().filter_map(real).collect());
        Self { inputs }
    }

    pub fn destination<'a>(&self, path: &'a Path, kind: Kind) -> Result<Destination<'a>> {
        let place = self.place(path, kind).about(path)?;
        Ok(Destination { path, place })
    }

    fn place(&self, path: &Path, kind: Kind) -> Result<Place> {
        if is_stdout(path) {
            return Ok(Place::Stdout);
        }
        if !exists(path)? {
            return Ok(Place::New);
        }
        let metadata = path.metadata()?;
        if metadata.is_dir() {
            return Err(io::Error::from(io::ErrorKind::IsADirectory).into());
        }
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_block_device(&metadata.file_type()) {
            refuse!("is a disk, not a file");
        }
        if !metadata.is_file() {
            return Ok(Place::Special);
        }
        let Some(inputs) = &self.inputs else {
            refuse!("{EXISTS}");
        };
        let real = path.canonicalize()?;
        if inputs.contains(&real) {
            refuse!("is an input of this command, which not even --force overwrites");
        }
        // A file that cannot be read may be someone else's key, so that is an error too.
        if metadata.len() <= input::SMALL_FILE_LIMIT as u64
            && holds_key(&input::read_small(&real)?, kind)
        {
            refuse!("holds a key, which not even --force overwrites; move it away first");
        }
        Ok(Place::Existing(real))
    }
}

pub const EXISTS: &str = "exists already; give --force to overwrite it";

pub fn is_stdout(path: &Path) -> bool {
    is_stream(path) || path == Path::new("/dev/stdout")
}

/// Whether the name is taken, even by a broken link. Its folder must exist.
pub fn exists(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            folder(path).metadata().map(|_| false)
        }
        Err(error) => Err(error),
    }
}

/// Whether `file` holds a key that writing `kind` must not destroy. Only a public key may replace
/// a public key.
fn holds_key(file: &[u8], kind: Kind) -> bool {
    match decode::contents(file, Role::Private) {
        Ok((Contents::Public(..), _)) => kind != Kind::PublicKey,
        Ok((Contents::Raw(raw), _)) => {
            let is_public = TABLE.iter().any(|row| row.public_len == raw.len());
            let is_private = TABLE.iter().any(|row| row.is_private_len(raw.len()));
            let is_signature = TABLE.iter().any(|row| row.signature_len == raw.len());
            match kind {
                Kind::Signature => (is_public || is_private) && !is_signature,
                Kind::PublicKey => is_private && !is_public,
            }
        }
        Ok(_) => true,
        Err(_) => decode::is_foreign_key(file),
    }
}

impl Destination<'_> {
    pub fn write(self, bytes: &[u8]) -> Result<()> {
        let stage = |path| Staged::new(path, bytes, Access::Everyone);
        let written = match &self.place {
            Place::Stdout if io::stdout().is_terminal() && !bytes.is_ascii() => {
                refuse!("binary output would garble the terminal; redirect it, or name a file")
            }
            Place::Stdout => return terminal::print(bytes),
            Place::Special => {
                let file = File::options().write(true).open(self.path);
                file.and_then(|mut file| file.write_all(bytes))
            }
            Place::New => stage(self.path).and_then(Staged::create),
            Place::Existing(real) => stage(real).and_then(Staged::replace),
        };
        written.about(self.path)
    }
}
