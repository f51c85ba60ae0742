//! The square-root Vélu formulas of section 2.1: the time of one isogeny against its degree.

use pqseal_cpu::Backend;
use pqseal_figures::{Axis, Plot};
use pqseal_isogeny::extension::Formula;
use pqseal_isogeny::{Curve, Field, Fp2, Modulus, Point, Prime, Uint, with_field};

use crate::clock::Times;
use crate::run::{Result, Run, row};

const FORMULAS: [(&str, Formula); 3] = [
    ("Vélu", Formula::Velu),
    ("square root, Horner", Formula::Horner),
    ("square root, trees", Formula::Trees),
];

/// Primes, each about twice the last.
const DEGREES: [u32; 14] = [
    31, 61, 127, 251, 503, 1009, 2003, 4001, 8009, 16001, 32003, 64007, 128_021, 256_019,
];

/// A prime of 252 bits, like those that sign, with all the degrees in p + 1.
#[derive(Clone, Copy, Debug)]
struct Smooth;

impl Prime for Smooth {
    const MODULUS: &'static Modulus = &{
        let (mut cofactor, mut index) = (Uint::new(33), 0);
        while index < DEGREES.len() {
            (cofactor, index) = (cofactor.times_power(DEGREES[index], 1), index + 1);
        }
        Modulus::new(cofactor, 86)
    };
    type Words64 = [u64; 4];
    type Words32 = [u32; 8];
}

/// The median microseconds of each formula, for the curve and two images, as in signing.
fn measure<F: Field>(field: F, ell: u32, rounds: usize) -> Result<[f64; 3]> {
    let curve = Curve::new(Fp2::small(field, 6, 0));
    let xs = (2..).map(|n| Fp2::small(field, n, 1));
    let mut points = xs.filter(|x| curve.has_x_vartime(x)).map(Point::affine);
    let cofactor = field
        .modulus()
        .prime()
        .plus(&Uint::ONE)
        .div_rem_vartime(ell)
        .0;
    let mut multiples = points
        .clone()
        .map(|point| curve.multiply_vartime(&point, &cofactor));
    let kernel = multiples.find(|point| !point.z.is_zero_vartime());
    let (kernel, point) = kernel.zip(points.next()).ok_or("the curve has no point")?;

    let (mut times, mut first) = (<[Times; 3]>::default(), None);
    for _ in 0..rounds {
        for ((name, formula), times) in FORMULAS.iter().zip(&mut times) {
            let mut images = [point, curve.double(&point, 1)];
            let end = times.of(|| formula.quotient_vartime(&curve, &kernel, ell, &mut images));
            let answer = (end.a(), images[0].to_affine_vartime());
            let doubles = end.double(&images[0], 1).same_vartime(&images[1]);
            if !doubles || *first.get_or_insert(answer) != answer {
                return Err(format!("the formula \"{name}\" is wrong for the degree {ell}").into());
            }
        }
    }
    Ok(times.map(|times| times.median()))
}

pub fn times(run: &Run) -> Result {
    let (degrees, rounds) = (&DEGREES[..run.size(4, 14, 14)], run.size(1, 9, 101));
    let mut measured = Vec::new();
    for &ell in run
        .progress("degrees", degrees.len())
        .wrap_iter(degrees.iter())
    {
        let times = with_field!(Backend::best(), Smooth, |field| measure(field, ell, rounds))?;
        measured.push((ell, times));
    }

    let rows = measured.iter().map(|(ell, times)| {
        let [velu, horner, trees] = times.map(|time| format!("{time:.0}"));
        row![
            ell,
            velu,
            horner,
            trees,
            format!("{:?}", Formula::fastest(*ell))
        ]
    });
    let [velu, horner, trees] = FORMULAS.map(|(name, _)| name);
    run.table(
        &["degree", velu, horner, trees, "the signer takes"],
        rows.collect(),
    )?;
    run.say(
        "Microseconds of the thread's CPU time, for the new curve and the images of two points.",
    )?;

    let mut plot = Plot::new("One isogeny", Axis::Log("degree"), Axis::Log("µs"));
    for (index, (name, _)) in FORMULAS.iter().enumerate() {
        plot.line(
            *name,
            measured
                .iter()
                .map(|(ell, times)| (f64::from(*ell), times[index])),
        );
    }
    run.chart("apres-sqi-velu", &[plot])
}
