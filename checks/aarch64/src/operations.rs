//! A scheme's operations on buffers that stay where they are.

use pqseal_cpu::Machine;
use pqseal_scheme::SigningScheme;
use pqseal_scheme::ops::{Context, Key, Zero};

pub const MESSAGE: &[u8] = &[7; 32];

pub struct Buffers<S: SigningScheme> {
    pub machine: Machine,
    pub seed: [u8; 32],
    pub random: [u8; 32],
    short: S::ShortKeyBytes,
    secret: S::SecretKeyBytes,
    public: S::PublicKeyBytes,
    cache: S::SecretCache,
    signature: S::SignatureBytes,
}

impl<S: SigningScheme> Buffers<S> {
    pub fn new(machine: Machine) -> Self {
        Self {
            machine,
            seed: [0; 32],
            random: [0; 32],
            short: Zero::ZERO,
            secret: Zero::ZERO,
            public: Zero::ZERO,
            cache: Zero::ZERO,
            signature: Zero::ZERO,
        }
    }

    pub fn generate(&mut self) {
        S::short_key_from_seed(self.machine, &self.seed, &mut self.short);
        S::generate(
            self.machine,
            &self.short,
            &mut self.secret,
            &mut self.public,
        )
        .unwrap();
    }

    pub fn import(&mut self) {
        S::import(self.machine, &self.secret, &mut self.public).unwrap();
    }

    pub fn prepare(&mut self) {
        S::prepare_secret(self.machine, &self.secret, &mut self.cache);
    }

    pub fn sign(&mut self) {
        let (key, out) = (Key::plain(&self.secret), &mut self.signature);
        S::sign(
            self.machine,
            key,
            MESSAGE,
            Context::EMPTY,
            &self.random,
            out,
        )
        .unwrap();
    }

    pub fn sign_prepared(&mut self) {
        let key = Key {
            bytes: &self.secret,
            cache: Some(&self.cache),
        };
        let out = &mut self.signature;
        S::sign(
            self.machine,
            key,
            MESSAGE,
            Context::EMPTY,
            &self.random,
            out,
        )
        .unwrap();
    }

    pub fn verify(&mut self) {
        let key = Key::plain(&self.public);
        S::verify(self.machine, key, MESSAGE, Context::EMPTY, &self.signature).unwrap();
    }
}
