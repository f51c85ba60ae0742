//! The one-dimensional formats on signatures that the tests make themselves.
#![cfg(feature = "one-dim")]

use std::cell::Cell;

use pqseal_cpu::Backend;
use pqseal_isogeny::primes::P248;
use pqseal_isogeny::{AnyPrime, Portable32, Uint};
use pqseal_sqisign_verify::Rejection;
use pqseal_sqisign_verify::one_dim::testing::{Counting, Experiment, key_last};
use pqseal_sqisign_verify::one_dim::*;
use pqseal_testkit::{SeededRng, long_run};
use pqseal_xof::Shake256;

const MESSAGE: &[u8] = b"a message";

fn buffers(format: &Format) -> (Vec<u8>, Vec<u8>) {
    (vec![0; format.key_len()], vec![0; format.signature_len()])
}

fn signed(format: &Format, seed: u8) -> (Vec<u8>, Vec<u8>) {
    let (mut key, mut signature) = buffers(format);
    key_last(format, &[seed], MESSAGE, &mut key, &mut signature).unwrap();
    (key, signature)
}

fn convert(
    source: &'static Format,
    target: &'static Format,
    key: &[u8],
    signature: &[u8],
    message: &[u8],
) -> Result<(Vec<u8>, Vec<u8>), Rejection> {
    let (mut new_key, mut new_signature) = buffers(target);
    let mut conversion = source.start_conversion(target, key, signature)?;
    message.chunks(4).for_each(|chunk| conversion.update(chunk));
    conversion.finish(&mut new_key, &mut new_signature)?;
    Ok((new_key, new_signature))
}

fn four_word_formats() -> impl Iterator<Item = &'static Format> {
    FORMATS
        .iter()
        .copied()
        .filter(|format| format.key_len() == 64)
}

#[test]
fn formats_have_their_published_sizes() {
    let sizes: Vec<_> = FORMATS
        .iter()
        .map(|format| format.signature_len())
        .collect();
    assert_eq!(
        sizes,
        [
            177, 263, 335, 195, 960, 167, 175, 512, 157, 165, 320, 157, 320, 448, 285
        ]
    );
    let keys: Vec<_> = FORMATS
        .iter()
        .map(|format| format.key_len())
        .filter(|&len| len != 64)
        .collect();
    assert_eq!(keys, [96, 128]);
}

/// The digest holds every basis, root sign and curve model in place without outside vectors.
#[test]
fn made_signatures_verify_and_keep_their_bytes() {
    let mut hash = Shake256::new(Backend::best());
    for &format in FORMATS {
        let (key, signature) = signed(format, 0);
        for backend in Backend::available() {
            let mut verification = format.start_on(backend, &key, &signature).unwrap();
            MESSAGE
                .chunks(2)
                .for_each(|chunk| verification.update(chunk));
            assert_eq!(verification.finish(), Ok(()), "{format:?}");
        }
        assert!(
            format.verify(&key, b"another", &signature).is_err(),
            "{format:?}"
        );
        hash.absorb(&[key, signature].concat());
    }
    let mut digest = [0; 16];
    hash.finish().read(&mut digest);
    assert_eq!(
        u128::from_be_bytes(digest),
        0x115f7270cd33114818c2e000c15bcbd6
    );
}

#[test]
fn conversion_keeps_the_walk_whichever_way_it_goes() {
    for seed in 0..if long_run() { 24 } else { 1 } {
        for source in four_word_formats() {
            let (key, signature) = signed(source, seed);
            let siblings: Vec<_> = four_word_formats()
                .filter(|target| source.converts_to(target))
                .collect();
            // The compressed layouts leave a writer no choice, so any route must end in one place.
            let smallest = siblings
                .iter()
                .min_by_key(|format| format.signature_len())
                .unwrap();
            let direct = convert(source, smallest, &key, &signature, MESSAGE).unwrap();
            for &middle in &siblings {
                let (key, signature) = convert(source, middle, &key, &signature, MESSAGE).unwrap();
                assert_eq!(middle.verify(&key, MESSAGE, &signature), Ok(()));
                let indirect = convert(middle, smallest, &key, &signature, MESSAGE).unwrap();
                assert_eq!(indirect, direct, "{source:?} by {middle:?}");
            }
        }
    }
}

