//! Strong approximation: an element of O0 with a given norm that is a multiple of (C + D·i)·j
//! modulo N.
//!
//! In doubled coordinates it is (N·x, N·y, z, w). The norm modulo N fixes (z, w) modulo N, and the
//! norm modulo N² puts it in a coset of a plane lattice of determinant N³. Following Petit and
//! Smith, the short vectors of that coset are tried until the rest of the norm is x² + y².

use pqseal_cpu::array::Mapped;
use pqseal_ct_lattice4::PlanePlan;
use rand_core::CryptoRng;

use super::integer::L;
use super::primes::{square_root, two_squares};
use super::{CyclicIdeal, Integer, Quaternion, StandardOrder};

/// Vectors to each side of the centre. About one vector in 600 leads to an answer.
const REACH: i64 = 48;

type Plane = [Integer; 2];

/// The (z, w) modulo N of the elements with a given norm and direction.
#[derive(Clone, Copy)]
pub(super) struct Residue {
    modulus: Integer,
    value: Plane,
}

impl Residue {
    /// For the μ of this `norm` with `left`·μ·`right` in Z + `ideal`. Half of all norms have none.
    ///
    /// If `left` has a norm that N divides, and `right` is 1, the product is in the ideal itself.
    pub fn new(
        order: &StandardOrder,
        ideal: &CyclicIdeal,
        [left, right]: [&Quaternion; 2],
        norm: Integer,
    ) -> Option<Self> {
        let n = ideal.norm;
        let [by_j, by_k] = [[0, 0, 2, 0], [0, 0, 0, 2]].mapped_ref(|unit| {
            let product = order.mul(&(*left % n), &Quaternion(unit.map(Integer::from)));
            ideal.eichler_form(&order.mul(&product, &(*right % n)))
        });
        let size = order.p * (by_j * by_j + by_k * by_k);
        let factor = square_root((norm << 2) * size.inverse(n)?, n)?;
        Some(Self {
            modulus: n,
            value: [by_k, -by_j].mapped(|x| x * factor % n),
        })
    }

    /// Both conditions at once, for coprime moduli.
    pub fn and(&self, other: &Self) -> Option<Self> {
        let modulus = self.modulus * other.modulus;
        let unit = self.modulus * self.modulus.inverse(other.modulus)?;
        let join = |n: usize| (self.value[n] + (other.value[n] - self.value[n]) * unit) % modulus;
        Some(Self {
            modulus,
            value: [0, 1].map(join),
        })
    }

    /// The first element of this residue and `norm` that `accept` takes. If `odd_trace`, only
    /// those with an odd trace are offered.
    pub fn lift(
        &self,
        order: &StandardOrder,
        norm: Integer,
        odd_trace: bool,
        accept: &dyn Fn(&Quaternion) -> bool,
        rng: &mut dyn CryptoRng,
    ) -> Option<Quaternion> {
        let (n, p, [z, w]) = (self.modulus, order.p, self.value);
        let dot = |a: Plane, b: Plane| a[0] * b[0] + a[1] * b[1];
        let shifted = |a: Plane, by: Integer, b: Plane| [a[0] + by * b[0], a[1] + by * b[1]];

        // (z + N·s, w + N·t) has the norm modulo N² if 2p·(z·s + w·t) = `gap` modulo N.
        let gap = ((norm << 2) - p * dot(self.value, self.value)).over(n);
        let inverse = ((p * w) << 1).inverse(n)?;
        let start = [z, w + n * (gap * inverse % n)];
        let slope = -((p * z) << 1) * inverse % n;
        let lattice =
            [[1.into(), slope], [Integer::ZERO, n]].mapped_ref(|row| row.map(Integer::to_int));
        let plane = PlanePlan::new(1, n.bits()).reduce::<L>(&lattice, &crate::Int::ONE);
        let [e, f] = plane
            .basis()
            .mapped_ref(|row| row.mapped_ref(|x| Integer::from_int(x) * n));

        // The rows run along e. `normal` is perpendicular to them, and points the way of f.
        let normal = [-e[1], e[0]];
        let flip = dot(normal, f) < Integer::ZERO;
        let normal = normal.mapped(|x| if flip { -x } else { x });
        let middle = shifted(start, -dot(normal, start).over(dot(normal, f)), f);
        let (radius, square) = ((norm << 2).over(p), n * n);
        let inside = |v: Plane| (dot(v, v) < radius).then_some(v);
        let rows = outwards(|row| {
            let v = shifted(middle, row.into(), f);
            inside(shifted(v, -dot(e, v).over(dot(e, e)), e))
        });
        rows.flat_map(|centre| outwards(move |column| inside(shifted(centre, column.into(), e))))
            .filter(|[z, w]| !odd_trace || w.is_odd() && !z.is_odd())
            .find_map(|v| {
                let rest = ((norm << 2) - p * dot(v, v)).over(square);
                completions(two_squares(rest)?.mapped(|x| x * n), v, rng).find(accept)
            })
    }
}

/// The values at 0, 1, 2, … and then at −1, −2, …, each side until one is missing.
fn outwards<T>(at: impl Fn(i64) -> Option<T> + Copy) -> impl Iterator<Item = T> {
    let downwards = (1..REACH).map_while(move |n| at(-n));
    (0..REACH).map_while(at).chain(downwards)
}

/// The elements of O0 that x and y give with any order and signs, from a random one on.
pub(super) fn completions(
    [x, y]: Plane,
    [z, w]: Plane,
    rng: &mut dyn CryptoRng,
) -> impl Iterator<Item = Quaternion> + use<> {
    let first = rng.next_u32();
    (0..8).filter_map(move |n| {
        let is_set = |bit: u32| (first ^ n) >> bit & 1 == 1;
        let [x, y] = if is_set(0) { [y, x] } else { [x, y] };
        let signed = |value: Integer, bit| if is_set(bit) { -value } else { value };
        Quaternion::new([signed(x, 1), signed(y, 2), z, w])
    })
}
