//! Runs one constant-time routine on each line of standard input; see `docs/quaternion.md`.

mod line;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use serde_json::{Value, json};

/// Reads a JSON object from each line, and writes {"id": …, "answer": …} for it.
///
/// Integers are strings of hex digits. The answer is null if the routine fails. A line that cannot
/// be read also gets an "error", and makes the exit status 1.
#[derive(Parser)]
struct Options {
    routine: Routine,
}

#[derive(Clone, Copy, ValueEnum)]
enum Routine {
    /// The Hermite form of "gens", modulo "exponent_multiple" or "det_multiple"
    Hnf,
    /// A generator of "ideal", given "prime", "order" and "norm"
    Generator,
    /// An element of "ideal" whose norm over "norm" is a prime below "bound"
    Equivalent,
    /// The coordinates of an element of norm "m", given "prime" and "q"
    Represent,
    /// Two elements of the O0-ideal "ideal" whose norms over "norm" add up to 2^"e"
    Qlapoti,
}

/// Whether every line could be read.
fn run(routine: Routine) -> io::Result<bool> {
    let solve = match routine {
        Routine::Hnf => line::hnf,
        Routine::Generator => line::generator,
        Routine::Equivalent => line::equivalent,
        Routine::Represent => line::represent,
        Routine::Qlapoti => line::qlapoti,
    };
    let (mut output, mut all_read) = (io::stdout().lock(), true);
    for text in io::stdin().lock().split(b'\n') {
        let text = text?;
        if text.trim_ascii().is_empty() {
            continue;
        }
        let line = serde_json::from_slice::<Value>(&text);
        let id = line.as_ref().map_or(Value::Null, |line| line["id"].clone());
        let reply = match line.map_err(Into::into).and_then(|line| solve(&line)) {
            Ok(answer) => json!({"id": id, "answer": answer}),
            Err(error) => {
                all_read = false;
                json!({"id": id, "answer": null, "error": error.to_string()})
            }
        };
        writeln!(output, "{reply}")?;
    }
    Ok(all_read)
}

fn main() -> ExitCode {
    match run(Options::parse().routine) {
        Ok(all_read) => u8::from(!all_read).into(),
        Err(error) => {
            eprintln!("solve: {error}");
            2.into()
        }
    }
}
