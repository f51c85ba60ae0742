//! Secret keys and bad input, on the quickest prime.

use std::sync::LazyLock;

use pqseal_cpu::Backend;
use pqseal_quaternion::klpt::{Integer, StandardOrder};
use pqseal_scheme::{Error, Part};
use pqseal_sqisign_sign::one_dim::Signer;
use pqseal_sqisign_verify::one_dim::signing::Degrees;
use pqseal_sqisign_verify::one_dim::{P1973_UNCOMPRESSED, ROUND1_LVL3};
use pqseal_testkit::SeededRng;

use crate::klpt::ours;
use crate::signing::{Pair, generate};
use crate::table;

const SIGNER: Signer = Signer::new(&P1973_UNCOMPRESSED);
/// The bytes of the quaternion, before the nine kernels.
const QUATERNION_LEN: usize = SIGNER.secret_key_len() - 9 * 64;

static KEY: LazyLock<Pair> = LazyLock::new(|| generate(&P1973_UNCOMPRESSED, 1));

fn import(secret: &[u8]) -> Result<Vec<u8>, Error> {
    let mut public = vec![0; 64];
    SIGNER.import_vartime(Backend::best(), secret, &mut public)?;
    Ok(public)
}

/// The quaternion of another key: each half is well formed, but they do not belong together.
fn mixed_key() -> Vec<u8> {
    let other = generate(&P1973_UNCOMPRESSED, 2).secret;
    [&other[..QUATERNION_LEN], &KEY.secret[QUATERNION_LEN..]].concat()
}

#[test]
fn a_key_reads_back_with_its_public_key() {
    assert_eq!(import(&KEY.secret).as_ref(), Ok(&KEY.public));
}

#[test]
fn a_damaged_key_is_refused() {
    let len = KEY.secret.len();
    for position in (0..len).step_by(23).chain([QUATERNION_LEN - 1, len - 1]) {
        let mut secret = KEY.secret.clone();
        secret[position] ^= 1 << (position % 8);
        assert_eq!(import(&secret), Err(Error::MalformedKey), "{position}");
    }
    for byte in [0, 0x7f, 0x80, 0xff] {
        assert_eq!(import(&vec![byte; len]), Err(Error::MalformedKey));
    }
}

/// Each has one fault. A signer that missed it would go on, and run out of retries.
#[test]
fn a_quaternion_of_another_size_or_shape_does_not_sign() {
    let p = table::big(Degrees::of(&P1973_UNCOMPRESSED).modulus.prime());
    let (order, rng) = (
        StandardOrder::new(ours(&p)).unwrap(),
        &mut SeededRng::new("shape"),
    );
    let mut quaternion = |bits, length| {
        let ideal = order.random_prime_ideal_vartime(bits, rng).unwrap();
        let nu = order.key_klpt_vartime(&ideal, length, 75, rng).unwrap();
        (*nu.doubled(), ideal.norm)
    };
    let (short, even) = (quaternion(60, 675).0, quaternion(64, 673).0.map(|x| x + x));
    // The norm grows by a small multiple of N.
    let (mut rough, n) = quaternion(64, 675);
    rough[0] = if rough[0] > Integer::ZERO {
        rough[0] + (n << 2)
    } else {
        rough[0] - (n << 2)
    };
    for doubled in [short, even, rough] {
        let mut secret = KEY.secret.clone();
        for (x, out) in doubled.iter().zip(secret.chunks_mut(QUATERNION_LEN / 4)) {
            x.write_le_bytes(out);
        }
        let result = SIGNER.sign_vartime(Backend::best(), &secret, b"", &[0; 32], &mut [0; 960]);
        assert_eq!(result, Err(Error::MalformedKey));
    }
}

#[test]
fn the_halves_of_two_keys_neither_import_nor_sign() {
    let (secret, mut signature) = (mixed_key(), [1; 960]);
    assert_eq!(import(&secret), Err(Error::MalformedKey));
    let result = SIGNER.sign_vartime(Backend::best(), &secret, b"", &[0; 32], &mut signature);
    assert_eq!(
        (result, signature),
        (Err(Error::RetriesExhausted), [0; 960])
    );
}

/// This format ends with the commitment.
#[test]
fn a_commitment_belongs_to_one_message_and_one_random_input() {
    let commitment = |message, random| KEY.sign(Backend::best(), message, random)[896..].to_vec();
    let first = commitment(b"a", 0);
    assert_ne!(first, commitment(b"b", 0));
    assert_ne!(first, commitment(b"a", 1));
}

/// The stack has little more room than the signer wipes.
#[test]
fn the_portable_backend_gives_the_same_signature() {
    let sign = || [Backend::best(), Backend::Portable].map(|on| KEY.sign(on, b"m", 0));
    let thread = std::thread::Builder::new()
        .stack_size(544 << 10)
        .spawn(sign);
    let [best, portable] = thread.unwrap().join().unwrap();
    assert_eq!(best, portable);
}

#[test]
fn wrong_lengths_and_primes_are_named() {
    let (backend, expected) = (Backend::best(), SIGNER.secret_key_len());
    let wrong = |part, expected, actual| Error::WrongLength {
        part,
        expected,
        actual,
    };
    assert_eq!(import(&[0; 3]), Err(wrong(Part::SecretKey, expected, 3)));
    let result = SIGNER.sign_vartime(backend, &KEY.secret, b"", &[0; 32], &mut []);
    assert_eq!(result, Err(wrong(Part::Output, 960, 0)));
    let result = SIGNER.sign_vartime(backend, &[], b"", &[0; 32], &mut [0; 960]);
    assert_eq!(result, Err(wrong(Part::SecretKey, expected, 0)));
    let result = SIGNER.import_vartime(backend, &KEY.secret, &mut []);
    assert_eq!(result, Err(wrong(Part::Output, 64, 0)));
    let generate = |secret, public| {
        SIGNER.generate_vartime(
            backend,
            &[0; 32],
            &mut vec![0; secret],
            &mut vec![0; public],
        )
    };
    assert_eq!(generate(0, 64), Err(wrong(Part::Output, expected, 0)));
    assert_eq!(generate(expected, 0), Err(wrong(Part::Output, 64, 0)));

    let level_3 = Signer::new(&ROUND1_LVL3);
    let secret = &mut vec![0; level_3.secret_key_len()];
    let result = level_3.generate_vartime(backend, &[0; 32], secret, &mut [0; 96]);
    assert_eq!(result, Err(Error::WrongAlgorithm));
}
