//! The target `lattice`: no panic, and no true flag on a wrong answer.

use std::array::from_fn;

use num_bigint::Sign;
use pqseal_ct_lattice4::{GaussianPlan, Method, Plan, Reduction};
use pqseal_testkit::lattice::{self as exact, Basis, BigInt, convert, convert_rows};

use crate::table::{Table, take, take_array};

const P_BITS: u32 = 66;
const NORM_BITS: u32 = 80;
const ENTRY_BITS: u32 = 36;
pub const L: usize = pqseal_quaternion::limbs(251, 300);

/// A length and a sign, then that many bytes: at most `most`.
pub fn integer(input: &mut &[u8], most: u8) -> BigInt {
    let [head] = take_array(input);
    let sign = if head < 0xe0 { Sign::Plus } else { Sign::Minus };
    BigInt::from_bytes_le(sign, take(input, usize::from(head % (most + 1))))
}

/// What [`integer`] reads as these values, none of which is negative.
pub fn encode(values: &[BigInt]) -> Vec<u8> {
    let bytes = values.iter().map(|value| value.to_bytes_le().1);
    bytes
        .flat_map(|bytes| [vec![bytes.len() as u8], bytes].concat())
        .collect()
}

/// Low counts and a missing finish give the certificate something to refuse.
fn vary<Input: Copy>(plan: Plan<Input>, input: &mut &[u8]) -> Plan<Input> {
    let [kind, counts] = take_array(input).map(u32::from);
    let uniform = Method::Uniform {
        tours: counts / 16,
        steps: counts % 16,
    };
    let plan =
        plan.with_method([Method::Windowed, Method::Proven, uniform, uniform][kind as usize % 4]);
    if kind & 4 == 0 {
        plan
    } else {
        plan.without_finish()
    }
}

fn judge(result: &Reduction<L>, (basis, p, scale): (&Basis, &BigInt, &BigInt), entry_bits: u32) {
    if !bool::from(result.spans_input()) {
        return assert!(!bool::from(result.is_certified()));
    }
    let limit = BigInt::from(1) << entry_bits;
    assert!(
        *p > BigInt::ZERO
            && basis
                .as_flattened()
                .iter()
                .all(|x| (-&limit..limit.clone()).contains(x))
    );
    let new = convert_rows(result.basis());
    let (gram, scaled): (_, Basis) = (exact::gram(&new, p), convert_rows(result.gram()));
    assert!(exact::same_lattice(basis, &new));
    assert_eq!(
        exact::product(&convert_rows(result.transform()), basis),
        new
    );
    assert_eq!(scaled.map(|row| row.map(|x| x * scale)), gram);
    assert_eq!(
        bool::from(result.is_certified()),
        exact::is_minkowski(&gram)
    );
}

/// A module over Z\[i\] with a p that suits it, and then one fault, which may be 0.
fn ideal(mut input: &[u8]) {
    let input = &mut input;
    let plan = vary(Plan::ideal(P_BITS, NORM_BITS), input);
    let [mut a, mut x, mut y] = from_fn(|_| integer(input, 8) + 1u8);
    let least: BigInt = (BigInt::from(1) << (P_BITS - 1)) + &a;
    if a == BigInt::ZERO {
        return;
    }
    let p = &least - (&least + &x * &x + &y * &y) % &a;
    let ([place], fault) = (take_array(input), integer(input, 11));
    while !input.is_empty() && a.bits() < NORM_BITS.into() {
        let [u, v] = [&x, &y].map(|h| h + integer(input, 2) * &a);
        (a, x, y) = ((&u * &u + &v * &v + &p) / &a, u, -v);
    }
    let (x, y, mut values) = (x % &a, y % &a, [const { BigInt::ZERO }; 18]);
    let entries = [
        (0, a.clone()),
        (5, a.clone()),
        (16, a),
        (17, p),
        (10, 1.into()),
        (15, 1.into()),
    ];
    for (n, value) in entries
        .into_iter()
        .chain([(12, -&y), (13, x.clone()), (8, x), (9, y)])
    {
        values[n] = value;
    }
    values[usize::from(place) % 18] += fault;
    let (basis, [.., scale, p]) = (from_fn(|k| from_fn(|j| values[4 * k + j].clone())), &values);
    let rows = convert_rows(&basis);
    judge(
        &plan.reduce(&rows, &convert(p), &convert(scale)),
        (&basis, p, scale),
        NORM_BITS + 1,
    );
    let shortcut = GaussianPlan::new(P_BITS, NORM_BITS).reduce(&rows, &convert(p));
    judge(
        &shortcut,
        (&basis, p, &(&basis[0][0] * &basis[2][2])),
        NORM_BITS + 1,
    );
}

fn any_basis(mut input: &[u8]) {
    let input = &mut input;
    let (plan, p) = (vary(Plan::basis(20, ENTRY_BITS), input), integer(input, 3));
    let basis: Basis = from_fn(|_| from_fn(|_| integer(input, 5)));
    judge(
        &plan.reduce(&convert_rows(&basis), &convert(&p)),
        (&basis, &p, &1.into()),
        ENTRY_BITS,
    );
}

fn any_gram(mut input: &[u8]) {
    let input = &mut input;
    let plan = vary(Plan::gram(ENTRY_BITS), input);
    let entries: [BigInt; 10] = from_fn(|_| integer(input, 5));
    let gram: Basis =
        from_fn(|k| from_fn(|j| entries[k.max(j) * (k.max(j) + 1) / 2 + k.min(j)].clone()));
    let result = plan.reduce::<L>(&convert_rows(&gram));
    if result.is_certified().into() {
        let u: Basis = convert_rows(result.transform());
        let new = exact::product(
            &exact::product(&u, &gram),
            &from_fn(|k| from_fn(|j| u[j][k].clone())),
        );
        assert!(exact::determinant(&u).bits() == 1 && exact::is_minkowski(&new));
        assert!(exact::determinant(&gram) > BigInt::ZERO && new == convert_rows(result.gram()));
    }
}

pub fn add(table: &mut Table) {
    // Each seed starts with the two bytes of `vary`.
    let seeds = |values: &'static [u32]| {
        let values = encode(&values.iter().map(|&x| x.into()).collect::<Vec<_>>());
        move || {
            [[0, 0], [1, 0], [2, 0x34], [6, 0xff]]
                .map(|head| [&head[..], &values].concat())
                .into()
        }
    };
    // The counts, a form, no fault, and four steps.
    let steps = |head: u8| {
        [
            &[head, 0x34, 4, 9, 8, 7, 6, 3, 1, 2, 3, 3, 4, 5, 6, 0, 0][..],
            &[1, 77].repeat(8),
        ]
        .concat()
    };
    table.case("lattice", move || [0, 1, 2].map(steps).into(), ideal);
    let basis = &[
        103, 90001, 0, 0, 0, 0, 90001, 0, 0, 7411, 902, 1, 0, 19112, 7411, 0, 1,
    ];
    table.case("lattice", seeds(basis), any_basis);
    table.case(
        "lattice",
        seeds(&[900, 899, 901, 20, 21, 70, 5, 6, 7, 80]),
        any_gram,
    );
}
