//! The program `solve`. The tests of `reduce` cover the notation that the two share.

use super::*;

#[test]
fn the_manual_shows_the_real_replies() {
    let manual = include_str!("../../../../docs/quaternion.md");
    let input = (manual.split("echo '").skip(1)).filter_map(|rest| rest.split('\'').next());
    let (output, all_answered) = run("represent", &input.collect::<Vec<_>>().join("\n"));
    assert!(!all_answered && output.lines().count() == 2);
    assert!(
        output.lines().all(|reply| manual.contains(reply)),
        "{output}"
    );
}

#[test]
fn bare_digits_keep_their_value_or_are_refused() {
    let line = |m: &str| format!(r#"{{"id": 1, "gens": [], "exponent_multiple": {m}}}"#);
    let first_row = |options, m| run(options, &line(m)).0.split(']').next().map(String::from);
    let expected = |row: &str| Some(format!(r#"{{"id":1,"answer":[[{row}"#));
    assert_eq!(first_row("hnf", "10"), expected("10,0,0,0"));
    assert_eq!(first_row("hnf", "\"0x10\""), expected("16,0,0,0"));
    assert_eq!(
        first_row("hnf --radix 16", "10"),
        expected(r#""a","0","0","0""#)
    );
    assert_eq!(
        first_row("hnf --radix 16", "\"10\""),
        expected(r#""10","0","0","0""#)
    );
    let (output, answered) = run("hnf", &line("\"10\""));
    assert!(
        !answered
            && output
                .starts_with(r#"{"id":1,"answer":null,"error":"exponent_multiple is a string"#)
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let basis = [[26, 0, 0, 0], [0, 26, 0, 0], [0, 1, 1, 0], [25, 0, 0, 1]];
    let good = json!({
        "p": 103, "ideal": {"den": 2, "basis": basis}, "norm": 13,
        "bound": 1 << 20, "e": 5, "q": 1, "m": 1 << 30, "gens": basis, "det_multiple": 676,
    });
    let wide = |bits: usize| json!(format!("1{}", "0".repeat(bits / 4)));
    for (routine, place, value, message) in [
        ("generator", "/norm", json!(1), "wrongly scaled: "),
        (
            "generator",
            "/ideal/basis/3",
            json!([0, 0, 0, 0]),
            "singular: ",
        ),
        ("generator", "/ideal/basis/3/3", json!(2), "not an ideal: "),
        (
            "generator",
            "/ideal/den",
            json!(null),
            "ideal.den is missing",
        ),
        ("generator", "/p", json!(51), "p is not prime"),
        (
            "generator",
            "/norm",
            wide(5600),
            "norm has more than 5600 bits",
        ),
        (
            "equivalent",
            "/bound",
            json!(-(1 << 20)),
            "bound must be positive",
        ),
        (
            "equivalent",
            "/bound",
            json!(65535),
            "bound must be at least 2^16",
        ),
        ("represent", "/m", json!(3), "no answer within the effort: "),
        ("represent", "/m", wide(1388), "m has more than 1388 bits"),
        (
            "hnf",
            "/det_multiple",
            json!(0),
            "det_multiple must be positive",
        ),
        (
            "hnf",
            "/gens",
            json!(vec![[0; 4]; 1001]),
            "gens may have 1000 rows",
        ),
    ] {
        assert!(solve(routine, &good).is_ok(), "{routine}");
        let mut line = good.clone();
        *line.pointer_mut(place).unwrap() = value;
        let error = solve(routine, &line).unwrap_err();
        assert!(error.contains(message), "{place}: {error}");
    }
    assert!(
        solve("qlapoti", &good)
            .unwrap_err()
            .starts_with("p needs 200 bits")
    );
}
