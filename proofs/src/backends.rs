//! The backends of this CPU as they are compiled, which shows that their instructions move lanes as the
//! other proofs assume.

#[path = "../../crates/ntt/tests/rings/basis.rs"]
mod basis;

use pqseal_cpu::Backend;
use pqseal_ntt::{q12289, q8380417};

use self::basis::{holds_for_dilithium, holds_for_eaglesign};
use crate::runner::{Runner, require};

pub fn all(runner: &mut Runner) {
    let holds = |passed| require(passed, || "a basis vector".into());
    for cpu in Backend::available() {
        let name = |ring| format!("basis: {ring}, {}", cpu.name());
        runner.prove(&name("Dilithium"), || holds(holds_for_dilithium(cpu, 1753)));
        runner.prove(&name("EagleSign"), || {
            holds(holds_for_eaglesign::<512>(cpu, 49) && holds_for_eaglesign::<1024>(cpu, 7))
        });
        runner.catch(&name("Dilithium with another root"), || {
            holds(holds_for_dilithium(cpu, -1753))
        });
        runner.catch(&name("EagleSign with another root"), || {
            holds(holds_for_eaglesign::<1024>(cpu, -7))
        });
    }
}
