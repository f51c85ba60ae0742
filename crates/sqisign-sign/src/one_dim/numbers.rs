//! Numbers on their way between the quaternions, the curves and the verifier.

use pqseal_cpu::array::Mapped;
use pqseal_isogeny::{Curve, Field, Fp, Fp2, Point, Uint};
use pqseal_quaternion::klpt::Integer;

const UINT_LEN: usize = 88;

pub fn to_integer(value: &Uint) -> Integer {
    let mut bytes = [0; UINT_LEN];
    value.write_le_bytes(&mut bytes);
    Integer::from_le_bytes(&bytes, false)
}

/// For a value in [0, 2^704).
pub fn to_uint(value: Integer) -> Uint {
    let mut bytes = [0; UINT_LEN];
    value.write_le_bytes(&mut bytes);
    Uint::from_le_bytes(&bytes)
}

pub fn power_of_two(exponent: u32) -> Integer {
    Integer::from(1) << exponent
}

pub fn product_of(primes: &[u32]) -> Integer {
    to_integer(&pqseal_isogeny::extension::product_of(primes))
}

/// The same element on another backend of its field.
fn moved<F: Field, G: Field>(field: G, value: &Fp2<F>) -> Fp2<G> {
    let [re, im] = [value.re(), value.im()].mapped(|part| Fp::new(field, &part.to_uint()));
    Fp2::new(re, im)
}

pub fn moved_curve<F: Field, G: Field>(field: G, curve: &Curve<F>) -> Curve<G> {
    Curve::new(moved(field, &curve.a()))
}

pub fn moved_point<F: Field, G: Field>(field: G, point: &Point<F>) -> Point<G> {
    Point {
        x: moved(field, &point.x),
        z: moved(field, &point.z),
    }
}
