//! The target `verify_sqisign`: round 3 gives one verdict on every machine and with a prepared key.
//! Secret keys of level I join the target `keys`; the other levels read theirs with the same code.

use pqseal::sqisign::{SqiSign1, SqiSign3, SqiSign5};
use pqseal_cpu::Machine;
use pqseal_sqisign_verify::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level};

use crate::table::take;
use crate::{Sample, Table, decoders, sample};

pub fn add(table: &mut Table) {
    decoders::add_secret::<SqiSign1>(table);
    let levels: [(&Level, Sample); 3] = [
        (&LEVEL_1, sample::<SqiSign1>),
        (&LEVEL_3, sample::<SqiSign3>),
        (&LEVEL_5, sample::<SqiSign5>),
    ];
    for (level, sample) in levels {
        let seeds = move || {
            let [key, message, signature] = sample();
            // Zeros take the fixed basis.
            let zeros = vec![0; key.len() + signature.len()];
            vec![[key, signature, message].concat(), zeros]
        };
        table.case("verify_sqisign", seeds, move |input| run(level, input));
    }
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
