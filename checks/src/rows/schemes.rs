//! The rows that every scheme gets.

use std::hint::black_box;
use std::mem::MaybeUninit;

use pqseal::subtle::ConstantTimeEq;
use pqseal::{
    ExternalMuScheme, Keypair, OidScheme, Pkcs8Form, PreHash, PreHashScheme, Scheme, Signature,
    Signer, SigningKey, SigningScheme, StreamingScheme, Verifier, VerifyingKey,
};
use pqseal_cpu::{Machine, Plan, wipe};
use pqseal_scheme::ops::{Context, Key, Zero};

use crate::Check::{Division, Drop, Stack, Taint, Timing, Trace, Wipe};
use crate::{Row, Secret, Table};

const MESSAGE: &[u8] = b"message";

/// The scheme whose whole signature every run single-steps, at tens of microseconds an instruction.
/// The others, and its other operations, are in long runs only.
const TRACED: &str = "ml-dsa-44";

/// The inputs and outputs of a scheme's operations.
struct Buffers<S: SigningScheme> {
    seed: [u8; 32],
    random: [u8; 32],
    short: S::ShortKeyBytes,
    secret: S::SecretKeyBytes,
    public: S::PublicKeyBytes,
    cache: S::SecretCache,
    signature: S::SignatureBytes,
}

impl<S: SigningScheme> Buffers<S> {
    fn with_seed(secret: &mut Secret) -> Self {
        Self {
            seed: secret.bytes(),
            random: secret.fresh(),
            short: Zero::ZERO,
            secret: Zero::ZERO,
            public: Zero::ZERO,
            cache: Zero::ZERO,
            signature: Zero::ZERO,
        }
    }

    fn with_key(secret: &mut Secret) -> Self {
        let mut buffers = Self::with_seed(secret);
        buffers.generate(Machine::best());
        buffers.prepare(Machine::best());
        buffers
    }

    fn generate(&mut self, machine: Machine) {
        S::short_key_from_seed(machine, &self.seed, &mut self.short);
        S::generate(machine, &self.short, &mut self.secret, &mut self.public).unwrap();
    }

    fn import(&mut self, machine: Machine) {
        S::import(machine, &self.secret, &mut self.public).unwrap();
    }

    fn prepare(&mut self, machine: Machine) {
        S::prepare_secret(machine, &self.secret, &mut self.cache);
    }

    fn sign(&mut self, machine: Machine, prepared: bool) {
        let key = Key {
            bytes: &self.secret,
            cache: prepared.then_some(&self.cache),
        };
        let out = &mut self.signature;
        S::sign(machine, key, MESSAGE, Context::EMPTY, &self.random, out).unwrap();
    }

    fn verify(&mut self, machine: Machine) {
        let key = Key::plain(&self.public);
        S::verify(machine, key, MESSAGE, Context::EMPTY, &self.signature).unwrap();
    }

    fn sign_into(&mut self) {
        let (key, out) = (self.secret.as_ref(), self.signature.as_mut());
        pqseal::sign_into::<S>(key, MESSAGE, &[], &self.random, out).unwrap();
    }
}

fn signing_key<S: SigningScheme>(secret: &mut Secret) -> SigningKey<S> {
    SigningKey::from_seed(&secret.bytes())
}

/// Keeps a large value off the stack, as a caller with a small thread does.
#[inline(never)]
fn boxed<T>(make: impl FnOnce() -> T) -> Box<T> {
    Box::new(make())
}

/// A seed, zeros that leave the pair no padding, and room for a value.
type Place<T> = ([[u8; 32]; 2], MaybeUninit<T>);

/// Makes a value in `place`, drops it there, and wipes the seed that it came from.
#[allow(unsafe_code)]
pub fn make_and_drop<T>(([seed, _], place): &mut Place<T>, make: impl Fn(&[u8; 32]) -> T) {
    black_box(place.write(make(seed)));
    // SAFETY: `place` has just been written, and is not used as a `T` again.
    unsafe { place.assume_init_drop() };
    wipe(seed);
}

pub fn seed_and_place<T>(secret: &mut Secret) -> Place<T> {
    ([secret.bytes(), [0; 32]], MaybeUninit::zeroed())
}

