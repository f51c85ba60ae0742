//! The cycle counts in Tables 2, 4 and 5.

use pqseal_cpu::Backend;
use pqseal_dilithium::ml_dsa::{MlDsa65, MlDsa87};
use pqseal_eaglesign::{EagleSign3, EagleSign5};

use crate::run::{Result, Run, row};
use crate::signing::{Operations, measure};

const ROWS: [&str; 6] = [
    "keygen, median",
    "keygen, mean",
    "sign, median",
    "sign, mean",
    "verify, median",
    "verify, mean",
];

/// The paper's thousands of cycles at levels 3 and 5, in the order of `ROWS`.
const REFERENCE: [[u32; 6]; 2] = [
    [1001, 1021, 1274, 1283, 946, 956],
    [3345, 3444, 2351, 2359, 1595, 1602],
];
const OPTIMISED: [[u32; 6]; 2] = [
    [978, 1001, 1286, 1241, 917, 927],
    [3213, 3287, 2251, 2259, 1503, 1512],
];
const DILITHIUM: [[u32; 6]; 2] = [
    [618, 619, 2061, 2520, 618, 622],
    [933, 935, 2623, 3142, 1024, 1031],
];

fn micros(times: Operations) -> Vec<f64> {
    let operations = [times.keygen, times.sign, times.verify];
    let both = operations.iter().flat_map(|t| [t.median(), t.mean()]);
    both.collect()
}

pub fn tables(run: &Run) -> Result {
    let (mut alone, mut compared) = (Vec::new(), Vec::new());
    for (index, level) in [3, 5].into_iter().enumerate() {
        let eagle = [measure::<EagleSign3>, measure::<EagleSign5>][index];
        let dilithium = [measure::<MlDsa65>, measure::<MlDsa87>][index];
        let on = |backend| -> Result<_> {
            Ok([eagle(run, backend)?, dilithium(run, backend)?].map(micros))
        };
        let ([portable, unit], [best, best_unit]) = (on(Backend::Portable)?, on(Backend::best())?);
        for (n, operation) in ROWS.iter().enumerate() {
            let name = format!("level {level}, {operation}");
            let (paper, paper_unit) = (REFERENCE[index][n], DILITHIUM[index][n]);
            alone.push(row![
                name,
                paper,
                format!("{:.0}", portable[n]),
                OPTIMISED[index][n],
                format!("{:.0}", best[n]),
            ]);
            compared.push(row![
                name,
                paper_unit,
                format!("{:.0}", unit[n]),
                format!("{:.2}", f64::from(paper) / f64::from(paper_unit)),
                format!("{:.2}", portable[n] / unit[n]),
                format!("{:.2}", best[n] / best_unit[n]),
            ]);
        }
    }
    let best = format!("ours, {}", Backend::best().name());
    let portable = "ours, portable";
    run.say("Tables 2 and 4, in the paper's thousands of cycles and in our µs:")?;
    let head = ["", "paper, reference", portable, "paper, optimised", &best];
    run.table(&head, alone)?;
    run.say("Table 5, with ML-DSA as our Dilithium. A ratio is EagleSign's time over that:")?;
    let head = [
        "",
        "Dilithium: paper",
        portable,
        "ratio: paper",
        portable,
        &best,
    ];
    run.table(&head, compared)
}
