//! The sizes in Tables 1, 4 and 6.

use pqseal_cpu::Machine;
use pqseal_dilithium::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal_eaglesign::{EagleSign2, EagleSign3, EagleSign3Plus, EagleSign5};
use pqseal_scheme::SigningScheme;
use pqseal_testkit::OnMachine;

use crate::run::{Result, Run, row};

/// The lengths of a real key and signature, which must be the paper's, with `longer_hash` more
/// bytes in the signature.
fn sizes<S: SigningScheme>(paper: [usize; 2], longer_hash: usize) -> Result<Vec<String>> {
    let key = OnMachine::<S>::from_seed(Machine::best(), &[1; 32]);
    let signature = key.sign(b"message", &[0; 32]);
    key.verify(b"message", signature.as_ref())?;
    let ours = [key.public.as_ref().len(), signature.as_ref().len()];
    if ours != [paper[0], paper[1] + longer_hash] {
        return Err(format!("{} has the sizes {ours:?}, unlike the paper", S::NAME).into());
    }
    Ok(row![S::NAME, paper[0], ours[0], paper[1], ours[1]])
}

pub fn table(run: &Run) -> Result {
    let rows = vec![
        sizes::<EagleSign2>([1824, 2144], 0)?,
        sizes::<MlDsa44>([1312, 2420], 0)?,
        sizes::<EagleSign3>([1824, 2336], 0)?,
        sizes::<EagleSign3Plus>([3616, 2464], 0)?,
        sizes::<MlDsa65>([1952, 3293], 16)?,
        sizes::<EagleSign5>([3616, 3488], 0)?,
        sizes::<MlDsa87>([2592, 4595], 32)?,
    ];
    let head = ["", "public key: paper", "ours", "signature: paper", "ours"];
    run.table(&head, rows)?;
    run.say(
        "Bytes. The paper's Dilithium is that of round 3, whose challenge hash ML-DSA lengthens.",
    )
}
