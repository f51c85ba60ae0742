//! What holds for every signer.

use core::fmt;

use pqseal::rand_core::{TryCryptoRng, TryRng, utils};
use pqseal::subtle::ConstantTimeEq;
use pqseal::{Error, Keypair, Part, RandomizedSigner, Signer, SigningKey, SigningScheme, Verifier};
use pqseal_cpu::Machine;
use pqseal_testkit::{OnMachine, SeededRng};

use crate::verifying::wrong_length;

pub const MESSAGE: &[u8] = b"a firmware image";

pub fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::generate(&mut SeededRng::new(S::NAME))
}

fn sign_into<S: SigningScheme>(
    secret: &[u8],
    context: &[u8],
    random: &[u8],
) -> Result<Vec<u8>, Error> {
    let mut out = vec![0xA5; S::SIGNATURE_LEN];
    pqseal::sign_into::<S>(secret, MESSAGE, context, random, &mut out).map(|()| out)
}

pub fn every_way_to_sign_agrees<S: SigningScheme>() {
    let key = key::<S>();
    let signature = key.sign(MESSAGE);
    assert_eq!(key.clone().sign(MESSAGE), signature);
    assert_eq!(key.prepare().sign(MESSAGE), signature);
    assert_eq!(key.prepare().clone().sign(MESSAGE), signature);
    assert_eq!(key.sign_with_context(MESSAGE, b"").unwrap(), signature);
    assert_eq!(
        sign_into::<S>(key.as_bytes(), b"", &[0; 32]).unwrap(),
        signature.as_bytes()
    );
    assert!(key.verifying_key().verify(b"", &key.sign(b"")).is_ok());
}

pub fn hedged_signatures_differ_and_verify<S: SigningScheme>() {
    let (key, rng) = (key::<S>(), || SeededRng::new("hedge"));
    let hedged = key.sign_with_rng(&mut rng(), MESSAGE);
    assert!(key.verifying_key().verify(MESSAGE, &hedged).is_ok());
    assert_ne!(hedged, key.sign(MESSAGE));
    assert_ne!(
        hedged,
        key.sign_with_rng(&mut SeededRng::new("other"), MESSAGE)
    );
    assert_eq!(hedged, key.prepare().sign_with_rng(&mut rng(), MESSAGE));
    assert_eq!(
        sign_into::<S>(key.as_bytes(), b"", &rng().bytes(32)).unwrap(),
        hedged.as_bytes()
    );
}

pub fn secret_keys_read_back_equal<S: SigningScheme>() {
    let key = key::<S>();
    let expanded = SigningKey::<S>::from_slice(key.as_bytes()).unwrap();
    let short = SigningKey::<S>::from_short_key(key.short_key().unwrap()).unwrap();
    for copy in [&expanded, &short] {
        assert!(bool::from(copy.ct_eq(&key)));
        assert_eq!(copy.verifying_key(), key.verifying_key());
        assert_eq!(copy.sign(MESSAGE), key.sign(MESSAGE));
    }
    assert_eq!(
        (expanded.short_key(), short.short_key()),
        (None, key.short_key())
    );
    assert_ne!(SigningKey::from_seed(&[0; 32]), key);
}

pub fn a_damaged_secret_key_neither_loads_nor_signs<S: SigningScheme>() {
    let mut secret = key::<S>().as_bytes().to_vec();
    secret[1] ^= 1;
    assert_eq!(
        SigningKey::<S>::from_slice(&secret),
        Err(Error::MalformedKey)
    );
    assert_eq!(
        sign_into::<S>(&secret, b"", &[0; 32]),
        Err(Error::MalformedKey)
    );
}

pub fn every_wrong_secret_length_is_named<S: SigningScheme>() {
    let secret = [key::<S>().as_bytes(), &[0]].concat();
    for len in 0..=secret.len() {
        if len != S::SECRET_KEY_LEN {
            let error = wrong_length(Part::SecretKey, S::SECRET_KEY_LEN, len);
            assert_eq!(SigningKey::<S>::from_slice(&secret[..len]).map(drop), error);
            assert_eq!(
                sign_into::<S>(&secret[..len], b"", &[0; 32]).map(drop),
                error
            );
        }
        if len != S::SHORT_KEY_LEN {
            let error = wrong_length(Part::ShortKey, S::SHORT_KEY_LEN, len);
            assert_eq!(
                SigningKey::<S>::from_short_key(&secret[..len]).map(drop),
                error
            );
        }
    }
    let secret = &secret[..S::SECRET_KEY_LEN];
    assert_eq!(
        sign_into::<S>(secret, b"", &[0; 31]),
        wrong_length(Part::RandomBytes, 32, 31)
    );
    for len in [0, S::SIGNATURE_LEN - 1, S::SIGNATURE_LEN + 1] {
        let result = pqseal::sign_into::<S>(secret, MESSAGE, b"", &[0; 32], &mut vec![0; len]);
        assert_eq!(result, wrong_length(Part::Output, S::SIGNATURE_LEN, len));
    }
}

