//! Shows why EagleSign is broken: recovers the secret G of a throw-away key from its signatures.
//!
//! ```sh
//! cargo run --release -p pqseal-eaglesign --example recover_key
//! ```
//!
//! A signature holds z = G·c + G·y1, and anyone can derive the challenge c, which has tau terms
//! ±X^j. Each term leaves a shifted copy of G in z. Undo the shift and the sign, and the copies add
//! up while all else averages to zero.

use getrandom::SysRng;
use pqseal_cpu::Portable;
use pqseal_eaglesign::{EagleSign3, Internals};
use pqseal_ntt::q12289::{Format, Kernels, Poly};
use pqseal_scheme::{Error, Keypair, Signer, SigningKey};

const N: usize = 1024;
const MAX_SIGNATURES: usize = 5000;

fn unpack(bound: i16, bytes: &[u8]) -> Poly<N> {
    let (format, mut poly) = (Format::new(bound), Poly::ZERO);
    assert!(Portable.unpack(&format, &mut poly, &bytes[..format.packed_len(N)]));
    poly
}

/// What an onlooker learns from public data alone.
struct Onlooker {
    sums: [i32; N],
    copies: i32,
}

impl Onlooker {
    fn see(&mut self, public: &[u8], message: &[u8], signature: &[u8]) {
        let (r, z) = (&signature[..32], unpack(178, &signature[32..]));
        let [c] = EagleSign3::challenge(public, message, r);
        for (shift, sign) in c.0.into_iter().enumerate().filter(|&(_, sign)| sign != 0) {
            // X^N = −1, so what wraps around changes its sign.
            let (wrapped, rest) = z.0.split_at(shift);
            let unshifted = rest.iter().copied().chain(wrapped.iter().map(|x| -x));
            for (sum, x) in self.sums.iter_mut().zip(unshifted) {
                *sum += i32::from(sign * x);
            }
            self.copies += 1;
        }
    }

    /// The nearest of −1, 0 and 1 to each mean.
    fn guess(&self) -> Poly<N> {
        Poly(self.sums.map(|sum| (2 * sum / self.copies).signum() as i16))
    }
}

/// The signatures after which the guess first equals G. Reports progress on the way.
fn signatures_needed(key: &SigningKey<EagleSign3>) -> Option<usize> {
    // The secret key only signs, and marks the guesses.
    let (public, g) = (key.verifying_key(), unpack(1, &key.as_bytes()[64..]));
    let mut onlooker = Onlooker {
        sums: [0; N],
        copies: 0,
    };
    (1..=MAX_SIGNATURES).find(|count| {
        let message = format!("message {count}").into_bytes();
        onlooker.see(public.as_bytes(), &message, key.sign(&message).as_bytes());
        let guess = onlooker.guess();
        let right = guess.0.iter().zip(&g.0).filter(|(a, b)| a == b).count();
        if count.is_power_of_two() {
            println!("after {count:4}: {right:4} of {N} coefficients are right");
        }
        right == N
    })
}

fn main() -> Result<(), Error> {
    let key = SigningKey::<EagleSign3>::try_generate(&mut SysRng)?;
    let count = signatures_needed(&key).ok_or(Error::RetriesExhausted)?;
    println!("Recovered G from {count} signatures. It equals the G in the secret key.");
    Ok(())
}

#[test]
fn a_few_hundred_signatures_give_g() {
    for seed in 0..10 {
        let count = signatures_needed(&SigningKey::from_seed(&[seed; 32]));
        assert!(matches!(count, Some(50..=500)), "{count:?}");
    }
}
