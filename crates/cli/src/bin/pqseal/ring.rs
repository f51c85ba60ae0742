//! Finds which of one or more keys made a signature.

use pqseal::any::{AnyScheme, AnyVerifyingKey};

use crate::batch::Job;
use crate::decode;
use crate::failure::{About, Failure, Result, Verdict};
use crate::input::read_small;
use crate::message::Message;
use crate::operations::{self, Options};
use crate::schemes::names_where;

/// The key that signed `message`. Only the schemes in `usable` are tried, all in one pass over it.
pub fn signer<'a>(
    keys: &'a [AnyVerifyingKey],
    usable: &[AnyScheme],
    job: &Job<'_>,
    message: Message<'_>,
    options: Options<'_>,
) -> Result<&'a AnyVerifyingKey> {
    let (text, count) = (
        read_small(&job.signature).about(&job.signature)?,
        keys.len(),
    );
    let read = |&row: &AnyScheme| (row, decode::signature(&text, row));
    let readings: Vec<_> = usable.iter().map(read).collect();
    let claim = |key: &'a AnyVerifyingKey| {
        let (_, reading) = readings.iter().find(|(row, _)| *row == key.scheme())?;
        Some((key, reading.as_deref().ok()?))
    };
    let claims: Vec<_> = keys.iter().filter_map(claim).collect();
    if let ([], [(_, Err(failure)), ..]) = (&claims[..], &readings[..]) {
        // Under one key, a signature of another scheme is a mix-up. Under a ring it is a stranger's.
        let failure = match names_where(|row| decode::signature(&text, row).is_ok()) {
            Some(names) if count > 1 => Failure::failed(format_args!(
                "is a signature of {names}, which none of the {count} keys can have made"
            )),
            _ => failure.clone(),
        };
        return Err(failure).about(&job.signature);
    }
    let mut verdict = operations::verify(&claims, message, options);
    if let Err(failure) = &mut verdict
        && failure.verdict == Verdict::Failed
        && count > 1
    {
        failure.cause = format!(
            "the signature does not match this message and context under any of the {count} keys"
        );
    }
    verdict.about(job.file)
}
