//! The target `verify_sqisign_1d`: every format gives one verdict on both backends, and what it
//! accepts converts to every format of its prime.

use pqseal::sqisign_1d::{FORMATS, Format, Rejection};
use pqseal_cpu::Backend;
use pqseal_sqisign_verify::one_dim::testing::key_last;

use crate::table::{Table, take, take_array};

pub const TARGET: &str = "verify_sqisign_1d";

fn buffers(format: &Format) -> (Vec<u8>, Vec<u8>) {
    (vec![0; format.key_len()], vec![0; format.signature_len()])
}

pub fn sample(format: &Format) -> [Vec<u8>; 3] {
    let (mut key, mut signature) = buffers(format);
    key_last(format, b"", b"message", &mut key, &mut signature).unwrap();
    [key, b"message".into(), signature]
}

pub fn add(table: &mut Table, format: &'static Format) {
    let seeds = move || {
        let [key, message, signature] = sample(format);
        vec![[vec![1], key, signature, message].concat()]
    };
    table.case(TARGET, seeds, move |input| run(format, input));
}

/// An input is a byte that picks the target format, a key, a signature and a message.
fn run(format: &'static Format, mut input: &[u8]) {
    let [choice] = take_array(&mut input);
    let (key, signature) = (
        take(&mut input, format.key_len()),
        take(&mut input, format.signature_len()),
    );
    let on = |backend| {
        let mut verification = format.start_on(backend, key, signature)?;
        verification.update(input);
        verification.finish()
    };
    let verdict = on(Backend::best());
    assert_eq!(on(Backend::Portable), verdict);
    if verdict.is_err() {
        return;
    }
    let mut siblings = FORMATS
        .iter()
        .filter(|target| format.converts_to(target))
        .cycle();
    let target = *siblings.nth(choice.into()).unwrap();
    let (mut new_key, mut new_signature) = buffers(target);
    let mut conversion = format.start_conversion(target, key, signature).unwrap();
    conversion.update(input);
    match conversion.finish(&mut new_key, &mut new_signature) {
        // A valid walk may pass through j = 0 or 1728 where the target needs an isomorphism.
        Err(Rejection::SpecialCurve) => {}
        result => assert_eq!(
            result.and(target.verify(&new_key, input, &new_signature)),
            Ok(())
        ),
    }
}
