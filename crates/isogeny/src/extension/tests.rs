//! The fast arithmetic against the plain one.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use pqseal_cpu::Portable;

use super::polynomial::{dot, horner, product};
use super::remainder_tree::RemainderTree;
use super::{Extension, Formula, Frobenius, TorsionBasis, two_power_quotient_vartime};
use crate::field::unreduced::Sum;
use crate::primes::{P4, P248, P500, P1973};
use crate::{Curve, Field, Fp2, Gf, Point, Portable32, Uint};

/// Values with no pattern.
fn values<F: Field>(field: F, seed: u32, len: usize) -> Vec<Fp2<F>> {
    let start = Fp2::small(field, seed, 5).invert_vartime();
    let next = |x: &Fp2<F>| Some(x.square() + start);
    successors(Some(start), next).take(len).collect()
}

fn schoolbook<F: Field>(a: &[Fp2<F>], b: &[Fp2<F>]) -> Vec<Fp2<F>> {
    let mut sums = vec![Fp2::zero(a[0].field()); a.len() + b.len() - 1];
    for (i, &x) in a.iter().enumerate() {
        (sums[i..].iter_mut().zip(b)).for_each(|(sum, &y)| *sum = *sum + x * y);
    }
    sums
}

/// The multiples of n + i turn through every sign.
fn sums_reduce<F: Field>(field: F) {
    let edges = [Fp2::zero(field), Fp2::one(field), -Fp2::small(field, 1, 1)];
    for start in values(field, 1, 50).into_iter().chain(edges) {
        for (n, times) in [(0, 4), (1, 52), (255, 3)] {
            let (mut sum, mut expected) = (Sum::new(&start), start);
            for _ in 0..times {
                let term = core::mem::replace(&mut sum, Sum::ZERO);
                sum.add_small_multiple(field, &term, n);
                expected = expected.times_small(n.into(), 1);
                assert_eq!(sum.reduced(field), expected);
                assert_eq!(sum.reduced(field).square(), expected.square());
            }
        }
    }
}

#[test]
fn sums_reduce_over_their_whole_range() {
    sums_reduce(Gf::<P4, _>::new(Portable));
    sums_reduce(Gf::<P248, _>::new(Portable));
    sums_reduce(Gf::<P500, _>::new(Portable));
    sums_reduce(Gf::<P1973, _>::new(Portable32));
}

#[test]
fn products_of_any_lengths_are_the_schoolbook_ones() {
    let field = Gf::<P248, _>::new(Portable);
    let short = (1..14).flat_map(|m| (1..14).map(move |n| (m, n)));
    for (m, n) in short.chain([(256, 256), (515, 400)]) {
        let (a, b) = (values(field, 1, m), values(field, 2, n));
        assert_eq!(product(&a, &b), schoolbook(&a, &b), "{m} by {n}");
    }
}

#[test]
fn a_product_has_the_modulus_taken_off() {
    let field = Gf::<P248, _>::new(Portable);
    for k in [2, 3, 5, 39] {
        for (n, trinomial) in [(0, true), (2, false), (255, true), (256, true)] {
            let (constant, one) = (Fp2::small(field, n, 1), Fp2::one(field));
            let mut modulus = vec![Fp2::zero(field); k + 1];
            (modulus[0], modulus[k]) = (-constant, one);
            if trinomial {
                modulus[1] = -one;
            }
            let (ring, rest) = (Extension::new(k, trinomial, constant), values(field, 1, k));
            for len in [k - 1, 3 * k] {
                let mut whole = schoolbook(&modulus, &values(field, 2, len));
                (whole.iter_mut().zip(&rest)).for_each(|(sum, &x)| *sum = *sum + x);
                assert_eq!(ring.element(whole).coefficients(), rest);
            }
        }
    }
}

