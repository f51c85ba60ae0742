//! What the program refuses in a scheme, and what it warns of.

use pqseal::any::AnyScheme;

use crate::failure::{Result, refuse};
use crate::terminal::note;

/// The program reads every scheme, and asks for `--insecure` where it matters.
pub fn all() -> impl Iterator<Item = AnyScheme> + Clone {
    AnyScheme::all_with_insecure()
}

/// The scheme of `--scheme`, or without it all.
pub fn narrowed(chosen: Option<AnyScheme>) -> impl Iterator<Item = AnyScheme> + Clone {
    all().filter(move |&scheme| chosen.is_none_or(|chosen| chosen == scheme))
}

pub fn named(name: &str) -> Option<AnyScheme> {
    AnyScheme::from_name_insecure(name).ok()
}

/// The names of the schemes that pass `test`, as "a, b or c".
pub fn names_where(test: impl Fn(AnyScheme) -> bool) -> Option<String> {
    let passing = all().filter(|&row| test(row));
    let names: Vec<_> = passing.map(AnyScheme::name).collect();
    Some(match names.split_last()? {
        (only, []) => only.to_string(),
        (last, others) => format!("{} or {last}", others.join(", ")),
    })
}

pub fn is_private_len(scheme: AnyScheme, len: usize) -> bool {
    [scheme.secret_key_len(), scheme.short_key_len()].contains(&Some(len))
}

/// Whether a private key of any scheme is that long.
pub fn is_any_private_len(len: usize) -> bool {
    all().any(|scheme| is_private_len(scheme, len))
}

pub fn is_key_len(scheme: AnyScheme, len: usize) -> bool {
    scheme.public_key_len() == len || is_private_len(scheme, len)
}

pub fn require_signer(scheme: AnyScheme) -> Result<()> {
    if scheme.secret_key_len().is_none() {
        refuse!("{scheme} has no signer: this program only verifies it");
    }
    Ok(())
}

/// Refuses `feature` for any scheme but ML-DSA.
pub fn require_ml_dsa(scheme: AnyScheme, feature: &str) -> Result<()> {
    if !scheme.signs_digests() {
        refuse!("{feature} is defined only for ML-DSA, not for {scheme}");
    }
    Ok(())
}

pub fn warn_if_insecure(scheme: AnyScheme) {
    let status = scheme.status();
    if status.is_insecure() {
        note(format_args!(
            "warning: {scheme} is insecure ({status}); do not rely on its signatures"
        ));
    }
}

pub fn warn_of_signer(scheme: AnyScheme) {
    warn_if_insecure(scheme);
    if scheme.signs_in_variable_time() {
        note("warning: this signer takes variable time, which can reveal the private key");
    }
}
