//! The values of polynomials at fixed points, by Bernstein's scaled remainder tree.
//!
//! A node stands for the product P of X − y over its points. In place of f mod P it takes the
//! first deg P coefficients of f/P in powers of 1/X. Multiplying them by one child's product gives
//! those of the other child, so nothing is divided, and at a leaf the one coefficient is f(y).

use alloc::{boxed::Box, vec, vec::Vec};

use pqseal_cpu::array::Mapped;

use super::karatsuba::{add_middle_product, reduced};
use super::polynomial::{monic_product, product};
use crate::field::unreduced::Sum;
use crate::{Field, Fp2};

pub(super) struct RemainderTree<F: Field> {
    root: Node<F>,
    /// The coefficients of 1/P from that of 1/X, which begin with deg P − 1 zeros.
    reciprocal: Vec<Fp2<F>>,
}

struct Node<F: Field> {
    /// P without its leading 1.
    product: Vec<Fp2<F>>,
    children: Option<Box<[Self; 2]>>,
}

impl<F: Field> RemainderTree<F> {
    /// For at least one point, and polynomials of at most `len` coefficients.
    pub fn new(points: &[Fp2<F>], len: usize) -> Self {
        let (root, field) = (Node::new(points), points[0].field());
        let mut reversed = vec![Fp2::one(field)];
        reversed.extend(root.product.iter().rev());
        reversed.resize(len, Fp2::zero(field));
        let mut reciprocal = vec![Fp2::zero(field); points.len() - 1];
        reciprocal.extend(inverse_series(&reversed));
        Self { root, reciprocal }
    }

    /// The value at each point, in their order.
    pub fn values(&self, polynomial: &[Fp2<F>]) -> Vec<Fp2<F>> {
        let count = self.root.product.len();
        let (mut scaled, zeros) = (
            vec![Sum::ZERO; count],
            count.saturating_sub(polynomial.len()),
        );
        add_middle_product(&mut scaled[zeros..], &self.reciprocal[zeros..], polynomial);
        let mut values = Vec::with_capacity(count);
        self.root.descend(&scaled, &mut values);
        values
    }
}

impl<F: Field> Node<F> {
    fn new(points: &[Fp2<F>]) -> Self {
        if let [point] = points {
            return Self {
                product: vec![-*point],
                children: None,
            };
        }
        let (first, second) = points.split_at(points.len() / 2);
        let children = [first, second].mapped(Self::new);
        Self {
            product: monic_product(&children[0].product, &children[1].product),
            children: Some(Box::new(children)),
        }
    }

    fn descend(&self, scaled: &[Sum<F>], values: &mut Vec<Fp2<F>>) {
        let scaled = reduced(self.product[0].field(), scaled);
        let Some([first, second]) = self.children.as_deref() else {
            return values.extend(scaled);
        };
        for (child, other) in [(first, &second.product), (second, &first.product)] {
            let mut sums: Vec<_> = scaled[other.len()..].iter().map(Sum::new).collect();
            add_middle_product(&mut sums, &scaled, other);
            child.descend(&sums, values);
        }
    }
}

/// As many terms of 1/`series` as it has, by Newton's method. Its constant is 1.
fn inverse_series<F: Field>(series: &[Fp2<F>]) -> Vec<Fp2<F>> {
    if series.len() == 1 {
        return series.to_vec();
    }
    let mut inverse = inverse_series(&series[..series.len().div_ceil(2)]);
    let missing = series.len() - inverse.len();
    // The terms of series · inverse that follow its 1, 0, …, 0.
    let (mut error, mut reversed) = (vec![Sum::ZERO; missing], inverse.clone());
    reversed.reverse();
    add_middle_product(&mut error, &series[1..], &reversed);
    let correction = product(&reduced(series[0].field(), &error), &inverse[..missing]);
    inverse.extend(correction[..missing].iter().map(|term| -*term));
    inverse
}
