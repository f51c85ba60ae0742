//! From a signature to the isogenies that it describes: all the work before the message.

pub(super) mod parallel;
pub(super) mod pushed;
pub(super) mod seeded;
pub(super) mod smart;
pub(super) mod uncompressed;

use pqseal_isogeny::{Codomain, Curve, Field, Fp2, Point, Quotient, Uint};

use super::encoding::Part;
use super::family::{Family, Order};
use super::formats::Spec;
use super::models::{self, Models, Normal, Rooted};
use crate::Rejection;
use crate::rejection::{Checked, peek};

/// How a signature describes its kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Pushed,
    Smart,
    Seeded,
    Uncompressed,
    Parallel,
    ParallelCompressed,
}

impl Layout {
    pub const fn parts(self) -> &'static [(Part, u32)] {
        use Part::*;
        match self {
            Self::Pushed => &[
                (Scalars, 0),
                (Swap, 0),
                (Multiple, 0),
                (Select, 0),
                (Dual, 0),
                (DualThree, 0),
            ],
            Self::Smart => &[(Scalars, 0), (Swap, 0), (Multiple, 0), (Dual, 0)],
            Self::Seeded => &[
                (Seeds, 0),
                (Scalars, 0),
                (Swap, 0),
                (Dual, 0),
                (Multiple, 0),
            ],
            Self::Uncompressed => &[(Kernels, 0), (Curves, 1)],
            Self::Parallel => &[(Kernels, 0), (Curves, 3)],
            Self::ParallelCompressed => &[
                (Scalars, 0),
                (Swap, 0),
                (Multiple, 0),
                (Dual, 0),
                (Alphas, 2),
            ],
        }
    }

    /// Whether the signature holds the commitment curve, in place of the dual of the challenge.
    pub fn sends_commitment(self) -> bool {
        matches!(self, Self::Uncompressed | Self::Parallel)
    }

    /// Links every layout. A [`Format`](super::Format) names its own function instead.
    pub fn open<F: Field>(self) -> Open<F> {
        match self {
            Self::Pushed => pushed::open,
            Self::Smart => smart::open,
            Self::Seeded => seeded::open,
            Self::Uncompressed => uncompressed::open,
            Self::Parallel => parallel::open,
            Self::ParallelCompressed => parallel::open_compressed,
        }
    }
}

pub(super) type Open<F> = fn(&mut Reader<'_, F>) -> Checked<Opened<F>>;

/// What is left to check against the message.
pub(super) struct Opened<F: Field> {
    pub commitment: Normal<F>,
    /// The j-invariant of the commitment.
    pub j: Fp2<F>,
    /// If the layout sends the commitment, the coefficient on which the response ends. Otherwise,
    /// the point that the message must hash to.
    pub expected: Point<F>,
}

/// One block of the response.
#[derive(Clone, Copy)]
pub(super) struct Block<F: Field> {
    pub curve: Curve<F>,
    /// The kernel is 2^spare times this.
    pub generator: Point<F>,
    pub spare: u32,
    /// Whether it runs towards the key.
    pub reversed: bool,
    /// Whether the kernel may be above (0, 0), because no block came before it on this curve.
    pub unconstrained: bool,
}

impl<F: Field> Block<F> {
    /// Block `index` of a response that runs straight from the key.
    pub fn forward(index: u32, curve: &Curve<F>, generator: Point<F>) -> Self {
        Self {
            curve: *curve,
            generator,
            spare: 0,
            reversed: false,
            unconstrained: index == 0,
        }
    }

    pub fn walk(&self, family: &Family, carried: &mut [Point<F>]) -> Checked<Quotient<F>> {
        Ok(self.curve.quotient_vartime(
            &self.generator,
            family.steps,
            self.spare,
            carried,
            self.unconstrained,
        )?)
    }
}

/// A well-formed key and signature.
pub(super) struct Reader<'a, F: Field> {
    pub family: &'a Family,
    spec: &'a Spec<'a>,
    field: F,
    key: &'a [u8],
    signature: &'a [u8],
    /// Hears of each block in turn, from the key onwards.
    record: &'a mut dyn FnMut(&Block<F>) -> Checked,
}

