//! The torsion T of each prime: the costs of Table 1, and the fields of Tables 3 and 4.

use num_bigint::BigUint;
use pqseal_testkit::lattice::is_probable_prime;

use super::model::{Factor, Formulas, best_torsion, primes_below, signing_cost};
use crate::run::{Result, Run, row};

const P1973: &str = "2^75*3^36*23^2*59^2*101^2*109^2*197^2*491^2*743^2*1913^2-1";
const P7: &str = "2^145*3^9*59^3*311^3*317^3*503^3-1";
const P4: &str = "2^246*3*67-1";
const P248: &str = "2^248*5-1";

/// Each k, with the product of the prime powers that the paper lists for it.
type Listing = &'static [(u32, &'static str)];

#[rustfmt::skip]
const TABLE_3: Listing = &[
    (1, "3^7*53^2*59^3*61*79*283*311^3*317^3*349*503^2*859*997"), (3, "13*109*223*331"), (4, "17"),
    (5, "11*31*71*241*271"), (6, "157"), (7, "7^2*29*43*239"), (8, "113"), (9, "19^2"),
    (10, "5^4*41"), (11, "23*67"), (12, "193"), (13, "131"), (15, "181"), (18, "37*73"), (23, "47"),
];
#[rustfmt::skip]
const TABLE_4: Listing = &[
    (1, "67*73*757"), (2, "317*2293"), (3, "37*127*1069"), (4, "593"), (5, "11*31*71*661"),
    (6, "13"), (7, "43"), (8, "17*113"), (9, "3^3*19*181*577"), (10, "5^2*61*641"), (11, "23*89"),
    (14, "29*197"), (18, "397"), (19, "229"), (20, "41"), (21, "7^2"), (23, "47"), (25, "151"),
    (26, "53"), (27, "109*163*271"), (29, "59"), (30, "241"), (35, "211"), (37, "149"),
    (39, "79*157"), (41, "83"), (48, "97"), (50, "101"), (51, "103"), (53, "107"),
];

/// Each prime with its listing, if it has one, and the largest ℓ, largest k and cost of Table 1.
const TABLE_1: [(&str, &str, Option<Listing>, [&str; 3]); 3] = [
    ("p1973", P1973, None, ["1973", "1", "8371.7"]),
    ("p7", P7, Some(TABLE_3), ["997", "23", "4137.9"]),
    ("p4", P4, Some(TABLE_4), ["2293", "53", "9632.7"]),
];

/// The bases and exponents of a product such as 2^246*3*67.
fn powers(product: &str) -> Option<Vec<(BigUint, u32)>> {
    let power = |text: &str| {
        let (base, exponent) = text.split_once('^').unwrap_or((text, "1"));
        Some((base.trim().parse().ok()?, exponent.trim().parse().ok()?))
    };
    product.split('*').map(power).collect()
}

fn parse_prime(text: &str) -> Result<BigUint> {
    let product = text.rsplit_once('-').filter(|(_, one)| one.trim() == "1");
    let powers = product.and_then(|(product, _)| powers(product));
    let powers = powers.ok_or("expected a product of powers less one, such as 2^246*3*67-1")?;
    // A lower bound on the length, so that no huge power is computed.
    let bits = |(base, e): &(BigUint, u32)| base.bits().saturating_sub(1) * u64::from(*e);
    let short = powers.iter().map(bits).sum::<u64>() <= 1024;
    let product = short.then(|| powers.iter().map(|(base, e)| base.pow(*e)).product());
    let product = product.filter(|n: &BigUint| (32..=1024).contains(&n.bits()));
    let p = product.ok_or("p must have 32 to 1024 bits")? - 1u32;
    if !is_probable_prime(&p.clone().into()) {
        return Err(format!("{text} is not prime").into());
    }
    Ok(p)
}

/// The factors of a product, each with the k that we compute for it.
fn factors(p: &BigUint, product: &str) -> Result<Vec<Factor>> {
    let factor = |(ell, e): (BigUint, u32)| Factor::new(p, ell.try_into().ok()?, e);
    let factors = powers(product).and_then(|powers| powers.into_iter().map(factor).collect());
    Ok(factors.ok_or_else(|| format!("no field has the torsion {product}"))?)
}

/// Without a listing it is round 1's T: the odd part of p² − 1 with no prime above 1973.
fn papers_torsion(p: &BigUint, listing: Option<Listing>) -> Result<Vec<Factor>> {
    let Some(listing) = listing else {
        let rational = |ell| {
            Factor::powers(p, ell)
                .take_while(|power| power.k == 1)
                .last()
        };
        return Ok(primes_below(1974).skip(1).filter_map(rational).collect());
    };
    let products: Vec<_> = listing.iter().map(|(_, product)| *product).collect();
    factors(p, &products.join("*"))
}

fn cheapest_torsion(p: &BigUint) -> Result<Vec<Factor>> {
    Ok(best_torsion(p).ok_or("the extensions have too little smooth torsion")?)
}