impl Table {
    /// Adds key generation, import and signing under each plan on each backend, and the public interface.
    pub(super) fn signer<S: SigningScheme>(&mut self) {
        for machine in Machine::all() {
            self.operations::<S>(machine);
        }
        let (key, prepared) = (signing_key::<S>, |s: &mut Secret| {
            signing_key::<S>(s).prepare()
        });
        self.public::<S, _, _>("SigningKey::sign", key, |key| key.sign(MESSAGE))
            .only(&[Taint, Division, Wipe, Stack]);
        self.public::<S, _, _>("PreparedSigningKey::sign", prepared, |key| {
            key.sign(MESSAGE)
        })
        .only(&[Division, Wipe, Stack]);
        self.public::<S, _, _>("sign_into", Buffers::<S>::with_key, Buffers::sign_into)
            .only(&[Division, Wipe, Stack]);
        self.public::<S, _, _>("SigningKey::ct_eq", key, |key| key.ct_eq(black_box(key)))
            .only(&[Taint, Division]);
        self.public::<S, _, _>("SigningKey::drop", seed_and_place, |input| {
            make_and_drop(input, SigningKey::<S>::from_seed);
        })
        .only(&[Drop]);
        self.public::<S, _, _>("PreparedSigningKey::drop", seed_and_place, |input| {
            make_and_drop(input, |seed| SigningKey::<S>::from_seed(seed).prepare());
        })
        .only(&[Drop]);
        self.public::<S, _, _>("SigningKey::from_slice", key, |key| {
            SigningKey::<S>::from_slice(key.as_bytes()).unwrap()
        })
        .only(&[Division, Stack]);
        self.public::<S, _, _>("SigningKey::from_seed", Secret::bytes, |seed| {
            SigningKey::<S>::from_seed(seed)
        })
        .only(&[Division, Stack]);
        self.public::<S, _, _>("SigningKey::prepare", key, |key| key.prepare())
            .only(&[Division, Stack]);
        self.public::<S, _, _>("PreparedSigningKey::clone", prepared, |key| key.clone())
            .only(&[Stack]);
        self.verifier::<S>(|| {
            let key = SigningKey::<S>::from_seed(&[1; 32]);
            let (public, signature) = (key.verifying_key(), key.sign(MESSAGE));
            [public.as_bytes(), MESSAGE, signature.as_bytes()].map(Vec::from)
        });
    }

    /// The same without the division scan, which finds `curve25519-dalek` dividing by the public
    /// width of a window. The replay of operands covers it.
    pub(super) fn hybrid<S: SigningScheme>(&mut self) {
        let first = self.rows.len();
        self.signer::<S>();
        for row in &mut self.rows[first..] {
            row.without(Division);
        }
    }

    fn operations<S: SigningScheme>(&mut self, machine: Machine) {
        type Operation<S> = fn(&mut Buffers<S>, Machine);
        let operations: [(&str, Operation<S>); 5] = [
            ("generate", Buffers::generate),
            ("import", Buffers::import),
            ("prepare", Buffers::prepare),
            ("sign", |buffers, machine| buffers.sign(machine, false)),
            ("sign-prepared", |buffers, machine| {
                buffers.sign(machine, true)
            }),
        ];
        let plan = match machine.plan() {
            Plan::Fast => "",
            Plan::Small => "/small",
            Plan::Tiny => "/tiny",
        };
        for (operation, run) in operations {
            let name = format!("{}/{operation}{plan}", S::NAME);
            let row = self.row(
                name,
                machine.backend.name(),
                Buffers::with_key,
                move |buffers| {
                    run(buffers, machine);
                },
            );
            // The scan cannot follow `run`. The public interface reaches every backend's code.
            row.only(&[Taint, Wipe, Stack]);
            // Valgrind runs the other backends.
            if machine.backend.name() == "avx512" {
                row.with(Trace);
            }
            if S::NAME != TRACED || operation != "sign" || machine.plan() != Plan::Fast {
                row.slow(Trace);
            }
            // The others expand the public key, in a time that depends on it.
            if operation == "sign-prepared" {
                row.with(Timing);
            }
        }
        let damaged = |secret: &mut Secret| {
            let mut buffers = Buffers::<S>::with_key(secret);
            // In every layout, a hash of the public key or a part that decides that key.
            buffers.secret.as_mut()[70] ^= 1;
            buffers
        };
        let name = format!("{}/import-damaged{plan}", S::NAME);
        self.row(name, machine.backend.name(), damaged, move |b| {
            S::import(machine, &b.secret, &mut b.public).unwrap_err()
        })
        .only(&[Wipe]);
        let signed = move |secret: &mut Secret| {
            let mut buffers = Buffers::<S>::with_key(secret);
            buffers.sign(machine, true);
            buffers
        };
        let name = format!("{}/verify-raw{plan}", S::NAME);
        self.row(name, machine.backend.name(), signed, move |b| {
            b.verify(machine)
        })
        .only(&[Stack]);
    }