impl<'a, F: Field> Reader<'a, F> {
    pub fn new(
        spec: &'a Spec<'a>,
        field: F,
        key: &'a [u8],
        signature: &'a [u8],
        record: &'a mut dyn FnMut(&Block<F>) -> Checked,
    ) -> Checked<Self> {
        spec.key().check(key)?;
        spec.signature().check(signature)?;
        Ok(Self {
            family: spec.family,
            spec,
            field,
            key,
            signature,
            record,
        })
    }

    #[inline(never)]
    fn integer(&self, part: Part, index: u32) -> Uint {
        self.spec.signature().integer(self.signature, part, index)
    }

    fn flag(&self, part: Part, bit: u32) -> bool {
        self.integer(part, 0).bit(bit)
    }

    fn element(&self, part: Part, index: u32) -> Fp2<F> {
        self.spec
            .signature()
            .element(self.field, self.signature, part, index)
    }

    fn key_element(&self) -> Fp2<F> {
        self.spec
            .key()
            .element(self.field, self.key, self.spec.key_form, 0)
    }

    /// For a key that is an alpha.
    #[inline(never)]
    pub fn rooted_key(&self) -> Rooted<F> {
        Rooted::new(&Point::affine(self.key_element()))
    }

    pub fn key(&self) -> Curve<F> {
        match self.spec.key_form {
            Part::Alphas => self.rooted_key().curve,
            _ => Curve::new(self.key_element()),
        }
    }

    fn follow(&mut self, block: &Block<F>, carried: &mut [Point<F>]) -> Checked<Quotient<F>> {
        let quotient = block.walk(self.family, carried)?;
        (self.record)(block)?;
        Ok(quotient)
    }

    /// Ends a compressed layout, whose dual of the challenge led to `end` and took Q to `image`.
    #[inline(never)]
    fn close_backwards(&self, end: &Codomain<F>, image: &Point<F>) -> Checked<Opened<F>> {
        let models = &Models::of(&end.to_curve_vartime());
        let models = peek(models)?;
        let commitment = &models.normal_form(self.family);
        let (commitment, mut image) = (peek(commitment)?, [*image]);
        models::transport(&models.curve, &commitment.curve, &mut image)?;
        let x = image[0].to_affine_vartime().ok_or(Rejection::KernelOrder)?;
        let multiple = self.integer(Part::Multiple, 0);
        Ok(Opened {
            expected: commitment.curve.multiply_affine_vartime(&x, &multiple),
            commitment: *commitment,
            j: models.j,
        })
    }

    /// Ends a layout that sends its commitment, whose response led to `end`.
    fn close_forwards(&self, end: &Codomain<F>) -> Checked<Opened<F>> {
        let models = Models::of(&Curve::new(self.element(Part::Curves, 0)))?;
        Ok(Opened {
            commitment: models.check_normal(self.family)?,
            j: models.j,
            expected: end.coefficient(),
        })
    }
}

/// The isogeny of this `degree` whose kernel is the first of `points`. Replaces the others with
/// their images.
pub(super) fn walk<F: Field>(
    curve: &Curve<F>,
    degree: Order,
    points: &mut [Point<F>],
    may_backtrack: bool,
) -> Checked<Codomain<F>> {
    let kernel = points.first().ok_or(Rejection::KernelOrder)?;
    let three_part = if degree.threes > 0 {
        curve.double(kernel, degree.twos)
    } else {
        *kernel
    };
    walk_parts(curve, degree, &three_part, points, may_backtrack)
}

/// [`walk`], given the kernel's part of order 3^g. That part goes first: its steps keep (0, 0) in
/// place, and the steps of degree 2 then leave the way back at (0, 0).
fn walk_parts<F: Field>(
    curve: &Curve<F>,
    degree: Order,
    three_part: &Point<F>,
    points: &mut [Point<F>],
    may_backtrack: bool,
) -> Checked<Codomain<F>> {
    let mut curve = *curve;
    if degree.threes > 0 {
        let middle = curve.three_quotient_vartime(three_part, degree.threes, points)?;
        if degree.twos == 0 {
            return Ok(middle);
        }
        curve = middle.to_curve_vartime();
    }
    let (kernel, carried) = points.split_first_mut().ok_or(Rejection::KernelOrder)?;
    Ok(curve
        .quotient_vartime(kernel, degree.twos, 0, carried, may_backtrack)?
        .codomain)
}
