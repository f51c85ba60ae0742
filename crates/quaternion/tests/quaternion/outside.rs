//! The outside vectors.

use super::*;

/// Every line in a long run, and otherwise every `stride`th.
fn lines(name: &str, stride: usize) -> impl Iterator<Item = (Value, Algebra<L>)> {
    let lines =
        vectors::json_lines(&format!("quaternion/vectors/{name}.jsonl.gz")).unwrap_or_default();
    let lines = lines
        .into_iter()
        .step_by(if long_run() { 1 } else { stride });
    lines.map(|line| (line.clone(), read(&line, program::algebra)))
}

fn read<T>(line: &Value, part: fn(&Field) -> pqseal_lines::Result<T>) -> T {
    part(&Field::parse(line.to_string().as_bytes(), Notation::HEX).unwrap()).unwrap()
}

#[test]
fn outside_elements_agree() {
    for (line, algebra) in lines("element", 1) {
        let (a, b) = (element(&line["a"]), element(&line["b"]));
        assert_eq!(element_json(&(a + b)).unwrap(), line["sum"]);
        assert_eq!(element_json(&algebra.mul(&a, &b)).unwrap(), line["product"]);
        assert_eq!(hex(&algebra.norm(&a)).unwrap(), line["nrd_a"]);
    }
}

#[test]
fn outside_hermite_forms_agree_for_both_moduli() {
    for (mut line, _) in lines("hnf", 1) {
        assert_eq!(solve("hnf", &line).unwrap(), line["hnf"]);
        line.as_object_mut().unwrap().remove("exponent_multiple");
        assert_eq!(solve("hnf", &line).unwrap(), line["hnf"]);
    }
}

#[test]
fn outside_lattices_agree() {
    for (line, algebra) in lines("lattice", 1) {
        let [a, b] =
            ["a", "b"].map(|name| lattice_of(&basis(&line[name]), &big(&line[name]["den"])));
        let results = [
            a.sum(&b),
            a.product(&b, &algebra),
            a.intersection(&b),
            a.conjugate(),
        ];
        for (result, name) in results
            .iter()
            .zip(["sum", "product", "intersection", "conj_a"])
        {
            assert_eq!(lattice_json(result).unwrap(), line[name], "{name}");
        }
        assert_eq!(bool::from(a.contains(&element(&line["x"]))), line["x_in_a"]);
    }
}

/// An ideal whose norm is found from its volume.
fn ideal_of(order: &Order<L>, lattice: &Value) -> Ideal<L> {
    let norm = (exact::determinant(&basis(lattice)) * 4u8 / big(&lattice["den"]).pow(4)).sqrt();
    let rows = basis(lattice).map(|row| row.each_ref().map(bounded));
    Ideal::from_basis_vartime(order, &rows, &number(&lattice["den"]), &bounded(&norm)).unwrap()
}

#[test]
fn outside_ideals_agree() {
    for (line, algebra) in lines("ideal", 3) {
        let order = read(&line, program::order);
        let ideal = Ideal::new(&order, &[element(&line["alpha"])], &number(&line["norm"]));
        let right = ideal.right_order();
        assert_eq!(lattice_json(right.lattice()).unwrap(), line["right_order"]);
        let (other, next) = (
            ideal_of(&order, &line["other"]),
            ideal_of(&right, &line["next"]),
        );
        let results = [
            ideal.clone(),
            ideal.sum(&other),
            ideal.intersection(&other),
            ideal.product(&next),
        ];
        for (result, name) in results
            .iter()
            .zip(["ideal", "sum", "intersection", "product"])
        {
            assert_eq!(
                lattice_json(&result.lattice()).unwrap(),
                line[name],
                "{name}"
            );
        }
        let shortest = element_json(&ideal.reduced_basis()[0]).unwrap();
        assert_eq!(cofactor(&line, &algebra, &shortest), big(&line["min_norm"]));
    }
}

#[test]
fn outside_primes_are_recognised_and_written_as_squares() {
    fn check<const W: usize>(line: &Value, n: &Bounded<L>) {
        let (bound, rng) = (FailureBound::default(), &mut SeededRng::new("bases"));
        let prime = is_probable_prime::<W>(&n.to_int_wrapping(), n.bits(), bound, rng);
        assert_eq!(bool::from(prime), line["is_prime"]);
        let found = hex(&cornacchia::<L, W>(
            line["q"].as_u64().unwrap() as u16,
            n,
            bound,
        ));
        assert!(line["is_prime"] == false || found.unwrap_or_default() == line["xy"]);
    }
    for (line, _) in lines("cornacchia", 1) {
        match number(&line["n"]) {
            n if n.bits() <= 300 => check::<SHORT>(&line, &n),
            n if long_run() => check::<{ width(812) }>(&line, &n),
            _ => {}
        }
    }
}

#[test]
fn outside_ideals_get_generators_unless_imprimitive() {
    for (line, algebra) in lines("generator", 3) {
        let found = solve("generator", &line);
        assert_eq!(found.is_err(), line["kind"] == "imprimitive");
        let coprime =
            |alpha| cofactor(&line, &algebra, &alpha).gcd(&big(&line["norm"])) == 1.into();
        assert!(found.map_or_else(|error| error.contains("not primitive"), coprime));
    }
}

#[test]
fn outside_ideals_get_prime_norms() {
    for (line, algebra) in lines("equivalent", 3) {
        let norm = cofactor(&line, &algebra, &solve("equivalent", &line).unwrap());
        assert!(exact::is_probable_prime(&norm) && norm < big(&line["bound"]));
    }
}

#[test]
fn outside_targets_are_represented_unless_too_small() {
    for (line, algebra) in lines("represent", 17) {
        let (found, q) = (
            solve("represent", &line).ok(),
            line["q"].as_u64().unwrap() as u16,
        );
        assert_eq!(found.is_none(), line["kind"] == "too_small", "{line}");
        let right =
            |found| exact::represents(&row(&found), &convert(&algebra.p()), q, &big(&line["m"]));
        assert!(found.is_none_or(right));
    }
}

#[test]
fn outside_ideals_split_their_power_of_two() {
    for (line, algebra) in lines("qlapoti", 11) {
        let found = solve("qlapoti", &line).unwrap_or_else(|error| panic!("{error}: {line}"));
        let (betas, e) = (
            from_fn(|k| over(&found[k], &2.into())),
            line["e"].as_u64().unwrap() as u32,
        );
        let (ideal, norm) = (basis(&line["ideal"]), big(&line["norm"]));
        assert!(exact::splits_power(
            &betas,
            &ideal,
            &norm,
            &convert(&algebra.p()),
            e
        ));
    }
}
