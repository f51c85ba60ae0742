//! Round-3 SQIsign's signer, and the stack of SQIsign's verifiers. They are slow to optimise, so
//! only some builds have them.

use pqseal::sqisign::{SqiSign1, SqiSign3, SqiSign5};
use pqseal::{SigningKey, SigningScheme};
use pqseal_cpu::Backend;
use pqseal_scheme::ops::{Context, Key, VartimeOps, Zero};

use super::schemes::{make_and_drop, seed_and_place};
use crate::Check::{Drop, Stack, Taint, Wipe};
use crate::{Row, Secret, Table};

const MESSAGE: &[u8] = b"message";

/// The inputs and outputs of every operation.
struct Buffers<S: SigningScheme> {
    short: S::ShortKeyBytes,
    random: [u8; 32],
    secret: S::SecretKeyBytes,
    public: S::PublicKeyBytes,
    signature: S::SignatureBytes,
}

impl<S: SigningScheme> Buffers<S> {
    fn new(secret: &mut Secret) -> Self {
        let mut buffers = Self {
            short: Zero::ZERO,
            random: secret.fresh(),
            secret: Zero::ZERO,
            public: Zero::ZERO,
            signature: Zero::ZERO,
        };
        secret.fill(buffers.short.as_mut());
        buffers.generate();
        buffers
    }

    fn generate(&mut self) {
        S::generate(
            Backend::best(),
            &self.short,
            &mut self.secret,
            &mut self.public,
        )
        .unwrap();
    }
}

/// A whole operation is too long to trace, and the division scan cannot follow its call to a level.
/// Its time shows what it has made public, so there is no timing check either.
fn row<'a, S: SigningScheme>(
    table: &'a mut Table,
    operation: &str,
    run: fn(&mut Buffers<S>),
) -> &'a mut Row {
    let name = format!("{}/{operation}", S::NAME);
    table
        .row(name, Backend::best().name(), Buffers::new, run)
        .only(&[Taint, Wipe, Stack])
}

fn level<S: SigningScheme>(table: &mut Table, slow: bool) {
    let mut add = |operation, run| {
        let row = row::<S>(table, operation, run);
        if slow {
            row.slow(Taint).slow(Wipe).slow(Stack);
        }
    };
    add("generate", Buffers::generate);
    add("import", |b| {
        S::import(Backend::best(), &b.secret, &mut b.public).unwrap()
    });
    add("sign", |b| {
        let key = Key::plain(&b.secret);
        S::sign(
            Backend::best(),
            key,
            MESSAGE,
            Context::EMPTY,
            &b.random,
            &mut b.signature,
        )
        .unwrap();
    });
}

pub fn add(table: &mut Table) {
    level::<SqiSign1>(table, false);
    level::<SqiSign3>(table, true);
    level::<SqiSign5>(table, true);
    row::<SqiSign1>(table, "generate-vartime", |b| {
        SqiSign1::generate_vartime(Backend::best(), &b.short, &mut b.secret, &mut b.public)
            .unwrap();
    })
    .slow(Stack);
    row::<SqiSign1>(table, "sign-vartime", |b| {
        let key = Key::plain(&b.secret);
        SqiSign1::sign_vartime(Backend::best(), key, MESSAGE, &b.random, &mut b.signature).unwrap();
    })
    .slow(Stack);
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
