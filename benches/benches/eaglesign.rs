//! EagleSign on each backend, in units of one ML-DSA-65 verification by aws-lc-rs.
//!
//! Each case is the mean over a set of keys, some of which draw G twice. Messages have 32 bytes.

use std::hint::black_box;

use pqseal::SigningScheme;
use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_eaglesign::*;
use pqseal_testkit::OnMachine;

const MESSAGE: &[u8] = &[7; 32];
const UNIT: &str = "ml-dsa-65/verify/aws-lc-rs";
const KEYS: u8 = 24;

/// Adds a case that calls `work` on the input that `make` gives for each seed.
fn over_seeds<T: 'static, R>(
    suite: &mut Suite,
    name: &str,
    make: impl Fn([u8; 32]) -> T,
    work: impl Fn(&T) -> R + 'static,
) {
    let inputs: Vec<T> = (0..KEYS).map(|byte| make([byte; 32])).collect();
    suite.batch(name, KEYS.into(), move || {
        inputs.iter().for_each(|input| drop(black_box(work(input))));
    });
}

/// `limits` are for key generation, signing and verification: a fifth of the authors' times, which
/// were taken on an Ice Lake Xeon together with the unit.
fn level<S: SigningScheme>(suite: &mut Suite, limits: Option<[f64; 3]>) {
    for backend in Backend::available() {
        let name = |operation: &str| format!("{}/{operation}/{}", S::NAME, backend.name());
        let key = move |seed: &[u8; 32]| OnMachine::<S>::from_seed(backend.into(), seed);
        over_seeds(suite, &name("keygen"), |seed| seed, key);
        for form in ["", "-prepared"] {
            let signed = |seed| {
                let key = if form.is_empty() {
                    key(&seed)
                } else {
                    key(&seed).prepared()
                };
                (key.sign(MESSAGE, &seed), key)
            };
            over_seeds(suite, &name(&format!("sign{form}")), signed, |(_, key)| {
                key.sign(MESSAGE, &[1; 32])
            });
            over_seeds(
                suite,
                &name(&format!("verify{form}")),
                signed,
                |(signature, key)| {
                    key.verify(MESSAGE, signature.as_ref()).unwrap();
                },
            );
        }
        if let Some([keygen, sign, verify]) = limits {
            for (operation, at_most) in [
                ("keygen", keygen),
                ("sign", sign),
                ("verify", verify),
                ("sign-prepared", sign),
                ("verify-prepared", verify),
            ] {
                suite.target(name(operation), UNIT, at_most);
            }
        } else if backend == Backend::best() {
            for operation in ["keygen", "sign", "verify"] {
                suite.compare(name(operation), UNIT);
            }
        }
    }
}

#[cfg(pqseal_peers)]
fn unit(suite: &mut Suite) {
    use aws_lc_rs::signature::*;

    let signed = |seed: [u8; 32]| {
        let key = PqdsaKeyPair::from_seed(&ML_DSA_65_SIGNING, &seed).unwrap();
        let mut signature = vec![0; ML_DSA_65_SIGNING.signature_len()];
        key.sign(MESSAGE, &mut signature).unwrap();
        (
            UnparsedPublicKey::new(&ML_DSA_65, key.public_key().as_ref().to_vec()),
            signature,
        )
    };
    over_seeds(suite, UNIT, signed, |(key, signature)| {
        key.verify(MESSAGE, signature).unwrap()
    });
}

fn main() {
    let mut suite = Suite::default();
    level::<EagleSign2>(&mut suite, None);
    level::<EagleSign3>(&mut suite, Some([0.69, 0.73, 0.56]));
    level::<EagleSign3Plus>(&mut suite, None);
    level::<EagleSign5>(&mut suite, Some([1.89, 1.31, 0.95]));
    #[cfg(pqseal_peers)]
    unit(&mut suite);
    suite.run();
}
