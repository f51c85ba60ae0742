//! The committed tables say what is true, and are what the generator writes.

use num_bigint::{BigInt, Sign};
use pqseal_isogeny::extension::{Extension, Frobenius, frobenius_action_vartime, product_of};
use pqseal_isogeny::{Fp2, Uint};
use pqseal_sqisign_sign::one_dim::{Table, unhex};
use pqseal_sqisign_verify::one_dim::signing::Degrees;
use pqseal_testkit::long_run;

use crate::table::{big, generate};
use crate::{FORMATS, choice, field_of};

fn assert_action(found: Option<[Uint; 2]>, listed: [&str; 2], order: &[u32]) {
    let listed = listed.map(|text| BigInt::from_bytes_le(Sign::Plus, &unhex(text)));
    let listed = listed.map(|x| x % big(&product_of(order)));
    assert_eq!(found.unwrap().each_ref().map(big), listed, "{order:?}");
}

#[test]
fn each_generator_has_its_field_its_order_and_its_action() {
    // The large fields of the others take long, and no signature comes from a wrong table.
    for format in &FORMATS[..if long_run() { FORMATS.len() } else { 2 }] {
        let (degrees, field) = (Degrees::of(format), field_of(format));
        let table = Table::of(degrees.modulus).unwrap();
        for (index, group) in table.groups.iter().enumerate() {
            let frobenius = Frobenius::new_vartime(&group.extension(field)).unwrap();
            let (x, order) = (group.generator(field).unwrap(), table.order_of(index));
            let action = frobenius_action_vartime(&frobenius, &x, &order);
            assert_action(action, table.odd_action, &order);
        }

        let rational = Extension::new(1, false, Fp2::one(field));
        let x = rational.element(vec![
            Fp2::decode_vartime(field, &unhex(table.even_x)).unwrap(),
        ]);
        let twos = vec![2; degrees.modulus.two_power() as usize];
        let order = [twos, vec![3; degrees.threes as usize]].concat();
        let frobenius = Frobenius::new_vartime(&rational).unwrap();
        let action = frobenius_action_vartime(&frobenius, &x, &order);
        assert_action(action, table.even_action, &order);
    }
}

#[test]
fn t_is_the_choice_of_the_generator() {
    for format in FORMATS {
        let degrees = Degrees::of(format);
        let table = Table::of(degrees.modulus).unwrap();
        let chosen = choice::choose(&degrees, &big(degrees.modulus.prime())).unwrap();
        let chosen = chosen
            .iter()
            .map(|(ell, side)| (*ell, side.degree as usize));
        let listed = table.factors.iter();
        assert!(chosen.eq(listed.map(|&(ell, group)| (ell, table.groups[group].degree))));
    }
}

#[test]
fn the_generator_writes_the_committed_files() {
    let files = [
        include_str!("../../src/one_dim/tables/p1973.rs"),
        include_str!("../../src/one_dim/tables/p7.rs"),
        include_str!("../../src/one_dim/tables/p4.rs"),
        include_str!("../../src/one_dim/tables/p248.rs"),
    ];
    let which = if long_run() { 0..FORMATS.len() } else { 1..2 };
    for index in which {
        assert!(generate(&Degrees::of(FORMATS[index])).unwrap() == files[index]);
    }
}
