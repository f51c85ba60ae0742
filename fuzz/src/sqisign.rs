//! The target `verify_sqisign`: round 3 gives one verdict on every backend and with a prepared key.

use pqseal_cpu::Backend;
use pqseal_sqisign_verify::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level};
use pqseal_testkit::vectors::sqisign_known_answers;

use crate::Table;
use crate::table::take;

pub fn add(table: &mut Table) {
    for level in [&LEVEL_1, &LEVEL_3, &LEVEL_5] {
        // There is no signer, so the valid input is an outside vector. Zeros take the fixed basis.
        let seeds = move || {
            let known = sqisign_known_answers(level.name()).into_iter().take(1);
            let known = known.map(|[key, message, signature]| [key, signature, message].concat());
            known
                .chain([vec![0; level.key_len() + level.signature_len()]])
                .collect()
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
    level.prepare_on(Backend::best(), key, &mut cache);
    crate::backends::agree(|backend| {
        let cache = (backend == Backend::best()).then_some(&cache[..]);
        let mut verification = level.start_on(backend, key, cache, signature)?;
        verification.update(input);
        verification.finish()
    });
}
