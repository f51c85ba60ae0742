//! A model of the carries within one row of a product, a word at a time.

use super::model::{Model, Term, two_to};

/// The longest row in `adx.rs`.
pub const LONGEST_ADX_ROW: usize = 8;

/// `mul_add` and `umaal`: a product and `addends` more words fit two words.
pub fn multiply_add(word_bits: u32, addends: usize) -> Model {
    let (mut m, most) = (Model::default(), two_to(word_bits) - 1);
    let factors = [(); 2].map(|()| (m.any(0, most), most));
    let product = m.product(factors);
    let sum = (0..addends).fold(product, |sum, _| sum + m.any(0, most));
    m.claim("the sum fits", sum.below(two_to(2 * word_bits)));
    m
}

/// `add_row`: the chains of `adcx` and `adox` give the exact sum whenever that fits, though the last
/// carry of each is dropped. `mul_row` is the case of a sum of zeros, where `adox` only moves a word.
/// The planted fault leaves out the closing `adc`.
pub fn adx_row(len: usize, with_closing_adc: bool) -> Model {
    let (mut m, word) = (Model::default(), two_to(64));
    let value =
        |words: &[Term]| (words.iter().rev()).fold(Term::from(0), |high, &low| high * word + low);
    let mut words = |count| Vec::from_iter((0..count).map(|_| m.any(0, word - 1)));
    let (mut sum, lows, highs) = (words(len + 1), words(len), words(len));
    let exact = value(&sum) + value(&lows) + value(&highs) * word;

    let (mut carry, mut overflow) = (Term::from(0), Term::from(0));
    for i in 0..len {
        (carry, sum[i]) = m.split(sum[i] + lows[i] + carry, word);
        (overflow, sum[i + 1]) = m.split(sum[i + 1] + highs[i] + overflow, word);
        m.claim(
            "a carry is one bit",
            carry.within(0, 1).and(overflow.within(0, 1)),
        );
    }
    if with_closing_adc {
        sum[len] = m.split(sum[len] + carry, word).1;
    }
    let fits = exact.below(two_to(64 * (len as u32 + 1)));
    m.claim("the row is exact", fits.implies(value(&sum).equals(exact)));
    m
}
