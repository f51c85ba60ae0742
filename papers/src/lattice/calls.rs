//! Table 1, counted while the signer of round 1's format makes keys and signatures.

use pqseal_cpu::Backend;
use pqseal_quaternion::klpt::tally::{Reduced, Tally};
use pqseal_sqisign_sign::one_dim::Signer;
use pqseal_sqisign_verify::one_dim::ROUND1_LVL1;
use pqseal_testkit::SeededRng;

use crate::run::{Result, Run, row};

const SIGNER: Signer = Signer::new(&ROUND1_LVL1);

pub fn table(run: &Run) -> Result {
    let (runs, mut rng) = (run.size(1, 12, 1000), SeededRng::new("calls"));
    let (mut secret, mut public) = ([0; SIGNER.secret_key_len()], [0; ROUND1_LVL1.key_len()]);
    let mut signature = [0; ROUND1_LVL1.signature_len()];
    // Whatever has signed before in this process is not to be counted.
    let _ = [Reduced::Target, Reduced::PulledBack, Reduced::Block].map(Reduced::take_tally);
    for _ in run.progress("signatures", runs).wrap_iter(0..runs) {
        let (backend, seed, message) = (Backend::best(), rng.array(), rng.array::<32>());
        SIGNER.generate_vartime(backend, &seed, &mut secret, &mut public)?;
        SIGNER.sign_vartime(backend, &secret, &message, &[0; 32], &mut signature)?;
        ROUND1_LVL1.verify(&public, &message, &signature)?;
    }
    let counted = |ideal: Reduced| -> Result<_> {
        let Tally { calls, norm_bits } = ideal.take_tally();
        if (calls as usize) < runs {
            return Err(format!("{runs} signatures noted only {calls} reductions").into());
        }
        Ok(row![
            format!("{:.1}", f64::from(calls) / runs as f64),
            norm_bits
        ])
    };
    let absent = row!["none", ""];
    let rows = [
        ("Keygen", 1.0, 76, absent.clone()),
        ("Sign rand", 1.5, 469, counted(Reduced::PulledBack)?),
        ("Sign", 1.5, 137, absent.clone()),
        ("SEN O0", 21.0, 258, counted(Reduced::Block)?),
        ("SEN alternate", 3.1, 385, absent.clone()),
        ("SEN rare", 0.01, 192, absent),
    ];
    let cells = |(name, calls, bits, ours): (&str, f64, u32, Vec<String>)| {
        row![name, calls, ours[0], bits, ours[1]]
    };
    let (mut rows, target) = (Vec::from(rows.map(cells)), counted(Reduced::Target)?);
    rows.push(row!["KLPT's target", "", target[0], "", target[1]]);
    let head = [
        "level 1",
        "calls: paper",
        "ours",
        "largest norm, bits: paper",
        "ours",
    ];
    run.table(&head, rows)?;
    run.say(format_args!(
        "Calls are for one key and one signature, as the mean of {runs}."
    ))
}
