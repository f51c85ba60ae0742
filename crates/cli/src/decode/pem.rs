//! What the blocks of a PEM file hold, by their labels.

use pqseal::any::AnyScheme;
use pqseal_scheme::key_file::{BEGIN, Block, Fault, KeyFile};
pub use pqseal_scheme::key_file::{ENCRYPTED, PRIVATE, PUBLIC};
use pqseal_scheme::text::contains;

use super::contents::{Company, Contents, DIFFERENT_KEYS, Role};
use super::lengths::describe_len;
use super::{der, foreign, secrets};
use crate::failure::{Failure, Result, refuse};
use crate::schemes;

/// Reads text that has a BEGIN line. With [`Role::Public`], an encrypted half gives way to the
/// public one, which needs no passphrase.
pub fn decode(text: &[u8], role: Role) -> Result<Contents> {
    let file = KeyFile::read(text).map_err(of_layout)?;
    let [private, public] = [&file.private, &file.public].map(|half| half.as_ref().map(contents));
    let (main, public) = match (private.transpose()?, public.transpose()?) {
        (Some(private), Some(public)) => {
            // Without a scheme in its label, an encrypted key is PKCS#8 and so has an OID.
            let may_match = |scheme: AnyScheme| match private.scheme() {
                Some(named) => named == scheme,
                None => scheme.oid().is_some(),
            };
            if !public.scheme().is_some_and(may_match) {
                refuse!("{DIFFERENT_KEYS}");
            }
            match (private, public) {
                (Contents::Encrypted(..), public) if role == Role::Public => (public, None),
                (private, Contents::Public(scheme, raw)) => (private, Some((scheme, raw))),
                _ => refuse!("{DIFFERENT_KEYS}"),
            }
        }
        (Some(only), None) | (None, Some(only)) if file.others.is_empty() => return Ok(only),
        (Some(only), None) | (None, Some(only)) => (only, None),
        (None, None) => {
            let label = file.others.first().map_or("", |block| &block.label);
            refuse!("is {}", foreign::of_label(label))
        }
    };
    let certified = file.certified();
    let company = Company { public, certified };
    Ok(Contents::Accompanied(main.into(), company))
}

/// Whether `file` is a PEM block with nothing around it.
pub fn is_one_block(file: &[u8]) -> bool {
    let text = super::text::as_text(file).unwrap_or_default();
    let rest = text.trim_ascii().strip_prefix(BEGIN);
    rest.is_some_and(|rest| !contains(rest, BEGIN) && rest.ends_with(b"KEY-----"))
}

fn of_layout(fault: Fault) -> Failure {
    Failure::new(match fault {
        Fault::BeginLine => "has a damaged BEGIN line".into(),
        Fault::CutShort => "has a PEM block without its END line: is the file cut short?".into(),
        Fault::EndLine => "has a PEM block whose END line does not match its BEGIN line".into(),
        Fault::Several(count, kind) => format!(
            "holds {count} {}s; put the one to use in a file of its own",
            kind.to_lowercase()
        ),
    })
}

pub(super) fn contents(block: &Block) -> Result<Contents> {
    let label = &*block.label;
    let named = label.split_once(' ');
    let (scheme, kind) = match named.and_then(|(name, kind)| Some((schemes::named(name)?, kind))) {
        Some((scheme, kind)) => (Some(scheme), kind),
        None => (None, label),
    };
    if ![PUBLIC, PRIVATE, ENCRYPTED].contains(&kind) {
        refuse!("is {}", foreign::of_label(label));
    }
    let bytes = match block.bytes() {
        Some(bytes) => bytes,
        None if contains(&block.body, b"DEK-Info:") => refuse!(
            "is encrypted in the legacy way, with Proc-Type and DEK-Info headers, which is not \
             supported; {}",
            foreign::REWRITE
        ),
        None if contains(&block.body, b": ") => {
            refuse!("has header lines in its {label} block, which are not supported; delete them")
        }
        None => refuse!("has damaged base64 in its {label} block"),
    };
    let contents = match (scheme, kind) {
        (Some(scheme), PUBLIC) => secrets::public(scheme, &bytes)?,
        (Some(scheme), PRIVATE) => Contents::Private(scheme, bytes),
        (Some(scheme), _) => Contents::Encrypted(Some(scheme), bytes.to_vec()),
        (None, _) => match der::decode(&bytes) {
            Some(contents) => contents?,
            None => refuse!(
                "has no DER key in its {kind} block, which {}",
                describe_len(bytes.len())
            ),
        },
    };
    match (matches!(contents, Contents::Public(..)), kind == PUBLIC) {
        (false, true) => refuse!("holds a private key under the label {label}; keep it secret"),
        (true, false) => refuse!("holds a public key under the label {label}"),
        _ => Ok(contents),
    }
}
