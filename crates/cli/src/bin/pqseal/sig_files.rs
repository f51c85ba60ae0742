//! FILE.sig beside FILE. A wildcard lists both, and the first is then no file to work on.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::failure::{About, Result, refuse};
use crate::names::{is_dash, suffixed};
use crate::output::Kind;
use crate::terminal::shown;

/// Refuses files whose signatures have no place. The `option` names one signature, if it is `given`.
pub fn require_places(files: &[PathBuf], option: &str, given: bool) -> Result<()> {
    if given && files.len() > 1 {
        refuse!("{option} names one signature, but there are several files");
    }
    if !given && files.iter().any(|file| is_dash(file)) {
        refuse!("standard input has no name to add .sig to; give {option}");
    }
    Ok(())
}

/// `files` without the signatures that will be written.
pub fn to_sign(files: &[PathBuf]) -> Vec<&Path> {
    without_signatures(files, |file, is_listed| {
        let stems = std::iter::successors(signed_file(file), |stem| signed_file(stem));
        stems.take_while(|stem| is_listed(stem)).count() % 2 == 1
    })
}

/// `files` without the signatures that will be checked. One that has a signature of its own in the
/// list is a file too, or nothing would check that one.
pub fn to_verify(files: &[PathBuf]) -> Vec<&Path> {
    without_signatures(files, |file, is_listed| {
        signed_file(file).is_some_and(|signed| is_listed(&signed))
            && !is_listed(&suffixed(file, ".sig"))
    })
}

fn without_signatures(
    files: &[PathBuf],
    is_signature: impl Fn(&Path, &dyn Fn(&Path) -> bool) -> bool,
) -> Vec<&Path> {
    fn plain(path: &Path) -> &Path {
        path.strip_prefix(".").unwrap_or(path)
    }
    let all = files.iter().map(PathBuf::as_path);
    if !all.clone().any(has_suffix) {
        return all.collect();
    }
    let listed: HashSet<_> = all.clone().map(plain).collect();
    let is_listed = |path: &Path| listed.contains(plain(path));
    all.filter(|file| !is_signature(file, &is_listed)).collect()
}

pub fn has_suffix(path: &Path) -> bool {
    path.as_os_str().as_encoded_bytes().ends_with(b".sig")
}

/// FILE, for FILE.sig.
fn signed_file(signature: &Path) -> Option<PathBuf> {
    let mut file = has_suffix(signature).then(|| signature.to_owned())?;
    (file.extension().is_some() && file.set_extension("")).then_some(file)
}

/// Refuses a signature that remains among the files: its own file is gone, or was left out.
pub fn refuse_orphan(file: &Path) -> Result<()> {
    if has_suffix(file) && Kind::Signature.is_in(file).unwrap_or(false) {
        refuse!(
            "{}: is a signature, but not that of a file which this command works on",
            shown(file)
        );
    }
    Ok(())
}

/// Nobody named this signature, so nobody will write to it if it is a pipe.
pub fn find_beside(file: &Path, signature: &Path) -> Result<()> {
    match signature.metadata() {
        Ok(found) if found.is_file() || found.is_dir() => Ok(()),
        Ok(_) => refuse!(
            "{}: is a pipe or a device, not a file; to read it, name it with --sig",
            shown(signature)
        ),
        Err(error) => {
            if error.kind() == io::ErrorKind::NotFound {
                refuse_orphan(file)?;
            }
            Err(error).about(signature)
        }
    }
}
