//! The secret key: a quaternion ν of norm N·2^n, and the walk from E0 that belongs to it.
//!
//! N is a secret prime near p^(1/4), and O0·ν + O0·N is the secret ideal. The conjugate of ν
//! generates a walk of n steps to the same curve. The bytes are the four doubled coordinates of ν,
//! in two's complement, and then the x of each block's kernel. They do not depend on T.

use alloc::vec::Vec;

use pqseal_cpu::array::from_fn;
use pqseal_isogeny::Fp2;
use pqseal_quaternion::klpt::{CyclicIdeal, Integer, Quaternion};
use pqseal_sqisign_verify::one_dim::signing::{Base, Degrees};

use super::setting::Setting;

const KERNEL_LEN: usize = 64;

pub struct SecretKey {
    /// Its generator is ν itself.
    pub ideal: CyclicIdeal,
    pub kernels: Vec<Fp2<Base>>,
}

impl SecretKey {
    /// The length of N.
    pub const fn norm_bits(degrees: &Degrees) -> u32 {
        degrees.modulus.bits().div_ceil(4)
    }

    /// The fewest blocks that KLPT can reach.
    pub const fn blocks(degrees: &Degrees) -> u32 {
        (2 * degrees.modulus.bits() + 2 * Self::norm_bits(degrees) + 20).div_ceil(degrees.steps)
    }

    /// A doubled coordinate is below 2·√(N·2^n), and has a sign.
    const fn coordinate_len(degrees: &Degrees) -> usize {
        let norm_bits = Self::norm_bits(degrees) + Self::blocks(degrees) * degrees.steps;
        (norm_bits.div_ceil(2) + 2).div_ceil(8) as usize
    }

    pub const fn len(degrees: &Degrees) -> usize {
        4 * Self::coordinate_len(degrees) + Self::blocks(degrees) as usize * KERNEL_LEN
    }

    /// Makes every check that needs no curve.
    pub fn read(setting: &Setting, bytes: &[u8]) -> Option<Self> {
        let (degrees, order) = (&setting.degrees, &setting.order);
        let len = Self::coordinate_len(degrees);
        let (coordinates, kernels) = bytes.split_at_checked(4 * len)?;
        let coordinate = |n| Integer::from_le_bytes(&coordinates[n * len..][..len], true);
        let nu = Quaternion::new(from_fn(coordinate))?;
        let (whole, length) = (order.norm(&nu), Self::blocks(degrees) * degrees.steps);
        let norm = whole >> length;
        if norm << length != whole || norm.bits() != Self::norm_bits(degrees) || nu.is_even() {
            return None;
        }
        let kernel = |bytes| Fp2::decode_vartime(setting.field, bytes);
        Some(Self {
            ideal: CyclicIdeal::of_prime_norm_vartime(order, nu, norm)?,
            kernels: kernels
                .chunks(KERNEL_LEN)
                .map(kernel)
                .collect::<Option<_>>()?,
        })
    }

    pub fn write(&self, setting: &Setting, bytes: &mut [u8]) {
        let len = Self::coordinate_len(&setting.degrees);
        let (coordinates, kernels) = bytes.split_at_mut(4 * len);
        for (out, x) in coordinates
            .chunks_mut(len)
            .zip(self.ideal.generator.doubled())
        {
            x.write_le_bytes(out);
        }
        for (out, x) in kernels.chunks_mut(KERNEL_LEN).zip(&self.kernels) {
            x.encode(out);
        }
    }
}
