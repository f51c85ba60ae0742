//! What tells one parameter set from another, and where each part lies in keys and signatures.

use core::ops::Range;

use pqseal_ntt::q8380417::{Codec, Q};

/// The numbers of one set, named as in FIPS 204, section 4.
pub struct Params {
    pub k: usize,
    pub l: usize,
    pub eta: i32,
    pub tau: usize,
    pub beta: i32,
    pub omega: usize,
    pub gamma1: i32,
    pub gamma2: i32,
    pub d: usize,
    /// The bytes in tr, in mu and in the seed of the masks.
    pub hash_len: usize,
    /// The bytes that stand for c in a signature.
    pub challenge_len: usize,
    /// Whether they come before z and the hints, or after.
    pub challenge_first: bool,
    /// The coefficient of z that a zero field stands for.
    pub z_top: i32,
}

/// The bytes in rho and in K.
pub const SEED_LEN: usize = 32;
/// The most that `hash_len` and `challenge_len` can be.
pub const MAX_HASH_LEN: usize = 64;

/// FIPS 204, as corrected, asks for at least 821 attempts at a signature.
pub const MAX_ATTEMPTS: usize = 1000;

/// tr, mu or the seed of the masks, in the first `hash_len` bytes.
pub type Hash = [u8; MAX_HASH_LEN];

const fn bit_len(value: i32) -> usize {
    value.ilog2() as usize + 1
}

const fn after(previous: &Range<usize>, len: usize) -> Range<usize> {
    previous.end..previous.end + len
}

impl Params {
    /// How many values the high part of a coefficient takes.
    pub const fn high_values(&self) -> i32 {
        (Q - 1) / (2 * self.gamma2)
    }

    pub const fn s(&self) -> Codec {
        Codec::down_from(self.eta, bit_len(2 * self.eta))
    }

    pub const fn t0(&self) -> Codec {
        Codec::down_from(1 << (self.d - 1), self.d)
    }

    pub const fn z(&self) -> Codec {
        Codec::down_from(self.z_top, bit_len(2 * self.gamma1 - 1))
    }

    pub const fn t1(&self) -> Codec {
        Codec::plain(23 - self.d)
    }

    pub const fn w1(&self) -> Codec {
        Codec::plain(bit_len(self.high_values() - 1))
    }

    pub const fn layout(&self) -> Layout {
        let rho = 0..SEED_LEN;
        let t1 = after(&rho, self.k * self.t1().packed_len());
        let key = after(&rho, SEED_LEN);
        let tr = after(&key, self.hash_len);
        let s = after(&tr, (self.l + self.k) * self.s().packed_len());
        let t0 = after(&s, self.k * self.t0().packed_len());
        let before_z = if self.challenge_first {
            0..self.challenge_len
        } else {
            0..0
        };
        let z = after(&before_z, self.l * self.z().packed_len());
        let hints = after(&z, self.omega + self.k);
        Layout {
            public_len: t1.end,
            secret_len: t0.end,
            signature_len: hints.end - z.start + self.challenge_len,
            challenge: if self.challenge_first {
                before_z
            } else {
                after(&hints, self.challenge_len)
            },
            rho,
            t1,
            key,
            tr,
            s,
            t0,
            z,
            hints,
        }
    }
}

/// Byte positions.
pub struct Layout {
    pub public_len: usize,
    pub secret_len: usize,
    pub signature_len: usize,
    /// In both keys.
    pub rho: Range<usize>,
    /// In the public key.
    pub t1: Range<usize>,
    /// In the secret key; `s` is s1, then s2.
    pub key: Range<usize>,
    pub tr: Range<usize>,
    pub s: Range<usize>,
    pub t0: Range<usize>,
    /// In the signature.
    pub challenge: Range<usize>,
    pub z: Range<usize>,
    pub hints: Range<usize>,
}
