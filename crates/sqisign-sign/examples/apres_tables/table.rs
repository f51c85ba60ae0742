//! Finds a field, a generator and the action of Frobenius for each group, and writes them as Rust.

use std::fmt::Write;

use num_bigint::BigInt;
use num_integer::Integer;
use pqseal_cpu::Portable;
use pqseal_isogeny::extension::{Element, Extension, Frobenius, find_generator_vartime};
use pqseal_isogeny::{Fp2, Uint};
use pqseal_sqisign_verify::one_dim::signing::{Base, Degrees};

use super::choice::{Side, choose};

pub fn big(value: &Uint) -> BigInt {
    let mut bytes = [0; 88];
    value.write_le_bytes(&mut bytes);
    BigInt::from_bytes_le(num_bigint::Sign::Plus, &bytes)
}

/// A string literal, with 32 bytes to a line.
fn literal(bytes: &[u8], indent: usize) -> String {
    let lines: Vec<_> = bytes.chunks(32).map(hex::encode).collect();
    let separator = format!("\\\n{:indent$}", "");
    format!("\"{separator}{}\"", lines.join(&separator))
}

fn action_literal(action: &[BigInt; 2]) -> String {
    let [a, b] = action.each_ref().map(|x| literal(&x.to_bytes_le().1, 8));
    format!("[{a}, {b}]")
}

fn element_literal(coefficients: &[Fp2<Base>], indent: usize) -> String {
    let mut bytes = vec![0; 64 * coefficients.len()];
    (coefficients.iter().zip(bytes.chunks_mut(64))).for_each(|(x, out)| x.encode(out));
    literal(&bytes, indent)
}

/// A generator of a group, with what describes its field.
struct Found {
    trinomial: bool,
    constant: u32,
    x: Element<Base>,
    action: [BigInt; 2],
    order: BigInt,
}

fn find(field: Base, p: &BigInt, side: Side, primes: &[u32]) -> Option<Found> {
    // A binomial is a little cheaper, but most degrees have none.
    let moduli = (0..8)
        .map(|n| (false, n))
        .chain((0..4096).map(|n| (true, n)));
    let (trinomial, constant, frobenius) = moduli.into_iter().find_map(|(trinomial, n)| {
        let ring = Extension::new(side.degree as usize, trinomial, Fp2::small(field, n, 1));
        Some((trinomial, n, Frobenius::new_vartime(&ring)?))
    })?;
    let order: BigInt = primes.iter().copied().map(BigInt::from).product();
    let cofactor = (side.exponent(p) / &order).to_bytes_le().1;
    let (x, action) = find_generator_vartime(&frobenius, side.twist, &cofactor, primes)?;
    Some(Found {
        trinomial,
        constant,
        x,
        action: action.each_ref().map(big),
        order,
    })
}

/// x(P) for the rational torsion, and its action. (i + j)/2 has a denominator, so the action must be
/// known on a half of P, which lies in Fp^4.
fn even_torsion(field: Base, p: &BigInt, degrees: &Degrees) -> Option<(Fp2<Base>, [BigInt; 2])> {
    let twos = vec![2; degrees.modulus.two_power() as usize + 1];
    let primes = [twos, vec![3; degrees.threes as usize]].concat();
    let side = Side {
        degree: 2,
        twist: false,
    };
    let Found { x, action, .. } = find(field, p, side, &primes)?;
    // x(2R) = (x² − 1)²/(4·(x³ + x)) = (x − 1/x)²/(4·(x + 1/x)).
    let inverse = x.invert_vartime();
    let (difference, sum) = (x.clone() - &inverse, x + &inverse);
    let quadruple = &(&difference * &difference) * &sum.invert_vartime();
    let quarter = Fp2::small(field, 4, 0).invert_vartime();
    Some((quadruple.coefficients()[0] * quarter, action))
}

/// The source file of the table for this prime.
pub fn generate(degrees: &Degrees) -> Result<String, &'static str> {
    let field = Base::new(degrees.modulus, Portable).filter(|_| degrees.modulus.bits() > 192);
    let field = field.ok_or("the prime must have from 193 to 254 bits")?;
    if 4 * degrees.blocks * degrees.steps < 15 * degrees.modulus.bits() + 100 {
        return Err("the blocks must add up to at least 15/4·log p + 25 steps");
    }
    let p = big(degrees.modulus.prime());
    let factors = choose(degrees, &p).ok_or("the extensions have too little smooth torsion")?;
    let (mut sides, mut listed) = (Vec::new(), Vec::new());
    for (ell, side) in &factors {
        if !sides.contains(side) {
            sides.push(*side);
        }
        let index = sides.iter().take_while(|other| *other != side).count();
        listed.push(format!("({ell}, {index}),"));
    }
    let lines: Vec<_> = listed.chunks(8).map(|line| line.join(" ")).collect();

    let (mut groups, mut action, mut order) = (String::new(), [BigInt::ZERO; 2], BigInt::from(1));
    for side in sides {
        let members = factors.iter().filter(|(_, other)| *other == side);
        let primes: Vec<_> = members.map(|(ell, _)| *ell).collect();
        let found = find(field, &p, side, &primes).ok_or("a group has no generator")?;
        let unit = &order * order.extended_gcd(&found.order).x;
        order *= found.order;
        for (whole, part) in action.iter_mut().zip(found.action) {
            *whole = (&*whole + (part - &*whole) * &unit).mod_floor(&order);
        }
        let (degree, x) = (side.degree, element_literal(found.x.coefficients(), 12));
        let (trinomial, constant) = (found.trinomial, found.constant);
        let fields = format!("degree: {degree}, trinomial: {trinomial}, constant: {constant}");
        writeln!(groups, "        Group {{ {fields}, x: {x} }},").or(Err("out of memory"))?;
    }
    let (x, even_action) = even_torsion(field, &p, degrees).ok_or("2^f has no generator")?;
    Ok(format!(
        "//! Written by the example `apres_tables`. T has {} bits.

use super::{{Group, Table}};

pub static TABLE: Table = Table {{
    even_x: {},
    even_action: {},
    factors: &[
        {}
    ],
    odd_action: {},
    groups: &[
{groups}    ],
}};
",
        order.bits(),
        element_literal(&[x], 8),
        action_literal(&even_action),
        lines.join("\n        "),
        action_literal(&action),
    ))
}
