//! The times of a signature scheme, as the papers on Dilithium and EagleSign list them.

use pqseal_cpu::Backend;
use pqseal_scheme::SigningScheme;
use pqseal_testkit::{OnMachine, SeededRng};

use crate::clock::Times;
use crate::run::{Result, Run};

#[derive(Default)]
pub struct Operations {
    pub keygen: Times,
    pub sign: Times,
    pub verify: Times,
}

/// Each sample has a new key, which is not prepared, and a new message of 32 bytes.
pub fn measure<S: SigningScheme>(run: &Run, backend: Backend) -> Result<Operations> {
    let (samples, mut rng) = (run.size(2, 1000, 20_000), SeededRng::new(S::NAME));
    let mut times = Operations::default();
    for _ in run.progress(S::NAME, samples).wrap_iter(0..samples) {
        let (seed, message) = (rng.array(), rng.array::<32>());
        let key = (times.keygen).of(|| OnMachine::<S>::from_seed(backend.into(), &seed));
        let signature = times.sign.of(|| key.sign(&message, &[0; 32]));
        (times.verify).of(|| key.verify(&message, signature.as_ref()))?;
    }
    Ok(times)
}
