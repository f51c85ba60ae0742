//! What prepared keys keep, and the keys as the algorithms read them.

use pqseal_cpu::{Backend, wipe};
use pqseal_ntt::q8380417::NttPoly;
use pqseal_scheme::ops::Zero;

use crate::encode::{hash_public_key, read_t0_hat, read_t1_hat};
use crate::expand::{Matrix, MatrixA, expand_a};
use crate::params::{Hash, SEED_LEN};
use crate::set::Set;
use crate::short::Short;
use crate::vector::{Blank, Vector};

/// Defines a struct that starts blank. A derived `Clone` would ask for it of the set, and its
/// `clone_from` would pass a whole copy over the stack.
macro_rules! kept {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty),+ }) => {
        $(#[$doc])*
        pub struct $name<S: Set> {
            $(pub(crate) $field: $kind),+
        }

        impl<S: Set> Clone for $name<S> {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }

        impl<S: Set> Blank for $name<S> {
            const BLANK: Self = Self { $($field: Blank::BLANK),+ };
        }

        impl<S: Set> Zero for $name<S> {
            const ZERO: Self = Self::BLANK;
        }
    };
}

kept! {
    /// What a prepared public key keeps.
    PublicCache { tr: Hash, a_hat: Matrix<S>, t1_hat: S::K<NttPoly> }
}

kept! {
    /// What a prepared secret key keeps.
    SecretCache { a_hat: Matrix<S>, s: Secrets<S>, t0_hat: S::K<NttPoly> }
}

kept! {
    /// s1 and −s2, in the form that an attempt multiplies by c.
    Secrets { s1: S::L<Short>, minus_s2: S::K<Short> }
}

impl<S: Set> PublicCache<S> {
    pub(crate) fn fill(&mut self, cpu: Backend, public: &S::Public) {
        self.tr = hash_public_key::<S>(cpu, public);
        expand_a::<S>(cpu, &public[S::AT.rho], &mut self.a_hat);
        for (i, t1_hat) in self.t1_hat.iter_mut().enumerate() {
            read_t1_hat::<S>(cpu, t1_hat, public, i);
        }
    }
}

impl<S: Set> SecretCache<S> {
    /// Fills all but the matrix.
    pub(crate) fn fill_secrets(&mut self, cpu: Backend, secret: &S::Secret) {
        self.s.fill(cpu, secret);
        for (i, t0_hat) in self.t0_hat.iter_mut().enumerate() {
            read_t0_hat::<S>(cpu, t0_hat, secret, i);
        }
    }
}

impl<S: Set> Drop for SecretCache<S> {
    fn drop(&mut self) {
        self.s.polynomials().for_each(Short::wipe);
        self.t0_hat.iter_mut().for_each(|row| wipe(&mut row.0));
    }
}

impl<S: Set> Secrets<S> {
    pub(crate) fn fill(&mut self, cpu: Backend, secret: &S::Secret) {
        for (i, s) in self.polynomials().enumerate() {
            s.read::<S>(cpu, secret, i);
        }
    }

    fn polynomials(&mut self) -> impl Iterator<Item = &mut Short> {
        self.s1.iter_mut().chain(self.minus_s2.iter_mut())
    }
}

/// A secret key for signing. A part that is not kept is read from `bytes` each time.
pub struct Signer<'a, S: Set> {
    pub bytes: &'a S::Secret,
    pub a_hat: MatrixA<'a, S>,
    pub s: Option<&'a Secrets<S>>,
    pub t0_hat: Option<&'a S::K<NttPoly>>,
}

impl<'a, S: Set> Signer<'a, S> {
    #[inline(always)]
    pub fn new(
        bytes: &'a S::Secret,
        rho: &'a [u8; SEED_LEN],
        cache: Option<&'a SecretCache<S>>,
    ) -> Self {
        Self {
            bytes,
            a_hat: MatrixA {
                rho,
                kept: cache.map(|cache| &cache.a_hat),
            },
            s: cache.map(|cache| &cache.s),
            t0_hat: cache.map(|cache| &cache.t0_hat),
        }
    }
}
