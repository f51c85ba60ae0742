//! What all formats on one prime share.

use pqseal_isogeny::primes::{P4, P7, P248, P1973, P47441, P318233};
use pqseal_isogeny::{Curve, Field, Fp2, Modulus, Multiplier, Point, Prime, Uint, smooth_order};

use crate::Rejection;
use crate::rejection::{Checked, require};

/// The most blocks in a response.
pub(super) const MAX_BLOCKS: usize = 16;
/// The most bytes in an element of Fp2.
pub(super) const MAX_ELEMENT_LEN: usize = 128;

/// The integer 2^twos · 3^threes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub twos: u32,
    pub threes: u32,
}

impl Order {
    pub const fn new(twos: u32, threes: u32) -> Self {
        Self { twos, threes }
    }

    pub const fn value(self) -> Uint {
        smooth_order([self.twos, self.threes])
    }

    /// The multiple of order 2 of a point, if the even part of its order is exactly ours.
    pub fn two_foot<F: Field>(self, curve: &Curve<F>, point: &Point<F>) -> Option<Point<F>> {
        let foot = curve.double(&curve.triple(point, self.threes), self.twos.checked_sub(1)?);
        curve.has_order_two_vartime(&foot).then_some(foot)
    }

    /// The multiple that has order 3 if the point has this order.
    pub fn three_foot<F: Field>(self, curve: &Curve<F>, point: &Point<F>) -> Point<F> {
        curve.triple(
            &curve.double(point, self.twos),
            self.threes.saturating_sub(1),
        )
    }
}

/// Which of the two square roots u + v·i a format takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RootRule {
    /// The one where u is a square mod p, or v if u = 0.
    Round1,
    /// The same if the root is a square; otherwise the one where v is not a square mod p.
    Fast,
}

/// How the hash of the message becomes the kernel of the challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hash {
    /// As a scalar on a basis.
    Basis,
    /// As an x-coordinate.
    Direct,
}

/// A prime, with the shape of its response and challenge.
#[derive(Debug)]
pub struct Family {
    pub(super) modulus: &'static Modulus,
    /// The response is `blocks` isogenies of degree 2^steps.
    pub(super) blocks: u32,
    pub(super) steps: u32,
    /// The degree of the challenge.
    pub(super) degree: Order,
    /// (p + 1) / (2^f · 3^threes).
    pub(super) cofactor: Multiplier,
    pub(super) root: RootRule,
    pub(super) hash: Hash,
}

use {Hash::*, RootRule::*};
pub(super) static ON_P1973: Family =
    Family::new(P1973::MODULUS, 14, 75, Order::new(75, 36), Round1, Basis);
pub(super) static ON_P47441: Family =
    Family::new(P47441::MODULUS, 16, 97, Order::new(97, 68), Round1, Basis);
pub(super) static ON_P318233: Family = Family::new(
    P318233::MODULUS,
    14,
    145,
    Order::new(145, 72),
    Round1,
    Basis,
);
pub(super) static ON_P7: Family =
    Family::new(P7::MODULUS, 7, 145, Order::new(128, 0), Round1, Basis);
pub(super) static ON_P4: Family =
    Family::new(P4::MODULUS, 4, 245, Order::new(128, 0), Round1, Direct);
pub(super) static ON_P248: Family =
    Family::new(P248::MODULUS, 4, 247, Order::new(128, 0), Fast, Direct);

impl Family {
    pub(super) const fn new(
        modulus: &'static Modulus,
        blocks: u32,
        steps: u32,
        degree: Order,
        root: RootRule,
        hash: Hash,
    ) -> Self {
        let (mut cofactor, mut threes) = (*modulus.cofactor(), 0);
        while threes < degree.threes {
            let (third, rest) = cofactor.div_rem_vartime(3);
            assert!(rest == 0);
            (cofactor, threes) = (third, threes + 1);
        }
        assert!(blocks as usize <= MAX_BLOCKS && steps <= modulus.two_power());
        let cofactor = Multiplier::new(cofactor);
        Self {
            modulus,
            blocks,
            steps,
            degree,
            cofactor,
            root,
            hash,
        }
    }

    /// The bytes in an element of Fp2.
    pub(super) const fn element_len(&self) -> usize {
        16 * self.modulus.bits().div_ceil(64) as usize
    }

    /// 2^f, the largest power of two in p + 1.
    pub(super) const fn full(&self) -> Order {
        Order::new(self.modulus.two_power(), 0)
    }

    /// The degree of one block.
    pub(super) const fn block(&self) -> Order {
        Order::new(self.steps, 0)
    }

    /// (p + 1)/`order` times a point with full even order.
    pub(super) fn clear<F: Field>(
        &self,
        curve: &Curve<F>,
        point: &Point<F>,
        order: Order,
    ) -> Point<F> {
        self.clear_smooth(curve, &curve.multiply_by(point, &self.cofactor), order)
    }

    /// (p + 1)/`order` times the point with x = re + im·i.
    pub(super) fn clear_small<F: Field>(
        &self,
        curve: &Curve<F>,
        x: (u32, u32),
        order: Order,
    ) -> Point<F> {
        self.clear_smooth(
            curve,
            &curve.multiply_small_vartime(x, self.cofactor.value()),
            order,
        )
    }

    fn clear_smooth<F: Field>(&self, curve: &Curve<F>, point: &Point<F>, order: Order) -> Point<F> {
        let point = curve.triple(point, self.degree.threes - order.threes);
        curve.double(&point, self.full().twos - order.twos)
    }

    /// The square root with this family's sign.
    pub(super) fn root<F: Field>(&self, square: &Fp2<F>) -> Checked<Fp2<F>> {
        let root = any_root(square)?;
        // Outside Fp, the root that comes out is the fast rule's.
        let known = self.root == Fast && !bool::from(square.im().is_zero());
        Ok(if known || self.has_root_sign(&root) {
            root
        } else {
            -root
        })
    }

    /// Whether [`Self::root`] takes `z`, not −`z`.
    pub(super) fn has_root_sign<F: Field>(&self, z: &Fp2<F>) -> bool {
        if self.root == Fast && !z.is_square_vartime() {
            return !z.im().is_square_vartime();
        }
        z.re().select(&z.im(), z.re().is_zero()).is_square_vartime() || z.is_zero_vartime()
    }
}

pub(super) fn any_root<F: Field>(square: &Fp2<F>) -> Checked<Fp2<F>> {
    let (root, exists) = square.sqrt();
    require(exists.into(), Rejection::SquareRoot).map(|()| root)
}
