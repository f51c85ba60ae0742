//! A model of `isogeny/src/field`, on whole integers: `montgomery.rs`, `unreduced.rs`, and the
//! products of `narrow.rs`, `wide.rs` and `umaal/product.s`.

use pqseal_isogeny::primes::Layout;

use super::model::{Model, Term, two_to};

struct Field {
    p: Term,
    /// The size of a word, and R.
    word: Term,
    radix: Term,
    /// The greatest reduced value, and the greatest loose one.
    reduced: Term,
    loose: Term,
}

impl Field {
    fn of(layout: Layout) -> Self {
        let p = Term::from(layout.modulus.prime());
        let (reduced, loose) = match layout.slack {
            0 => (p - 1, p - 1),
            slack => (p * 2 - 1, p * (1 << slack)),
        };
        Self {
            p,
            word: two_to(layout.word_bits),
            radix: two_to(layout.word_bits * layout.words),
            reduced,
            loose,
        }
    }

    /// What the words keep of a sum or a difference.
    fn wrap(&self, m: &mut Model, value: Term) -> Term {
        m.split(value, self.radix).1
    }

    fn sub_wrapping_at(&self, m: &mut Model, a: Term, b: Term, modulus: Term) -> Term {
        let difference = self.wrap(m, a - b);
        self.wrap(m, difference + a.below(b).then(modulus))
    }

    /// `result` is at most `most`, and is `exact` up to a multiple of p.
    fn expect(&self, m: &mut Model, name: &str, (result, most): (Term, Term), exact: Term) {
        let congruent = (result - exact + self.p * 2).is_multiple(self.p, 0..=6);
        m.claim(name, result.within(0, most).and(congruent));
    }

    /// (`value` + quotient·p) / R is in [0, 2p), whatever the quotient.
    fn expect_reducible(&self, m: &mut Model, name: &str, value: Term) {
        let raised = value + m.any(0, self.radix - 1) * self.p;
        let below_2p = raised.below(self.p * self.radix * 2);
        let fits_double_length = value.within(0, self.radix * self.radix - 1);
        m.claim(
            format!("{name} is below 2p"),
            below_2p.and(fits_double_length),
        );
    }

    /// One step of the induction over the words of the first factors: a sum below `bound` takes at
    /// most `rows` and is divided by the word size. It fits one more word, and ends below `bound`.
    fn expect_row(&self, m: &mut Model, name: &str, bound: Term, rows: Term) {
        let (before, added, q) = (m.unknown(), m.unknown(), m.any(0, self.word - 1));
        let (sum, given) = (before + added, before.below(bound).and(added.at_most(rows)));
        let fits = (sum + q * (self.p + 1)).below(self.radix * self.word);
        let returns = (sum + q * self.p).below(bound * self.word);
        let claim = given
            .implies(fits.and(returns))
            .and(bound.at_most(self.radix));
        m.claim(format!("each row of {name} fits"), claim);
    }

    /// Each term is two factors and their product.
    fn sum_of_products(&self, m: &mut Model, name: &str, terms: &[[Term; 3]]) {
        for &[a, b, _] in terms {
            let fit = a.within(0, self.radix - 1).and(b.within(0, self.radix - 1));
            m.claim(format!("the factors of {name} fit"), fit);
        }
        let total = |part: usize| {
            terms
                .iter()
                .fold(Term::from(0), |sum, term| sum + term[part])
        };
        // A word of the first factor is below the word size, so the lemma bounds its row.
        self.expect_row(m, name, self.p + total(1), (self.word - 1) * total(1));
        self.expect_reducible(m, name, total(2));
    }
}

/// Sums, differences and the Hadamard transform stay in their ranges and in their class mod p.
pub fn sums(layout: Layout) -> Model {
    let (f, mut model) = (Field::of(layout), Model::default());
    let (m, p, bound) = (&mut model, f.p, f.reduced + 1);
    let [x, y, z, t] = [(); 4].map(|()| m.any(0, f.reduced));
    m.claim("a loose value fits", f.loose.below(f.radix));

    let sum = f.wrap(m, x + y);
    let reduced_sum = f.sub_wrapping_at(m, sum, bound, bound);
    f.expect(m, "add", (reduced_sum, f.reduced), x + y);
    let difference = f.sub_wrapping_at(m, x, y, bound);
    f.expect(m, "sub", (difference, f.reduced), x - y);
    let product = m.any(0, p * 2 - 1);
    let canonical = f.sub_wrapping_at(m, product, p, p);
    f.expect(m, "canonical", (canonical, p - 1), product);
    // ADX negates the lowest word of a bound and complements the others.
    for bound in [p, bound] {
        m.claim(
            "a bound's lowest word is not 0",
            bound.modulo(f.word).within(1, f.word),
        );
    }

    // Sums that wrap on the way are equal mod R to those that wrap at the end.
    if layout.slack >= 2 {
        f.expect(m, "loose_add", (sum, f.loose), x + y);
        let raised = f.wrap(m, x - y + p * 2);
        f.expect(m, "loose_sub", (raised, f.loose), x - y);
    }
    if layout.slack >= 3 {
        let signed = [x - y + z - t, x + y - z - t, x - y - z + t].map(|exact| (exact, 4));
        for (exact, raise) in signed.into_iter().chain([(x + y + z + t, 0)]) {
            let result = f.wrap(m, exact + p * raise);
            f.expect(m, "hadamard", (result, f.loose), exact);
        }
    }
    model
}

