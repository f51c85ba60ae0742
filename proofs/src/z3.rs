//! Asks the `z3` program, in SMT-LIB.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::runner::{Failure, Outcome};

const TIME_LIMIT: &str = "-T:60";

/// Proves that `claim`, a formula, follows from the declarations and assertions in `premises`.
///
/// The premises must be satisfiable, since anything follows from those that are not.
pub fn prove(premises: &str, claim: &str) -> Outcome {
    match answer(&format!("{premises}\n(check-sat)"))?.trim() {
        "sat" => {}
        "unsat" => return Err(undecided("the premises contradict each other")),
        other => return Err(undecided(other)),
    }
    let script = format!("{premises}\n(assert (not {claim}))\n(check-sat)\n(get-model)");
    let answer = answer(&script)?;
    match answer.split_once('\n') {
        Some(("unsat", _)) => Ok(()),
        Some(("sat", model)) => Err(Failure::Refuted(summary(model))),
        _ => Err(undecided(&answer)),
    }
}

/// What z3 prints for a script.
fn answer(script: &str) -> Outcome<String> {
    let run = || {
        let mut z3 = Command::new("z3")
            .args(["-in", "-smt2", TIME_LIMIT])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        if let Some(mut input) = z3.stdin.take() {
            input.write_all(script.as_bytes())?;
        }
        z3.wait_with_output()
    };
    let output = run().map_err(|error| undecided(&format!("cannot run the program: {error}")))?;
    Ok(String::from_utf8_lossy(&output.stdout).replace('\r', ""))
}

fn undecided(cause: &str) -> Failure {
    Failure::Undecided(format!("z3: {}", summary(cause)))
}

/// The start of an answer, on one line.
fn summary(text: &str) -> String {
    let text = text.replace("define-fun ", "").replace("() Int", "=");
    let text = text.replace("() Real", "=");
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").chars().take(100).collect()
}