/// The largest ℓ, the largest k and the cost.
fn summary(p: &BigUint, torsion: &[Factor]) -> [String; 3] {
    let largest = |part: fn(&Factor) -> u32| torsion.iter().map(part).fold(0, u32::max);
    [
        largest(|factor| factor.ell).to_string(),
        largest(|factor| factor.k).to_string(),
        format!("{:.1}", signing_cost(p, torsion, Formulas::Velu)),
    ]
}

fn written(torsion: impl IntoIterator<Item = Factor>) -> String {
    let power = |Factor { ell, e, .. }| match e {
        1 => ell.to_string(),
        _ => format!("{ell}^{e}"),
    };
    Vec::from_iter(torsion.into_iter().map(power)).join("*")
}

pub fn costs(run: &Run) -> Result {
    let mut rows = Vec::new();
    for (name, p, listing, quoted) in TABLE_1 {
        let p = parse_prime(p)?;
        let ours = summary(&p, &papers_torsion(&p, listing)?);
        if ours != quoted {
            return Err(format!("{name} gives {ours:?}, and Table 1 has {quoted:?}").into());
        }
        let pairs = quoted.into_iter().zip(ours);
        let cells = pairs.flat_map(|(paper, ours)| row![paper, ours]);
        rows.push(row![name].into_iter().chain(cells).collect());
    }
    let head = [
        "prime",
        "largest ℓ: paper",
        "ours",
        "largest k: paper",
        "ours",
        "cost: paper",
        "ours",
    ];
    run.table(&head, rows)?;

    let p = parse_prime(P1973)?;
    let adjusted = signing_cost(&p, &papers_torsion(&p, None)?, Formulas::SquareRoot);
    run.say(format_args!(
        "The adjusted cost of p1973 is 1956.5 in the paper. With √ℓ·log ℓ for ℓ, ours is {adjusted:.1}."
    ))?;

    run.say("With the cheapest T of at least 2000·p^(5/4):")?;
    let mut rows = Vec::new();
    for (name, p) in [("p1973", P1973), ("p7", P7), ("p4", P4), ("p248", P248)] {
        let p = parse_prime(p)?;
        let [ell, k, cost] = summary(&p, &cheapest_torsion(&p)?);
        rows.push(row![name, ell, k, cost]);
    }
    run.table(&["prime", "largest ℓ", "largest k", "cost"], rows)
}

pub fn fields(run: &Run) -> Result {
    for (name, p, listing) in [("p7", P7, TABLE_3), ("p4", P4, TABLE_4)] {
        let p = parse_prime(p)?;
        let (cheapest, mut rows) = (cheapest_torsion(&p)?, Vec::new());
        let torsion = papers_torsion(&p, Some(listing))?;
        let mut degrees: Vec<_> = cheapest
            .iter()
            .chain(&torsion)
            .map(|factor| factor.k)
            .collect();
        degrees.sort_unstable();
        degrees.dedup();
        for k in degrees {
            let at_k = |all: &[Factor]| written(all.iter().copied().filter(|factor| factor.k == k));
            let paper = listing
                .iter()
                .find(|row| row.0 == k)
                .map_or("", |row| row.1);
            if paper != at_k(&torsion) {
                return Err(format!("for {name} and k = {k}, the paper has \"{paper}\"").into());
            }
            rows.push(row![k, paper, at_k(&torsion), at_k(&cheapest)]);
        }
        run.table(
            &[&format!("{name}: k"), "paper", "ours", "the cheapest T"],
            rows,
        )?;
    }
    Ok(())
}

pub fn judge(run: &Run, text: &str) -> Result {
    let p = parse_prime(text)?;
    let torsion = cheapest_torsion(&p)?;
    let rows = torsion
        .iter()
        .map(|&factor| row![written([factor]), factor.k]);
    run.table(&["factor of T", "k"], rows.collect())?;
    let bits: f64 = torsion.iter().map(Factor::bits).sum();
    let [.., cost] = summary(&p, &torsion);
    run.say(format_args!(
        "T has {bits:.1} bits, and signing costs {cost}."
    ))
}

#[test]
fn the_cheapest_torsion_is_the_papers_on_p4_and_cheaper_on_p7() {
    let [p7, p4] = [P7, P4].map(|p| parse_prime(p).unwrap());
    let mut papers = papers_torsion(&p4, Some(TABLE_4)).unwrap();
    papers.sort_by_key(|factor| factor.ell);
    assert_eq!(cheapest_torsion(&p4).unwrap(), papers);
    let cheapest = cheapest_torsion(&p7).unwrap();
    assert!(signing_cost(&p7, &cheapest, Formulas::Velu) < 4137.9);
    assert!(cheapest.iter().map(Factor::bits).sum::<f64>() > 327.9);
}

#[test]
fn a_bad_prime_is_refused_with_its_cause() {
    for (text, cause) in [
        ("2^246*3*67", "expected a product"),
        ("2^246*-1", "expected a product"),
        ("0-1", "32 to 1024 bits"),
        ("7^4000000000-1", "32 to 1024 bits"),
        ("2^246*3-1", "is not prime"),
    ] {
        let error = parse_prime(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(parse_prime(" 2^246 * 3 * 67 - 1").is_ok());
}
