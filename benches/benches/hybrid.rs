//! Each hybrid beside its two halves, called one after the other on the bytes that they sign.
//!
//! Both sides make the same signatures, so ML-DSA takes the same number of attempts in each.

use std::hint::black_box;

use ed25519_dalek as ed;
use pqseal::hybrid::{MlDsa44Ed25519, MlDsa65Ed25519};
use pqseal::ml_dsa::{MlDsa44, MlDsa65};
use pqseal::{Keypair, PreHash, Signer, SigningKey, SigningScheme, Verifier};
use pqseal_benches::Suite;

const MESSAGES: u8 = 32;
const AT_MOST: f64 = 1.05;

/// Adds a target, whose sides take the number of a message.
fn pair<A, B>(
    suite: &mut Suite,
    name: String,
    ours: impl Fn(usize) -> A + 'static,
    halves: impl Fn(usize) -> B + 'static,
) {
    let (each, unit) = (|| 0..usize::from(MESSAGES), format!("{name}/halves"));
    suite.batch(&name, MESSAGES.into(), move || {
        each().for_each(|n| _ = black_box(&ours(n)))
    });
    suite.batch(&unit, MESSAGES.into(), move || {
        each().for_each(|n| _ = black_box(&halves(n)))
    });
    suite.target(name, unit, AT_MOST);
}

fn kept<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

fn level<S: SigningScheme, M: SigningScheme>(suite: &mut Suite, label: &'static [u8]) {
    let name = |operation| format!("{}/{operation}", S::NAME);
    let key = kept(SigningKey::<S>::from_seed(&[7; 32]));
    let short = key.short_key().unwrap();
    let (xi, seed) = short.split_last_chunk().unwrap();
    let generate = move |_| {
        (
            SigningKey::<M>::from_short_key(xi).unwrap(),
            ed::SigningKey::from_bytes(seed),
        )
    };
    pair(
        suite,
        name("keygen"),
        move |_| SigningKey::<S>::from_short_key(short).unwrap(),
        generate,
    );

    let (first, second) = kept(generate(0));
    let messages = kept(Vec::from_iter((0..MESSAGES).map(|n| [n; 32])));
    let signed = kept(Vec::from_iter(messages.iter().map(|message| {
        let digest = PreHash::Sha512.digest(message);
        [
            b"CompositeAlgorithmSignatures2025",
            label,
            &[0],
            digest.as_bytes(),
        ]
        .concat()
    })));
    let sign = move |n: usize| {
        (
            first.sign_with_context(&signed[n], label).unwrap(),
            second.sign(&signed[n]),
        )
    };
    pair(suite, name("sign"), move |n| key.sign(&messages[n]), sign);
    let (whole, half) = (kept(key.prepare()), kept(first.prepare()));
    pair(
        suite,
        name("sign-prepared"),
        move |n| whole.sign(&messages[n]),
        move |n| {
            (
                half.sign_with_context(&signed[n], label).unwrap(),
                second.sign(&signed[n]),
            )
        },
    );

    let ours = kept(Vec::from_iter(
        messages.iter().map(|message| key.sign(message)),
    ));
    let theirs = kept(Vec::from_iter((0..signed.len()).map(sign)));
    assert_eq!(
        ours[0].as_bytes(),
        [theirs[0].0.as_bytes(), &theirs[0].1.to_bytes()].concat()
    );
    let (public, first, second) = (
        kept(key.verifying_key()),
        kept(first.verifying_key()),
        second.verifying_key(),
    );
    // Both sides start from bytes.
    pair(
        suite,
        name("verify"),
        move |n| public.verify(&messages[n], &ours[n]).unwrap(),
        move |n| {
            first
                .verify_with_context(&signed[n], label, &theirs[n].0)
                .unwrap();
            let second = ed::VerifyingKey::from_bytes(second.as_bytes()).unwrap();
            second.verify(&signed[n], &theirs[n].1).unwrap();
        },
    );
    let (whole, half) = (kept(public.prepare()), kept(first.prepare()));
    pair(
        suite,
        name("verify-prepared"),
        move |n| whole.verify(&messages[n], &ours[n]).unwrap(),
        move |n| {
            half.verify_with_context(&signed[n], label, &theirs[n].0)
                .unwrap();
            second.verify(&signed[n], &theirs[n].1).unwrap();
        },
    );
}

fn main() {
    let mut suite = Suite::default();
    level::<MlDsa44Ed25519, MlDsa44>(&mut suite, b"COMPSIG-MLDSA44-Ed25519-SHA512");
    level::<MlDsa65Ed25519, MlDsa65>(&mut suite, b"COMPSIG-MLDSA65-Ed25519-SHA512");
    suite.run();
}