pub fn a_context_is_bound_or_refused<S: SigningScheme>() {
    let (key, max) = (key::<S>(), S::MAX_CONTEXT_LEN);
    let (public, context) = (key.verifying_key(), [7; 512]);
    let signature = key.sign_with_context(MESSAGE, &context[..max]).unwrap();
    assert_eq!(
        sign_into::<S>(key.as_bytes(), &context[..max], &[0; 32]).unwrap(),
        signature.as_bytes()
    );
    for len in 0..=max {
        let verdict = public.verify_with_context(MESSAGE, &context[..len], &signature);
        assert_eq!(verdict.is_ok(), len == max);
    }
    for actual in [max + 1, 257, 512] {
        let (context, error) = (
            &context[..actual],
            Err(Error::ContextTooLong { max, actual }),
        );
        let mut rng = SeededRng::new("context");
        assert_eq!(key.sign_with_context(MESSAGE, context).map(drop), error);
        assert_eq!(
            key.sign_with_rng_and_context(&mut rng, MESSAGE, context)
                .map(drop),
            error
        );
        assert_eq!(
            sign_into::<S>(key.as_bytes(), context, &[0; 32]).map(drop),
            error
        );
    }
}

/// A generator that serves this many calls and then fails.
pub struct FailsAfter(pub usize);

impl TryRng for FailsAfter {
    type Error = fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), fmt::Error> {
        bytes.fill(1);
        self.0 = self.0.checked_sub(1).ok_or(fmt::Error)?;
        Ok(())
    }
}

impl TryCryptoRng for FailsAfter {}

pub fn a_failing_generator_is_an_error<S: SigningScheme>() {
    let key = key::<S>();
    assert_eq!(
        SigningKey::<S>::try_generate(&mut FailsAfter(0)),
        Err(Error::RandomSource)
    );
    let result = key.sign_with_rng_and_context(&mut FailsAfter(0), MESSAGE, b"");
    assert_eq!(result, Err(Error::RandomSource));
    let result = key.try_sign_with_rng(&mut FailsAfter(0), MESSAGE);
    assert_eq!(result.map_err(Error::from), Err(Error::RandomSource));
    // Each makes exactly one call, so there is no later failure to miss.
    let mut rng = FailsAfter(2);
    assert!(SigningKey::<S>::try_generate(&mut rng).is_ok());
    assert!(key.try_sign_with_rng(&mut rng, MESSAGE).is_ok());
    assert!(key.try_sign_with_rng(&mut rng, MESSAGE).is_err());
}

pub fn debug_shows_no_secret<S: SigningScheme>() {
    let shown = |key: SigningKey<S>| format!("{key:?} {key:#x?} {:?}", key.prepare());
    assert_eq!(shown(key()), shown(SigningKey::from_seed(&[0; 32])));
    assert!(shown(key()).contains(S::NAME));
}

pub fn every_backend_gives_the_same_bytes<S: SigningScheme>() {
    let key = SigningKey::<S>::from_seed(&[3; 32]);
    let signature = key.sign(MESSAGE);
    for machine in Machine::all() {
        let plain = OnMachine::<S>::from_seed(machine, &[3; 32]);
        let prepared = OnMachine::<S>::import(machine, key.as_bytes())
            .unwrap()
            .prepared();
        for pair in [plain, prepared] {
            assert_eq!(pair.secret.as_ref(), key.as_bytes());
            assert_eq!(pair.public.as_ref(), key.verifying_key().as_bytes());
            assert_eq!(pair.sign(MESSAGE, &[0; 32]).as_ref(), signature.as_bytes());
            assert_eq!(pair.verify(MESSAGE, signature.as_bytes()), Ok(()));
        }
    }
}