#[test]
fn conversion_refuses_bad_input() {
    let unmade = key_last(&P7_SEEDED, b"", MESSAGE, &mut [0; 64], &mut []);
    assert_eq!(unmade, Err(Rejection::Length));
    let (key, signature) = signed(&P7_SEEDED, 0);
    let to = |target, message| convert(&P7_SEEDED, target, &key, &signature, message).err();
    assert_eq!(to(&P4_SEEDED, MESSAGE), Some(Rejection::DifferentPrimes));
    assert_eq!(
        to(&P7_UNSEEDED, b"another"),
        Some(Rejection::ChallengeDiffers)
    );
    assert_eq!(
        to(&P7_SEEDED, b"another"),
        Some(Rejection::ChallengeDiffers)
    );
    let conversion = P7_SEEDED
        .start_conversion(&P7_UNSEEDED, &key, &signature)
        .unwrap();
    assert_eq!(
        conversion.finish(&mut [0; 64], &mut [0; 166]),
        Err(Rejection::Length)
    );
}

#[test]
fn a_response_that_turns_back_at_any_joint_is_refused() {
    let formats = [
        (&P248_UNCOMPRESSED, 4),
        (&P4_UNCOMPRESSED, 4),
        (&P7_UNCOMPRESSED, 7),
        (&P1973_UNCOMPRESSED, 14),
    ];
    for (format, blocks) in formats {
        for joint in 0..blocks {
            let (mut key, mut signature) = buffers(format);
            Experiment::from(format)
                .key_last(b"", MESSAGE, Some(joint), &mut key, &mut signature)
                .unwrap();
            let verdict = format.verify(&key, MESSAGE, &signature);
            assert_eq!(verdict, Err(Rejection::Backtracking), "{format:?} {joint}");
        }
    }
}

type Narrow = AnyPrime<P248, Portable32>;

/// Coordinates at the edges of the field, and values that make curves singular or special.
fn edge_elements(p: &Uint, len: usize) -> Vec<Vec<u8>> {
    let near = |base: &Uint, down| base.minus(&Uint::new(down));
    let (top, above) = (Uint::ONE.shifted_left(4 * len as u32), p.plus(&Uint::ONE));
    let small = [0, 1, 2, 6].map(Uint::new);
    let values = small
        .into_iter()
        .chain([near(p, 2), near(p, 1), *p, above, near(&top, 1)]);
    let in_each_half = |value: Uint| {
        [0, len / 2].map(|start| {
            let mut bytes = vec![0; len];
            value.write_le_bytes(&mut bytes[start..start + len / 2]);
            bytes
        })
    };
    values.flat_map(in_each_half).collect()
}

#[test]
fn damaged_input_is_refused_in_bounded_work_on_every_word_size() {
    let mut rng = SeededRng::new("damage");
    for &format in FORMATS {
        let (experiment, (key, signature)) = (Experiment::from(format), signed(format, 1));
        let judge = |key: &[u8], signature: &[u8]| {
            let (verdict, work) = (format.verify(key, MESSAGE, signature), Cell::new(0));
            if let Some(field) = Narrow::new(experiment.modulus(), Portable32) {
                assert_eq!(
                    experiment.verify_in(Counting(field, &work), key, MESSAGE, signature),
                    verdict
                );
            }
            (verdict, work.get())
        };
        let (verdict, valid_work) = judge(&key, &signature);
        assert_eq!(verdict, Ok(()));
        let refused = |key: &[u8], signature: &[u8]| {
            let (verdict, work) = judge(key, signature);
            assert!(
                verdict.is_err() && work <= 2 * valid_work,
                "{format:?} {key:?} {signature:?}"
            );
        };

        for (index, element) in edge_elements(experiment.modulus().prime(), key.len())
            .iter()
            .enumerate()
        {
            refused(element, &signature);
            if long_run() || index % 5 == 0 {
                let mut damaged = signature.clone();
                damaged[signature.len() - element.len()..].copy_from_slice(element);
                refused(&key, &damaged);
            }
        }
        for fill in [0, 1, 0xff] {
            refused(&key, &vec![fill; signature.len()]);
        }
        for (key, signature) in [
            (&key[1..], &signature[..]),
            (&key, &signature[1..]),
            (&[], &[]),
        ] {
            assert_eq!(
                format.verify(key, MESSAGE, signature),
                Err(Rejection::Length)
            );
        }
        // Signatures are malleable, so a flipped bit may verify. Two flipped bytes do not.
        for _ in 0..if long_run() { 200 } else { 2 } {
            let mut damaged = signature.clone();
            let at = usize::from(u16::from_le_bytes(rng.array())) % (signature.len() - 1);
            damaged[at..at + 2]
                .iter_mut()
                .for_each(|byte| *byte ^= 0x5a);
            refused(&key, &damaged);
        }
    }
}
