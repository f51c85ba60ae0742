//! The `verify_*` targets, `streaming`, the verifiers' part of `backends`, and `planted`.

use std::sync::LazyLock;

use pqseal::{Error, Part, Scheme, Signature, StreamingScheme, VerifyingKey};
use pqseal_cpu::Machine;
use pqseal_scheme::ops::{Bytes, Context, Key};

use crate::samples::{Sample, key};
use crate::table::{Table, pieces, take, take_array};

/// The lengths of the pieces in the valid inputs: empty, short, and about one block of SHAKE.
const SPLIT: [u8; 4] = [0, 1, 135, 136];

/// An input is a key, a signature and a message, one after another.
struct Claim<'a> {
    key: &'a [u8],
    signature: &'a [u8],
    message: &'a [u8],
}

impl<'a> Claim<'a> {
    fn seed(prefix: &'static [u8], sample: Sample) -> impl Fn() -> Vec<Vec<u8>> {
        move || {
            let [key, message, signature] = sample();
            vec![[prefix, &key, &signature, &message].concat()]
        }
    }

    fn read<S: Scheme>(mut input: &'a [u8]) -> Self {
        Self {
            key: take(&mut input, S::PUBLIC_KEY_LEN),
            signature: take(&mut input, S::SIGNATURE_LEN),
            message: input,
        }
    }

    fn borrowed<S: Scheme>(&self) -> Result<(), Error> {
        pqseal::verify::<S>(self.key, self.message, self.signature)
    }

    fn prepared<S: Scheme>(&self) -> Result<(), Error> {
        let signature = Signature::<S>::from_slice(self.signature)?;
        let key = VerifyingKey::<S>::from_slice(self.key)?.prepare();
        key.verify_with_context(self.message, &[], &signature)
    }

    fn streamed<S: Scheme>(&self, lengths: [u8; 4]) -> Result<(), Error> {
        let mut check = pqseal::start_verify::<S>(self.key, self.signature, &[])?;
        for piece in pieces(self.message, lengths) {
            check.update(piece);
        }
        check.finish()
    }

    fn on<S: Scheme>(&self, machine: Machine) -> Result<(), Error> {
        let key = Key::plain(Bytes::exactly(self.key, Part::PublicKey)?);
        let signature = Bytes::exactly(self.signature, Part::Signature)?;
        S::verify(machine, key, self.message, Context::EMPTY, signature)
    }
}

pub fn add<S: Scheme>(table: &mut Table, target: &'static str, sample: Sample) {
    let valid = LazyLock::new(sample);
    table.case(target, Claim::seed(&[], sample), move |input| {
        let (claim, [key, message, signature]) = (Claim::read::<S>(input), &*valid);
        let accepted = claim.borrowed::<S>().is_ok();
        assert_eq!(claim.prepared::<S>().is_ok(), accepted);
        // Another signature of the same message is no forgery: SQIsign's are malleable.
        if claim.key == key && (claim.message != message || claim.signature == signature) {
            assert_eq!(accepted, claim.message == message);
        }
    });
    table.case("streaming", Claim::seed(&SPLIT, sample), |mut input| {
        let (lengths, claim) = (take_array(&mut input), Claim::read::<S>(input));
        assert_eq!(claim.streamed::<S>(lengths), claim.borrowed::<S>());
    });
    table.case("backends", Claim::seed(&[], sample), |input| {
        let claim = Claim::read::<S>(input);
        crate::backends::agree(|machine| claim.on::<S>(machine));
    });
}

pub fn add_stream_signer<S: StreamingScheme>(table: &mut Table) {
    let key = LazyLock::new(|| key::<S>().prepare());
    let seeds = || vec![[&SPLIT[..], &[0; 400]].concat()];
    table.case("streaming", seeds, move |mut input| {
        let (lengths, [context_len]) = (take_array::<4>(&mut input), take_array(&mut input));
        let context = take(&mut input, context_len.into());
        let streamed = key.start_sign(context).and_then(|mut signing| {
            pieces(input, lengths)
                .iter()
                .for_each(|piece| signing.update(piece));
            signing.finish()
        });
        assert_eq!(streamed, key.sign_with_context(input, context));
    });
}

/// A panic behind every check of length and form, and behind a byte that must be guessed.
pub fn plant<S: Scheme>(table: &mut Table, sample: Sample) {
    table.case("planted", Claim::seed(&[], sample), |input| {
        let claim = Claim::read::<S>(input);
        let deep = claim.borrowed::<S>() == Err(Error::BadSignature);
        assert!(!(deep && claim.message.contains(&0xA7)), "planted fault");
    });
}
