//! The example with the paper's cost model.

use num_bigint::BigUint;
use pqseal_sqisign_verify::one_dim::signing::Degrees;

use crate::model::{Factor, best_torsion, signing_cost};
use crate::{FORMATS, search, table};

fn prime(index: usize) -> BigUint {
    let p = table::big(Degrees::of(FORMATS[index]).modulus.prime());
    p.into_parts().1
}

#[test]
fn the_best_torsion_costs_as_in_table_1_or_a_little_less() {
    for (index, quoted, least) in [(1, 4137.9, 0.9), (2, 9632.7, 0.9999)] {
        let p = prime(index);
        let torsion = best_torsion(&p).unwrap();
        let ratio = signing_cost(&p, &torsion) / quoted;
        assert!((least..=1.0001).contains(&ratio), "{ratio}");
        assert!(torsion.iter().map(Factor::bits).sum::<f64>() > 327.9);
    }
}

#[test]
fn the_exhaustive_search_finds_p4() {
    let best = search::exhaustive()
        .into_iter()
        .find(|prime| prime.qualifies(4));
    assert_eq!(best.unwrap().name, "2^246*201-1");
}

#[test]
fn the_sieve_finds_p7_among_its_neighbours() {
    let y = 59 * 311 * 317 * 503;
    let found = search::sieve_and_boost(y - 20_000..y + 20_000, 512);
    assert!(found.len() > 1);
    assert_eq!(found[0].name, format!("2^145*3^9*{y}^3-1"));
}
