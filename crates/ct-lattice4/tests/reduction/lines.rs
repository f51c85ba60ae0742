//! The program `reduce`, and the notation that it shares with `solve`.

use clap::Parser;
use pqseal_lines::Program;

use super::program::Reduce;
use super::*;

const LINE: &str = r#"{"p": 103, "basis": [[26,0,0,0], [0,26,0,0], [0,1,1,0], [25,0,0,1]]}"#;

fn parse(options: &str) -> Result<Reduce, clap::Error> {
    Reduce::try_parse_from(["reduce"].into_iter().chain(options.split_whitespace()))
}

fn run(options: &str, input: impl AsRef<[u8]>) -> String {
    let (program, mut output) = (parse(options).unwrap(), Vec::new());
    let all_answered = program.serve(input.as_ref(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(all_answered, !output.contains("error"));
    output
}

#[track_caller]
fn assert_refused(options: &str, input: &str, message: &str) {
    let output = run(options, input);
    assert!(
        output.starts_with(r#"{"error":""#) && output.contains(message),
        "{output}"
    );
}

/// The line of a lattice, with each integer written by `write`.
fn line(p: &BigInt, basis: &Basis, write: fn(&BigInt) -> String) -> String {
    let rows = basis
        .each_ref()
        .map(|row| pqseal_lines::list(row.iter().map(write)));
    format!(
        r#"{{"p": {}, "basis": {}}}"#,
        write(p),
        pqseal_lines::list(rows)
    )
}

#[test]
fn the_manual_shows_the_real_reply() {
    let manual = include_str!("../../../../docs/lattice.md");
    assert!(manual.contains(LINE) && manual.contains(&run("", LINE)));
    assert!(manual.contains(run("", LINE.replace("103", "107")).trim_end()));
}

#[test]
fn every_notation_gives_the_same_lattice() {
    let p = LEVELS[0].p();
    let mut basis = Ideals::new(&p, 260, "notation").left();
    basis[2][0] = &basis[2][0] - &basis[0][0];
    let reply = run("--radix 10", line(&p, &basis, |x| format!("\"{x}\"")));
    let reduced: Basis = rows(&serde_json::from_str::<Value>(&reply).unwrap()["basis"]);
    assert!(same_lattice(&basis, &reduced) && is_minkowski(&gram(&reduced, &p)));
    for write in [
        |x: &BigInt| x.to_string(),
        |x: &BigInt| format!("\"{x:#x}\""),
    ] {
        assert_eq!(run("--radix 10", line(&p, &basis, write)), reply);
        assert_eq!(
            run("", line(&p, &basis, write)),
            reply.replace('"', "").replace("basis", "\"basis\"")
        );
    }
    let hex = run("--radix 16", line(&p, &basis, |x| format!("\"{x:x}\"")));
    assert!(hex.contains(&format!("[\"{:x}\",", reduced[0][0])));
}

#[test]
fn no_number_is_guessed() {
    let with = |entry: &str| LINE.replace("25", entry);
    for bare in ["\"25\"", "\"19\"", "\"-1\"", "\"1e1\""] {
        assert_refused(
            "",
            &with(bare),
            "basis[3][0] is a string that does not say its radix",
        );
    }
    for odd in [
        "25.0", "2e1", "true", "[25]", "\"\"", "\"0x\"", "\"+25\"", "\"2_5\"", "\"0x-1\"",
        "\"aé\"", "\"1a\"",
    ] {
        assert_refused("--radix 10", &with(odd), "basis[3][0] must be an integer");
    }
    // A JSON number is decimal in any radix.
    assert_eq!(run("--radix 16", with("\"19\"")), run("--radix 16", LINE));
}

#[test]
fn files_from_windows_give_the_same_replies() {
    let text = format!("\u{feff}{LINE}\r\n\r\n{LINE}");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        [run("", text), run("", utf16)],
        from_fn(|_| run("", LINE).repeat(2))
    );
}

#[test]
fn a_refusal_names_its_cause() {
    let with_norm = |norm: u8| LINE.replace('}', &format!(r#", "norm": {norm}}}"#));
    assert_eq!(run("", with_norm(13)), run("", LINE));
    assert_refused("", &with_norm(26), "wrongly scaled: ");
    assert_refused("", &LINE.replace("25,0,0,1", "0,2,2,0"), "singular: ");
    assert_refused("", &LINE.replace("25", "24"), "not an ideal: ");
    assert_refused("--norm-bits 3", LINE, "too wide for the plan: ");
    assert_refused("", &LINE.replace("103", "0"), "p must be positive");
    assert_refused(
        "",
        &LINE.replace(", [25,0,0,1]", ""),
        "basis must have 4 items, not 3",
    );
    assert_refused(
        "",
        &LINE.replace('}', r#", "prime": "p248"}"#),
        "p and prime disagree",
    );
    assert_refused("", r#"{"p": 103}"#, "basis is missing");
    assert_refused("", r#"{"p": NaN}"#, "expected value at column 7");
    assert_refused("", "[]", "each line must be a JSON object");
}

#[test]
fn round_3_and_stated_sizes_are_reduced() {
    let p = (BigInt::from(17) << 664) - 1;
    let basis = disguise(
        &mut SeededRng::new("sizes"),
        &standard_order(),
        &p,
        1181,
        30,
    );
    let input = line(&p, &basis, BigInt::to_string);
    for options in [
        "--round 3 --level 5 --class largest",
        "--norm-bits 2048",
        "",
    ] {
        let reply: Value =
            serde_json::from_str(&run(&format!("{options} --radix 10"), &input)).unwrap();
        let reduced = rows(&reply["basis"]);
        assert!(same_lattice(&basis, &reduced) && is_minkowski(&gram(&reduced, &p)));
    }
    assert_refused(
        "--round 3 --level 5",
        &input,
        "an entry needs 1182 bits, and has 926",
    );
    assert_refused("--level 5", &input, "p needs 669 bits, and has 502");
}

#[test]
fn the_limits_are_reached_and_not_passed() {
    let mut rng = SeededRng::new("limits");
    let top = |bits: u32| (BigInt::from(1) << bits) - 1;
    let mut basis: Basis = from_fn(|_| from_fn(|_| random_signed(&mut rng, 1023)));
    basis[0][0] = top(1024);
    let input = line(&top(1024), &basis, BigInt::to_string);
    assert!(run("--class general", &input).starts_with(r#"{"basis""#));
    let wide_p = line(&top(1025), &basis, BigInt::to_string);
    assert_refused("--class general", &wide_p, "p has more than 1024 bits");
    assert_refused(
        "",
        &LINE.replace("25", &"9".repeat(1_000_000)),
        "more than 2049 bits",
    );
    assert_refused("--counts 201 1", LINE, "--counts may be up to");
    for options in [
        "--norm-bits 2049",
        "--entry-bits 1025",
        "--round 3",
        "--level 1 --norm-bits 9",
    ] {
        assert!(parse(options).is_err(), "{options}");
    }
    // The line after one that is too long still gets its answer.
    let output = run("", format!("{}\n{LINE}", "1".repeat(3 << 20)));
    let refusal = "{\"error\":\"a line may have 1048576 bytes\"}\n";
    assert_eq!(output, refusal.to_owned() + &run("", LINE));
}
