//! The parameter sets, and the encodings that follow from them.
//!
//! A public key is rho ‖ E, a secret key rho ‖ tr ‖ G ‖ D, and a signature r ‖ z ‖ w. G is l × l,
//! and A, D and E are k × l. Matrices are stored by rows, and always as coefficients.

use pqseal_cpu::Backend;
use pqseal_ntt::q12289::{Format, HALF_Q, Kernels, NttPoly, Poly};

use crate::sample::{Ball, Uniform};
pub use crate::sample::{HASH_LEN, Hash, Matrix, SEED_LEN, Seed};

/// The format of E and of the commitment p.
pub static FULL: Format = Format::new(HALF_Q);

/// A parameter set with degree `N` and k × l matrices. `K` and `L` are 1 or 2.
pub struct Level<const N: usize, const K: usize, const L: usize> {
    pub g: Small,
    pub d: Small,
    pub y1: Ball,
    pub y2: Uniform,
    pub c: Ball,
    pub z: Format,
    pub w: Format,
}

/// How a secret matrix is drawn and stored.
pub struct Small {
    pub draw: Uniform,
    pub format: Format,
}

pub static LEVEL_2: Level<512, 2, 1> = Level::new([6, 6, 64], 140, 18);
pub static LEVEL_3: Level<1024, 1, 1> = Level::new([1, 1, 64], 140, 38);
// Table 1 of the paper misprints tau as 38 for these two.
pub static LEVEL_3_PLUS: Level<512, 2, 2> = Level::new([2, 1, 32], 90, 18);
pub static LEVEL_5: Level<1024, 1, 2> = Level::new([1, 1, 32], 86, 18);

impl<const N: usize, const K: usize, const L: usize> Level<N, K, L> {
    const fn new([eta_g, eta_d, eta_y2]: [i16; 3], t: usize, tau: usize) -> Self {
        assert!(matches!((K, L), (1..=2, 1..=2)));
        // The bounds delta and delta' are worst cases, so signing never retries.
        let weight_of_u = (L * (t + tau)) as i16;
        Self {
            g: Small {
                draw: Uniform::small(eta_g, N),
                format: Format::new(eta_g),
            },
            d: Small {
                draw: Uniform::small(eta_d, N),
                format: Format::new(eta_d),
            },
            y1: Ball::new(t),
            y2: Uniform::small(eta_y2, N),
            c: Ball::new(tau),
            z: Format::new(eta_g * weight_of_u),
            w: Format::new(eta_d * weight_of_u + eta_y2),
        }
    }

    pub const fn public_len(&self) -> usize {
        HASH_LEN + K * L * FULL.packed_len(N)
    }

    pub const fn g_len(&self) -> usize {
        L * L * self.g.format.packed_len(N)
    }

    pub const fn secret_len(&self) -> usize {
        2 * HASH_LEN + self.g_len() + K * L * self.d.format.packed_len(N)
    }

    pub const fn z_len(&self) -> usize {
        L * self.z.packed_len(N)
    }

    pub const fn signature_len(&self) -> usize {
        HASH_LEN + self.z_len() + K * self.w.packed_len(N)
    }

    /// The packed G and D of a secret key.
    pub fn g_and_d<'a>(&self, secret: &'a [u8]) -> (&'a [u8], &'a [u8]) {
        secret[2 * HASH_LEN..].split_at(self.g_len())
    }
}

/// Writes entry number `index` of a packed vector or matrix.
pub fn pack<const N: usize>(
    cpu: Backend,
    format: &Format,
    out: &mut [u8],
    index: usize,
    poly: &Poly<N>,
) {
    let len = format.packed_len(N);
    cpu.pack(format, &mut out[index * len..][..len], poly);
}

/// Hands each of the first `count` entries to `visit`, and returns whether all keep the bound.
#[must_use]
pub fn unpack<const N: usize>(
    cpu: Backend,
    format: &Format,
    (bytes, count): (&[u8], usize),
    mut visit: impl FnMut(usize, &mut Poly<N>),
) -> bool {
    let (mut poly, len, mut valid) = (Poly::ZERO, format.packed_len(N), true);
    for i in 0..count {
        let Some(packed) = bytes.get(i * len..(i + 1) * len) else {
            return false;
        };
        valid &= cpu.unpack(format, &mut poly, packed);
        visit(i, &mut poly);
    }
    valid
}

/// Reads and transforms a vector or matrix, and returns whether it keeps the bound.
#[must_use]
pub fn unpack_forward<const N: usize>(
    cpu: Backend,
    format: &Format,
    out: &mut [NttPoly<N>],
    bytes: &[u8],
) -> bool {
    unpack(cpu, format, (bytes, out.len()), |i, poly| {
        // A malformed E can exceed what the transform takes.
        cpu.centre(&mut poly.0);
        if let Some(out) = out.get_mut(i) {
            cpu.forward(out, poly);
        }
    })
}
