//! Table 1's cycle counts.

use pqseal_cpu::Backend;
use pqseal_dilithium::round2::{
    Dilithium1, Dilithium1Aes, Dilithium2, Dilithium2Aes, Dilithium3, Dilithium3Aes, Dilithium4,
    Dilithium4Aes,
};

use crate::run::{Result, Run, row};
use crate::signing::{Operations, measure};

type Measure = fn(&Run, Backend) -> Result<Operations>;

const SETS: [&str; 4] = ["I", "II", "III", "IV"];
const SHAKE: [Measure; 4] = [
    measure::<Dilithium1>,
    measure::<Dilithium2>,
    measure::<Dilithium3>,
    measure::<Dilithium4>,
];
const AES: [Measure; 4] = [
    measure::<Dilithium1Aes>,
    measure::<Dilithium2Aes>,
    measure::<Dilithium3Aes>,
    measure::<Dilithium4Aes>,
];

/// The paper's thousands of cycles for each set, in the order of the columns below.
const REFERENCE: [[u32; 4]; 4] = [
    [143, 602, 785, 173],
    [243, 1058, 1378, 273],
    [371, 1562, 2036, 376],
    [471, 1420, 1823, 511],
];
const AVX2: [[u32; 4]; 4] = [
    [73, 203, 265, 78],
    [108, 313, 411, 109],
    [157, 438, 547, 156],
    [221, 463, 554, 220],
];
const AVX2_AES: [[u32; 4]; 4] = [
    [45, 147, 184, 56],
    [70, 238, 305, 81],
    [100, 350, 423, 110],
    [131, 359, 427, 143],
];

pub fn table(run: &Run) -> Result {
    let mut rows = Vec::new();
    for (code, paper, backend, sets) in [
        ("reference", REFERENCE, Backend::Portable, SHAKE),
        ("AVX2", AVX2, Backend::best(), SHAKE),
        ("AVX2 and AES", AVX2_AES, Backend::best(), AES),
    ] {
        for ((set, cycles), measure) in SETS.iter().zip(paper).zip(sets) {
            let times = measure(run, backend)?;
            let ours = [
                times.keygen.median(),
                times.sign.median(),
                times.sign.mean(),
                times.verify.median(),
            ];
            let mut cells = row![format!("{set}, {code}"), backend.name()];
            for (cycles, micros) in cycles.iter().zip(ours) {
                cells.extend(row![cycles, format!("{micros:.0}")]);
            }
            rows.push(cells);
        }
    }
    let head = [
        "set and code",
        "our backend",
        "keygen: paper",
        "ours",
        "sign: paper",
        "ours",
        "sign, mean: paper",
        "ours",
        "verify: paper",
        "ours",
    ];
    run.table(&head, rows)?;
    run.say("Medians, in the paper's thousands of cycles and in our µs.")
}