    /// Adds the stack check of verification, given a valid key, message and signature.
    pub(super) fn verifier<S: Scheme>(&mut self, sample: fn() -> [Vec<u8>; 3]) -> &mut Row {
        let verify = |[key, message, signature]: &mut [Vec<u8>; 3]| {
            pqseal::verify::<S>(key, message, signature).unwrap();
            let mut check = pqseal::start_verify::<S>(key, signature, &[]).unwrap();
            check.update(message);
            check.finish().unwrap();
            let key = VerifyingKey::<S>::from_slice(key).unwrap();
            let signature = Signature::<S>::from_slice(signature).unwrap();
            key.verify(message, &signature).unwrap();
            let prepared = boxed(|| key.prepare());
            let copy = boxed(|| VerifyingKey::clone(&prepared));
            copy.verify(message, &signature).unwrap();
        };
        self.public::<S, _, _>("verify", move |_| sample(), verify)
            .only(&[Stack])
    }

    /// Adds the stack checks of signing in pieces, a digest and mu, and of verifying the last two.
    pub(super) fn other_forms<S: StreamingScheme + PreHashScheme + ExternalMuScheme>(&mut self) {
        let keys = |secret: &mut Secret| {
            let key = signing_key::<S>(secret);
            (key.verifying_key(), key)
        };
        self.public::<S, _, _>("start_sign", keys, |(_, key)| {
            key.start_sign(&[]).unwrap().finish()
        })
        .only(&[Stack]);
        self.public::<S, _, _>("prehashed", keys, |(public, key)| {
            let digest = PreHash::Sha512.digest(MESSAGE);
            let Ok(signature) = &key.sign_prehashed(&digest, &[]) else {
                panic!("signing failed");
            };
            public.verify_prehashed(&digest, &[], signature).unwrap();
        })
        .only(&[Stack]);
        self.public::<S, _, _>("mu", keys, |(public, key)| {
            let Ok(signature) = &key.sign_mu(&[1; 64]) else {
                panic!("signing failed");
            };
            public.verify_mu(&[1; 64], signature).unwrap();
        })
        .only(&[Stack]);
    }

    /// Adds the reading and writing of PKCS#8.
    pub(super) fn key_files<S: OidScheme>(&mut self) {
        let through_der = |seed: &mut [u8; 32]| {
            let key = SigningKey::<S>::from_seed(seed);
            for form in [Pkcs8Form::Seed, Pkcs8Form::Expanded, Pkcs8Form::Both] {
                let mut buffer = [0; 8192];
                let der = key.write_der(form, &mut buffer).unwrap();
                black_box(SigningKey::<S>::from_der(der).unwrap());
            }
        };
        self.public::<S, _, _>("der", Secret::bytes, through_der)
            .only(&[Taint, Stack]);
        self.public::<S, _, _>("pem", signing_key::<S>, |key| {
            SigningKey::<S>::from_pem(&key.to_pem(Pkcs8Form::Both).unwrap()).unwrap()
        })
        .only(&[Stack]);
    }

    /// A row of the public interface, which takes the best backend.
    fn public<S: Scheme, I: Send + 'static, O>(
        &mut self,
        operation: &str,
        prepare: impl Fn(&mut Secret) -> I + Send + 'static,
        run: impl Fn(&mut I) -> O + Send + 'static,
    ) -> &mut Row {
        let name = format!("{}/{operation}", S::NAME);
        self.row(name, Machine::best().backend.name(), prepare, run)
    }
}
