//! Round-3 SQIsign's signer, and the stack of SQIsign's verifiers. They are slow to optimise, so
//! only some builds have them.

use pqseal::sqisign::SqiSign1;
use pqseal::{Error, Scheme, SigningKey, VartimeScheme};
use pqseal_cpu::{Backend, Machine};
use pqseal_scheme::ops::{Context, Key, Zero};

use super::schemes::{make_and_drop, seed_and_place};
use crate::Check::{Drop, Stack, Taint, Wipe};
use crate::{Secret, Table};

const MESSAGE: &[u8] = b"message";

/// The inputs and outputs of every operation.
struct Buffers<S: VartimeScheme> {
    short: S::ShortKeyBytes,
    random: [u8; 32],
    secret: S::SecretKeyBytes,
    public: S::PublicKeyBytes,
    signature: S::SignatureBytes,
}

impl<S: VartimeScheme> Buffers<S> {
    fn new(secret: &mut Secret) -> Self {
        let mut b = Self {
            short: Zero::ZERO,
            random: secret.fresh(),
            secret: Zero::ZERO,
            public: Zero::ZERO,
            signature: Zero::ZERO,
        };
        secret.fill(b.short.as_mut());
        S::generate_vartime(
            Backend::best().into(),
            &b.short,
            &mut b.secret,
            &mut b.public,
        )
        .unwrap();
        b
    }
}

type Operation<S> = fn(Machine, &mut Buffers<S>) -> Result<(), Error>;

/// A whole operation is too long to trace, and the division scan cannot follow its call to a level.
/// Its time shows what it has made public, so there is no timing check either.
fn rows<S: VartimeScheme>(table: &mut Table, backend: Backend) {
    let operations: [(_, Operation<S>); 5] = [
        ("generate", |on, b| {
            S::generate(on, &b.short, &mut b.secret, &mut b.public)
        }),
        ("import", |on, b| S::import(on, &b.secret, &mut b.public)),
        ("sign", |on, b| {
            S::sign(
                on,
                Key::plain(&b.secret),
                MESSAGE,
                Context::EMPTY,
                &b.random,
                &mut b.signature,
            )
        }),
        ("generate-vartime", |on, b| {
            S::generate_vartime(on, &b.short, &mut b.secret, &mut b.public)
        }),
        ("sign-vartime", |on, b| {
            S::sign_vartime(
                on,
                Key::plain(&b.secret),
                MESSAGE,
                &b.random,
                &mut b.signature,
            )
        }),
    ];
    for (name, operation) in operations {
        let run = move |buffers: &mut _| operation(backend.into(), buffers).unwrap();
        let row = table.row(
            format!("{}/{name}", S::NAME),
            backend.name(),
            Buffers::new,
            run,
        );
        row.only(&[Taint, Wipe, Stack]);
        // That still fits the least main thread, which is Windows' of 1 MiB.
        if pqseal_ntt::UNOPTIMISED {
            row.stack *= 2;
        }
        // Valgrind takes minutes for a signature at the other levels.
        if S::NAME != SqiSign1::NAME {
            row.slow(Taint);
        }
    }
}

pub fn add<S: VartimeScheme>(table: &mut Table) {
    Backend::available().for_each(|backend| rows::<S>(table, backend));
}

/// The rows for which a few schemes stand in for the rest.
pub fn add_samples(table: &mut Table) {
    let drop = |input: &mut _| make_and_drop(input, SigningKey::<SqiSign1>::from_seed);
    table
        .row(
            "sqisign-1/SigningKey::drop",
            Backend::best().name(),
            seed_and_place,
            drop,
        )
        .only(&[Drop]);
    #[cfg(feature = "sqisign")]
    verifiers::add(table);
}

/// Only in the unoptimised build, which needs the most stack.
#[cfg(feature = "sqisign")]
mod verifiers {
    use pqseal::sqisign::{SqiSign1, SqiSign5};
    use pqseal::sqisign_1d::{OneDim, P248ParallelCompressed, P248Uncompressed, Round1Lvl5};
    use pqseal::{Keypair, Signer, SigningKey, SigningScheme};
    use pqseal_sqisign_verify::one_dim::testing::key_last;

    use crate::{Check, Table};

    pub fn add(table: &mut Table) {
        table.verifier::<P248Uncompressed>(sample::<P248Uncompressed>);
        table.verifier::<P248ParallelCompressed>(sample::<P248ParallelCompressed>);
        table
            .verifier::<Round1Lvl5>(sample::<Round1Lvl5>)
            .slow(Check::Stack);
        table.verifier::<SqiSign1>(signed::<SqiSign1>);
        table.verifier::<SqiSign5>(signed::<SqiSign5>);
    }

    fn signed<S: SigningScheme>() -> [Vec<u8>; 3] {
        let key = SigningKey::<S>::from_seed(&[1; 32]);
        let (public, signature) = (key.verifying_key(), key.sign(b"message"));
        [public.as_bytes(), b"message", signature.as_bytes()].map(Vec::from)
    }

    fn sample<S: OneDim>() -> [Vec<u8>; 3] {
        let (mut key, mut signature) = (vec![0; S::PUBLIC_KEY_LEN], vec![0; S::SIGNATURE_LEN]);
        key_last(S::FORMAT, b"", b"message", &mut key, &mut signature).unwrap();
        [key, b"message".into(), signature]
    }
}
