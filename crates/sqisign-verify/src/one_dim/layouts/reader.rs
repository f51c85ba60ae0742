//! What the layouts share: reading a signature's parts, and walking its isogenies.

use pqseal_isogeny::{Codomain, Curve, Field, Fp2, Point, Quotient, Uint};

use crate::Rejection;
use crate::one_dim::encoding::{Part, Spec};
use crate::one_dim::family::{Family, Order};
use crate::one_dim::models::{self, Models, Normal, Rooted};
use crate::rejection::{Checked, peek};

pub type Open<F> = fn(&mut Reader<'_, F>) -> Checked<Opened<F>>;

/// What is left to check against the message.
pub struct Opened<F: Field> {
    pub commitment: Normal<F>,
    /// The j-invariant of the commitment.
    pub j: Fp2<F>,
    /// If the layout sends the commitment, the coefficient on which the response ends. Otherwise,
    /// the point that the message must hash to.
    pub expected: Point<F>,
}

/// One block of the response.
#[derive(Clone, Copy)]
pub struct Block<F: Field> {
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
pub struct Reader<'a, F: Field> {
    pub family: &'a Family,
    spec: &'a Spec<'a>,
    field: F,
    key: &'a [u8],
    signature: &'a [u8],
    /// Hears of each block in turn, from the key onwards.
    pub(super) record: &'a mut dyn FnMut(&Block<F>) -> Checked,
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
    pub(super) fn integer(&self, part: Part, index: u32) -> Uint {
        self.spec.signature().integer(self.signature, part, index)
    }

    pub(super) fn flag(&self, part: Part, bit: u32) -> bool {
        self.integer(part, 0).bit(bit)
    }

    pub(super) fn element(&self, part: Part, index: u32) -> Fp2<F> {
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

    pub(super) fn follow(
        &mut self,
        block: &Block<F>,
        carried: &mut [Point<F>],
    ) -> Checked<Quotient<F>> {
        let quotient = block.walk(self.family, carried)?;
        (self.record)(block)?;
        Ok(quotient)
    }

    /// Ends a compressed layout, whose dual of the challenge led to `end` and took Q to `image`.
    #[inline(never)]
    pub(super) fn close_backwards(
        &self,
        end: &Codomain<F>,
        image: &Point<F>,
    ) -> Checked<Opened<F>> {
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
    pub(super) fn close_forwards(&self, end: &Codomain<F>) -> Checked<Opened<F>> {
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
pub fn walk<F: Field>(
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
pub fn walk_parts<F: Field>(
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
