//! SQIsign verification from raw bytes. The unit is one level-I verification by sqisign-rs.

use std::hint::black_box;

use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_sqisign_verify::one_dim::{FORMATS, testing};

/// The time of a verification varies with its searches for points, so each case takes a mean.
const SIGNATURES: u8 = 4;
const MESSAGE: &[u8] = b"a message of the size of a hash.";
const UNIT: &str = "sqisign-1/verify/sqisign-rs";

const ONE_DIM_TARGETS: [(&str, f64); 5] = [
    ("round1-lvl1", 1.47),
    ("p7-unseeded", 1.0),
    ("p4-uncompressed", 0.35),
    ("p248-smart", 0.51),
    ("p248-uncompressed", 0.33),
];

fn one_dim(suite: &mut Suite) {
    for &format in FORMATS {
        let signed = |seed| {
            let (mut key, mut signature) =
                (vec![0; format.key_len()], vec![0; format.signature_len()]);
            testing::key_last(format, &[seed], MESSAGE, &mut key, &mut signature).unwrap();
            (key, signature)
        };
        let cases: Vec<_> = (0..SIGNATURES).map(signed).collect();
        for (label, backend) in [("portable", Backend::Portable), ("best", Backend::best())] {
            let cases = cases.clone();
            let name = format!("sqisign-1d/{}/{label}", format.name());
            suite.batch(name, SIGNATURES.into(), move || {
                for (key, signature) in black_box(&cases) {
                    let mut verification = format.start_on(backend, key, signature).unwrap();
                    verification.update(MESSAGE);
                    verification.finish().unwrap();
                }
            });
        }
    }
    for (format, at_most) in ONE_DIM_TARGETS {
        suite.target(format!("sqisign-1d/{format}/best"), UNIT, at_most);
    }
}

#[cfg(pqseal_peers)]
fn peer(suite: &mut Suite) {
    use sqisign_rs::{Level1, PublicKey, Signature};
    struct R(pqseal_testkit::SeededRng);
    impl rand_core_06::RngCore for R {
        fn next_u32(&mut self) -> u32 {
            u32::from_le_bytes(self.0.array())
        }
        fn next_u64(&mut self) -> u64 {
            u64::from_le_bytes(self.0.array())
        }
        fn fill_bytes(&mut self, out: &mut [u8]) {
            out.copy_from_slice(&self.0.bytes(out.len()))
        }
        fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), rand_core_06::Error> {
            self.fill_bytes(out);
            Ok(())
        }
    }
    impl rand_core_06::CryptoRng for R {}
    let mut rng = R(pqseal_testkit::SeededRng::new("sqisign"));
    let signed = |_| {
        let (public, secret) = sqisign_rs::generate::<Level1>(&mut rng);
        (
            public.to_bytes(),
            secret.sign(MESSAGE, &mut rng).unwrap().to_bytes(),
        )
    };
    let cases: Vec<_> = (0..SIGNATURES).map(signed).collect();
    suite.batch(UNIT, SIGNATURES.into(), move || {
        for (key, signature) in black_box(&cases) {
            let signature = Signature::from_bytes(signature).unwrap();
            PublicKey::<Level1>::from_bytes(key)
                .unwrap()
                .verify(MESSAGE, &signature)
                .unwrap();
        }
    });
}

fn main() {
    let mut suite = Suite::default();
    one_dim(&mut suite);
    #[cfg(pqseal_peers)]
    peer(&mut suite);
    suite.run();
}