/// `is_multiple_of_p` is exact on loose values.
pub fn zero_test(layout: Layout) -> Model {
    let (f, mut m) = (Field::of(layout), Model::default());
    let a = m.any(0, f.loose);
    let k = m.split(-a, 16.into()).1;
    let (sum, multiple) = (f.wrap(&mut m, a + k), k * (f.p + 1));
    // With no word above the multiple, the difference mod R is zero just if the two are equal.
    let answer = multiple.below(f.radix).and(sum.equals(multiple));
    m.claim(
        "the test is exact",
        answer.equals(a.is_multiple(f.p, 0..=16)),
    );
    m
}

/// No row of any product overflows, and each result is below 2p.
pub fn products(layout: Layout) -> Model {
    let (f, mut model) = (Field::of(layout), Model::default());
    let (m, p) = (&mut model, f.p);
    m.claim("p is −1 modulo a word", (p + 1).modulo(f.word).equals(0));

    for (name, first, second) in [
        ("a product in Fp", f.reduced, f.reduced),
        ("a change of form", f.radix - 1, p - 1),
        ("a halving in invert_vartime", f.radix.over(2), f.reduced),
    ] {
        let (a, b) = (m.any(0, first), m.any(0, second));
        let product = m.product([(a, first), (b, second)]);
        f.sum_of_products(m, name, &[[a, b, product]]);
    }

    let [a0, a1, b0, b1] = [(); 4].map(|()| m.any(0, f.loose));
    let raise = p * (1 << layout.slack);
    let mut times = |a, b| [a, b, m.product([(a, raise), (b, raise)])];
    let (real, imaginary) = (times(a0, b0), times(a1, b1));
    let (negated, crossed) = (times(raise - a1, b1), [times(a0, b1), times(a1, b0)]);
    f.sum_of_products(m, "the real part of a product", &[real, negated]);
    f.sum_of_products(m, "the imaginary part of a product", &crossed);

    let doubled = m.product([(a0 * 2, raise * 2), (a1, raise)]);
    f.sum_of_products(
        m,
        "the imaginary part of a square",
        &[[a0 * 2, a1, doubled]],
    );
    let (difference, sum) = (a0 + raise - a1, a0 + a1);
    m.claim("a raised part fits", (a0 + raise).below(f.radix));
    let product = m.balanced_product([difference, sum], raise * 3);
    f.sum_of_products(
        m,
        "the real part of a square",
        &[[difference, sum, product]],
    );

    if layout.slack > 0 {
        // Karatsuba's imaginary part is the sum of `crossed`, and its sums are as large as `sum`.
        let difference = real[2] - imaginary[2];
        let raised = difference + difference.below(0).then(p * f.radix);
        f.expect_reducible(m, "Karatsuba's real part", raised);
        f.expect_row(m, "the reduction of a low half", f.radix, 0.into());
    }
    model
}

/// Whether p + 1 is zero but for its top word.
pub fn has_one_word(layout: Layout) -> bool {
    layout.modulus.two_power() / layout.word_bits + 1 == layout.words
}

/// For such a prime, one row reduces any value below R·p as Montgomery's steps would. The planted
/// fault leaves out the term in the quotient's last word.
pub fn one_row_reduction(layout: Layout, with_last_term: bool) -> Model {
    let (f, mut m) = (Field::of(layout), Model::default());
    let shift = two_to(layout.word_bits * (layout.words - 1));
    let c = (f.p + 1).over(shift);
    let [lowest, last] = [(); 2].map(|()| m.any(0, f.word - 1));
    let (middle, high) = (m.any(0, shift.over(f.word) - 1), m.any(0, f.p - 1));
    let (start, rest) = (lowest + middle * f.word, last + high * f.word);

    let (carry, digit) = m.split(lowest * c * u32::from(with_last_term) + last, f.word);
    let quotient = start + digit * shift;
    // The words above the lowest, which is `digit` and is dropped.
    let result = high + carry + (middle + digit * shift.over(f.word)) * c;
    let row = rest + quotient * c;
    m.claim(
        "the row's lowest word is the digit",
        row.equals(result * f.word + digit),
    );
    m.claim("the row fits", row.below(f.radix * f.word));
    let exact = start + rest * shift + quotient * f.p;
    m.claim("the result is exact", exact.equals(result * f.radix));
    m.claim("the result is below 2p", result.below(f.p * 2));
    m
}

/// `Unreduced::reduced` takes a signed sum below 2^`log_size`·p into [0, 2p). The code allows 28.
pub fn long_sum(layout: Layout, log_size: u32) -> Model {
    let (p, mut m) = (Field::of(layout).p, Model::default());
    let (most, shift) = (p * two_to(log_size) - 1, two_to(layout.modulus.bits() - 32));
    let value = m.any(-most, most);
    let (divisor, above) = ((p + 1).over(shift), m.split(value, shift).0);
    let q = m.split(above - divisor.over(2), divisor).0;
    m.claim(
        "its top fits",
        above.within(divisor - two_to(63), two_to(63) - 1),
    );
    m.claim("it ends below 2p", (value - q * p).within(0, p * 2 - 1));
    m
}