#[test]
fn the_trace_form_sums_the_conjugates() {
    let field = Gf::<P248, _>::new(Portable);
    for (k, trinomial) in [(2, false), (2, true), (3, true), (5, false), (7, true)] {
        let mut rings = (0..99).map(|n| Extension::new(k, trinomial, Fp2::small(field, n, 1)));
        let frobenius = rings
            .find_map(|ring| Frobenius::new_vartime(&ring))
            .unwrap();
        let [a, b] = [1, 2].map(|seed| frobenius.field.element(values(field, seed, k)));
        let next = |x: &_| Some(frobenius.apply(&frobenius.apply(x)));
        let sum = successors(Some(&a * &b), next)
            .take(k)
            .reduce(|x, y| x + &y);
        let trace = dot(field, a.trace_form().iter().zip(b.coefficients()));
        assert!(sum == Some(frobenius.field.element(vec![trace])), "{k}");
    }
}

#[test]
fn a_remainder_tree_agrees_with_horner() {
    let field = Gf::<P248, _>::new(Portable);
    for count in (1..12).chain([37]) {
        let points = values(field, 1, count);
        for len in (1..12).chain([30, 45]) {
            let tree = RemainderTree::new(&points, len + count % 2);
            let polynomial = values(field, 2, len);
            let expected = points.iter().map(|x| horner(polynomial.iter().rev(), x));
            assert!(expected.eq(tree.values(&polynomial)), "{len} at {count}");
        }
    }
}

/// A point of y² = x³ + x that is not above (0, 0), times `cofactor`.
fn multiple<F: Field>(field: F, cofactor: &Uint) -> Point<F> {
    let curve = Curve::new(Fp2::zero(field));
    let xs = values(field, 1, 64).into_iter();
    let xs = xs.filter(|x| curve.has_x_vartime(x) && !x.is_square_vartime());
    let mut multiples = xs.map(|x| curve.multiply_affine_vartime(&x, cofactor));
    multiples.find(|point| !point.z.is_zero_vartime()).unwrap()
}

#[test]
fn the_three_formulas_give_one_isogeny() {
    let field = Gf::<P1973, _>::new(Portable);
    let (curve, point) = (Curve::new(Fp2::zero(field)), multiple(field, &Uint::ONE));
    for (ell, power) in [(3, 36), (23, 2), (101, 2), (743, 2), (1913, 2)] {
        let exponent = field.modulus().prime().plus(&Uint::ONE);
        let cofactor = (0..power).fold(exponent, |n, _| n.div_rem_vartime(ell).0);
        let next = |point: &_| Some(curve.multiply_vartime(point, &Uint::new(ell.into())));
        let multiples = successors(Some(multiple(field, &cofactor)), next);
        let kernel = multiples
            .take_while(|point| !point.z.is_zero_vartime())
            .last()
            .unwrap();
        let answers = [Formula::Velu, Formula::Horner, Formula::Trees].map(|formula| {
            let mut images = [point, curve.double(&point, 1), kernel];
            let end = formula.quotient_vartime(&curve, &kernel, ell, &mut images);
            assert!(end.double(&images[0], 1).same_vartime(&images[1]));
            assert_eq!(images[2].to_affine_vartime(), None);
            (end.a(), images[0].to_affine_vartime())
        });
        assert_eq!(answers, [answers[0]; 3], "{ell}");
    }
}

#[test]
fn a_basis_goes_through_a_block_like_any_point() {
    let field = Gf::<P248, _>::new(Portable);
    let (curve, x) = (Curve::new(Fp2::zero(field)), values(field, 2, 1));
    let x = Extension::new(1, false, Fp2::one(field)).element(x);
    for steps in [1, 2, 3, 4, 5, 247] {
        let kernel = multiple(field, &Uint::new(5).shifted_left(248 - steps));
        let mut bases = [TorsionBasis::new(&x, &[])];
        let mut near = (bases[0].points.each_ref()).map(|point| point.to_rational().unwrap());
        two_power_quotient_vartime(&curve, &kernel, steps, &mut near, &mut bases).unwrap();
        for (far, near) in bases[0].points.iter().zip(&near) {
            assert!(far.to_rational().unwrap().same_vartime(near), "{steps}");
        }
    }
}
