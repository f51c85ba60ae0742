//! Prints a table of the instructions in SQIsign's Fp2, and holds the tuned code to the portable
//! code's values and below its counts.

use pqseal_cpu::{Backend, Portable};
use pqseal_isogeny::primes::{P248, P324, P500, P664, P1973};
use pqseal_isogeny::{Field, Fp2, Gf, Prime};

use super::meter::Meter;

const STEPS: u64 = 100;

pub fn gain() -> bool {
    println!("| prime | product, portable | tuned | square, portable | tuned |");
    println!("|---|--:|--:|--:|--:|");
    row::<P324>("p324")
        & row::<P500>("p500")
        & row::<P664>("p664")
        & row::<P248>("p248")
        & row::<P1973>("p1973")
}

fn row<P: Prime>(name: &str) -> bool {
    let Backend::Neon(token) = Backend::best() else {
        return false;
    };
    let ([product, square], expected) = walk(Gf::<P, _>::new(Portable));
    let ([tuned_product, tuned_square], value) = walk(Gf::<P, _>::new(token));
    println!("| {name} | {product} | {tuned_product} | {square} | {tuned_square} |");
    if value != expected {
        println!("FAILED  {name}: the values differ");
    }
    value == expected && tuned_product < product && tuned_square < square
}

/// The instructions in each kind of step, and the value that the steps lead to.
fn walk<F: Field>(field: F) -> ([u64; 2], [u8; 176]) {
    let mut meter = Meter::new();
    let (mut x, y) = (Fp2::small(field, 3, 5), Fp2::small(field, 7, 2).invert());
    let mut count = |step: &dyn Fn(&mut Fp2<F>)| {
        let reading = meter.measure(&mut || (0..STEPS).for_each(|_| step(&mut x)));
        reading.instructions / STEPS
    };
    let counts = [count(&|x| *x = x.times(&y)), count(&|x| *x = x.square())];
    let mut bytes = [0; 176];
    x.encode(&mut bytes);
    (counts, bytes)
}
