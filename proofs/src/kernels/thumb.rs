//! The Cortex-M's assembly keeps the same ranges and equals the same definitions.

use std::cell::Cell;

use super::afresh;
use super::assembly::expand;
use super::long::{interpolates, multiplies_and_adds, transforms, transforms_by_quarters};
use super::long_lane::Lane;
use super::thumb_core::{Core, Word};
use crate::copies::long::field::{Q_INVERSE, in_montgomery_form};
use crate::copies::long::twiddles::SCALE;
use crate::range::Range;
use crate::runner::Runner;
use crate::stated::long::{Q, REDUCED, SLOT};

macro_rules! assembly {
    ($file:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $file))
    };
}

#[allow(unused_braces, reason = "they were an unsafe block")]
mod passes {
    use pqseal_ntt::q8380417::N;

    use super::two_layers;
    use crate::copies::long::field::in_montgomery_form;
    use crate::copies::long::twiddles::FORWARD;
    use crate::kernels::long_lane::{Lane, NttPoly, Poly, Quarter};

    crate::copies::shipped!("thumb.rs");
}

thread_local! {
    /// A piece of the assembly, and what takes its place.
    static FAULT: Cell<[&'static str; 2]> = const { Cell::new(["", ""]) };
}

pub fn all(runner: &mut Runner) {
    let name = |what: &str| format!("kernels: Dilithium's {what}, armv7em");
    let ntt = || transforms(passes::ntt, REDUCED);
    let inverse = || interpolates(passes::inverse, REDUCED);
    let by_quarters = || transforms_by_quarters(passes::ntt_quarter);
    let multiply_add = || multiplies_and_adds(multiply_add, SLOT);
    let sampled = || multiplies_and_adds(sampled_product, SLOT);
    for (what, proof, fault) in [
        ("NTT", &ntt as &dyn Fn(), ["r6, r7, r4", "r6, r7, r5"]),
        ("inverse NTT", &inverse, ["add \\x, r12", ""]),
        ("NTT by quarters", &by_quarters, [", lsl #1", ""]),
        ("multiply-add", &multiply_add, ["{one}", "{q}"]),
        ("sampled product", &sampled, ["r6, r9", "r6, r6"]),
    ] {
        runner.prove(&name(what), afresh(proof));
        FAULT.set(fault);
        runner.catch(&name(&format!("{what}, faulty")), afresh(proof));
        FAULT.take();
    }
    let too_wide = || interpolates(passes::inverse, Range::up_to(1 << 23));
    runner.catch(&name("inverse NTT of 2^23"), afresh(too_wide));
}

/// Runs `text` with these words in the registers, and these numbers in place of the operands.
fn run(core: &mut Core, text: &str, registers: &[(&str, Word)], operands: &[(&str, u32)]) {
    let [old, new] = FAULT.get();
    let mut text = text.replace(old, new);
    for (name, value) in operands {
        text = text.replace(&format!("{{{name}}}"), &value.to_string());
    }
    (registers.iter()).for_each(|(name, word)| core.set(name, word.clone()));
    core.run(&expand(&text));
}

fn two_layers<const STRIDE: usize, const INVERSE: bool>(values: &mut [Lane], row: *const [i32; 3]) {
    const VALUES: i32 = 0x1000;
    const TWIDDLES: i32 = 0x2000;
    const STACK: i32 = 0x3000;
    let from = |start: i32| (start..).step_by(4);
    let twiddles = passes::TWIDDLES.as_flattened().iter().copied();
    let mut core = Core::default();
    let memory = &mut core.memory;
    memory.extend(from(VALUES).zip(values.iter().map(|&value| value.into())));
    memory.extend(from(TWIDDLES).zip(twiddles.map(Word::Number)));
    memory.extend(from(STACK - 40).zip(vec![Word::Unknown; 10]));

    let row = (row.addr() - passes::TWIDDLES.as_ptr().addr()) as i32;
    let registers = [
        ("r0", VALUES),
        ("r1", VALUES + 4 * values.len() as i32),
        ("r2", TWIDDLES + row),
        ("sp", STACK),
    ];
    let operands = [
        ("stride", STRIDE as u32),
        ("inverse", INVERSE.into()),
        ("q", Q as u32),
        ("minus_q_inverse", -Q_INVERSE as u32),
        ("scale", in_montgomery_form(SCALE) as u32),
    ];
    let registers = registers.map(|(name, address)| (name, Word::Number(address)));
    run(&mut core, assembly!("two_layers.s"), &registers, &operands);
    for (value, address) in values.iter_mut().zip(from(VALUES)) {
        *value = core.memory[&address].value();
    }
}

fn multiply_add(sum: Lane, a: Lane, b: Lane) -> Lane {
    let names = ["sum", "a", "b", "one", "q", "minus_q_inverse"];
    product(assembly!("multiply_add.s"), names, [sum, a, b])
        .get("sum")
        .value()
}

/// Only the four instructions that multiply.
fn sampled_product(sum: Lane, a: Lane, b: Lane) -> Lane {
    let names = ["r6", "r4", "r5", "r9", "r10", "r11"];
    product(assembly!("sampled_product.s"), names, [sum, a, b])
        .get("r5")
        .value()
}

/// `names` are the registers of the three values, and then of 2^32, q and −1/q.
fn product(text: &str, names: [&str; 6], values: [Lane; 3]) -> Core {
    let constants = [in_montgomery_form(1), Q as i32, -Q_INVERSE].map(Word::Number);
    let words = values.map(Word::from).into_iter().chain(constants);
    let (mut core, registers) = (
        Core::default(),
        Vec::from_iter(names.into_iter().zip(words)),
    );
    run(&mut core, text, &registers, &[]);
    core
}
