//! The target `verify_sqisign`: round 3 gives one verdict on every machine and with a prepared key.

use pqseal::SigningScheme;
use pqseal_cpu::Machine;
use pqseal_sqisign_verify::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level};

use crate::samples::sample;
use crate::table::{Table, take};

pub fn add<S: SigningScheme>(table: &mut Table) {
    let mut levels = [&LEVEL_1, &LEVEL_3, &LEVEL_5].into_iter();
    let level = levels.find(|level| level.name() == S::NAME).unwrap();
    let seeds = || {
        let [key, message, signature] = sample::<S>();
        // Zeros take the fixed basis.
        let zeros = vec![0; key.len() + signature.len()];
        vec![[key, signature, message].concat(), zeros]
    };
    table.case("verify_sqisign", seeds, move |input| run(level, input));
}

/// An input is a key, a signature and a message.
fn run(level: &Level, mut input: &[u8]) {
    let (key, signature) = (
        take(&mut input, level.key_len()),
        take(&mut input, level.signature_len()),
    );
    let mut cache = vec![0; level.cache_len()];
    level.prepare_on(Machine::best(), key, &mut cache);
    crate::backends::agree(|machine| {
        let cache = (machine == Machine::best()).then_some(&cache[..]);
        let mut verification = level.start_on(machine, key, cache, signature)?;
        verification.update(input);
        verification.finish()
    });
}
