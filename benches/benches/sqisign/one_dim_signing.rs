//! One-dimensional signing, from the bytes of a key. Each call takes the next random input.

use std::cell::LazyCell;

use pqseal_benches::Suite;
use pqseal_cpu::Backend;
use pqseal_sqisign_sign::one_dim::Signer;
use pqseal_sqisign_verify::one_dim::{P4_UNSEEDED, P7_UNSEEDED, P248_SMART, ROUND1_LVL1};

use crate::{MESSAGE, UNIT};

pub fn add(suite: &mut Suite) {
    for (format, at_most) in [
        (&ROUND1_LVL1, 220.0),
        (&P7_UNSEEDED, 1200.0),
        (&P4_UNSEEDED, 3500.0),
        (&P248_SMART, 3500.0),
    ] {
        let (signer, backend) = (Signer::new(format), Backend::best());
        // A key takes seconds, so a run that filters this case out makes none.
        let secret = LazyCell::new(move || {
            let mut secret = vec![0; signer.secret_key_len()];
            let result = signer.generate_vartime(backend, &[0; 32], &mut secret, &mut [0; 64]);
            result.map(|()| secret).unwrap()
        });
        let (name, mut seed) = (format!("sqisign-1d-sign/{}", format.name()), 0u8);
        suite.random(name.clone(), move || {
            let mut signature = vec![0; format.signature_len()];
            seed = seed.wrapping_add(1);
            let result =
                signer.sign_vartime(backend, &secret, MESSAGE, &[seed; 32], &mut signature);
            result.map(|()| signature).unwrap()
        });
        suite.target(name, UNIT, at_most);
    }
}
