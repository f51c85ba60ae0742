//! Decides what an output may replace, and writes it.

use std::collections::HashSet;
use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf, is_separator};

use super::kind::Kind;
use super::staged::{Access, Staged};
use super::stream::{Stream, is_pipe};
use crate::failure::{About, Result, refuse};
use crate::input;
use crate::names::{Identity, folder};

/// The name of an output.
#[derive(Clone, Copy)]
pub enum Name<'a> {
    /// By the user, who may mean a link or a stream.
    Given(&'a Path),
    /// By adding a suffix. What stands there may have come with someone else's files.
    Derived(&'a Path),
}

impl<'a> Name<'a> {
    pub(super) fn path(self) -> &'a Path {
        let (Self::Given(path) | Self::Derived(path)) = self;
        path
    }
}

/// The rule for files that exist already.
pub struct Overwrite {
    force: bool,
    inputs: HashSet<Identity>,
}

/// A place to write to that was found acceptable, before the work for it is done.
pub struct Destination<'a> {
    overwrite: &'a Overwrite,
    name: Name<'a>,
    kind: Kind,
    place: Place,
}

pub(super) enum Place {
    Stream(Stream),
    New,
    /// With a link resolved, so that it stays one.
    Existing(PathBuf),
}

impl Overwrite {
    pub fn new<'a>(force: bool, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs = inputs.into_iter().filter_map(input::identity).collect();
        Self { force, inputs }
    }

    pub fn destination<'a>(&'a self, name: Name<'a>, kind: Kind) -> Result<Destination<'a>> {
        Ok(Destination {
            overwrite: self,
            name,
            kind,
            place: self.place(name, kind).about(name.path())?,
        })
    }

    pub(super) fn place(&self, name: Name<'_>, kind: Kind) -> Result<Place> {
        let path = name.path();
        let is_input = |found: &Metadata| self.inputs.contains(&Identity::new(path, found));
        if let Name::Given(_) = name
            && let Some(stream) = Stream::named(path)?
        {
            let is_read = |found| is_pipe(&found) && is_input(&found);
            if path.metadata().is_ok_and(is_read) {
                refuse!("is a pipe that this command reads");
            }
            return Ok(Place::Stream(stream));
        }
        let Some(entry) = entry(path)? else {
            return Ok(Place::New);
        };
        let real = match (entry.is_symlink(), name) {
            (false, _) => path.to_owned(),
            (true, Name::Given(_)) if path.try_exists()? => path.canonicalize()?,
            (true, Name::Given(_)) => refuse!("is a link to a file that does not exist"),
            (true, Name::Derived(_)) => {
                refuse!("is a link, which not even --force follows or replaces; remove it first")
            }
        };
        match real.symlink_metadata()? {
            found if found.is_dir() => Err(io::Error::from(ErrorKind::IsADirectory).into()),
            found if !found.is_file() => refuse!("is a pipe or a device, not a regular file"),
            found if is_input(&found) => {
                refuse!("is an input of this command, which not even --force overwrites")
            }
            found if found.len() > 0 && !kind.is_in(&real)? => refuse!(
                "exists and is not {}, so not even --force overwrites it; move it away first",
                kind.name()
            ),
            _ if !self.force => refuse!("exists already; give --force to overwrite it"),
            _ => Ok(Place::Existing(real)),
        }
    }
}

/// What has the name, with a link not followed. `None` if a file can be given it.
pub(super) fn entry(path: &Path) -> io::Result<Option<Metadata>> {
    let last = path.as_os_str().as_encoded_bytes().last();
    let names_a_folder = last.is_some_and(|&last| is_separator(last.into()));
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound && !names_a_folder => {
            folder(path).metadata().map(|_| None)
        }
        found => found.map(Some),
    }
}

impl Destination<'_> {
    pub fn path(&self) -> &Path {
        self.name.path()
    }

    pub fn is_file(&self) -> bool {
        !matches!(self.place, Place::Stream(_))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let real = |path: &Path| {
            let free = || Some(folder(path).canonicalize().ok()?.join(path.file_name()?));
            path.canonicalize().ok().or_else(free)
        };
        match (&self.place, &other.place) {
            (Place::Stream(Stream::Stdout), Place::Stream(Stream::Stdout)) => true,
            _ => real(self.path()) == real(other.path()),
        }
    }

    /// Finds out whether the folder takes a new file.
    pub fn probe(&self) -> Result<()> {
        let probed = match &self.place {
            Place::Stream(_) => Ok(()),
            Place::New => Staged::probe(self.path()),
            Place::Existing(real) => Staged::probe(real),
        };
        probed.about(self.path())
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let path = self.path();
        let stage = |path| Staged::new(path, bytes, Access::Everyone);
        if let Place::New = self.place {
            match stage(path).and_then(Staged::create) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.about(path),
            }
        }
        // The work took time, so what has the name now is judged again.
        match &self.overwrite.place(self.name, self.kind).about(path)? {
            Place::Stream(stream) => stream.write(path, bytes),
            Place::New => stage(path).and_then(Staged::create).about(path),
            Place::Existing(real) => stage(real).and_then(Staged::replace).about(path),
        }
    }
}
