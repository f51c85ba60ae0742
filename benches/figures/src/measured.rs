//! Reads the tables of `docs/figures`.

use std::collections::HashMap;
use std::fs;

use crate::Result;

/// The names that end our own cases.
const BACKENDS: [&str; 6] = ["portable", "avx2", "avx512", "adx", "ifma", "default"];

/// The cells of each row of each table on a page.
fn rows(page: &str) -> Result<Vec<Vec<String>>> {
    let path = format!("docs/figures/{page}.md");
    let text = fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?;
    let cells = |row: &str| {
        row.split('|')
            .map(|cell| cell.trim().replace("**", ""))
            .collect()
    };
    Ok(text
        .lines()
        .filter_map(|line| line.strip_prefix('|'))
        .map(cells)
        .collect())
}

/// Microseconds by case.
pub struct Times(HashMap<String, f64>);

impl Times {
    pub fn read(pages: &[&str]) -> Result<Self> {
        let mut times = HashMap::new();
        for page in pages {
            for row in rows(page)? {
                for [case, micros] in row.as_chunks().0.iter().take(2) {
                    // A case that serves as a unit elsewhere keeps the time of its own run.
                    if let Ok(micros) = micros.parse() {
                        times.entry(case.clone()).or_insert(micros);
                    }
                }
            }
        }
        Ok(Self(times))
    }

    pub fn of(&self, scheme: &str, operation: &str, who: &str) -> Option<f64> {
        let otherwise = match (operation, who) {
            (_, "default") if scheme.ends_with("ed25519") => {
                self.0.get(&format!("{scheme}/{operation}"))
            }
            ("verify", _) => self.0.get(&format!("sqisign-1d/{scheme}/{who}")),
            ("sign", "default") => self.0.get(&format!("sqisign-1d-sign/{scheme}")),
            _ => None,
        };
        let found = self.0.get(&format!("{scheme}/{operation}/{who}"));
        found.or(otherwise).copied()
    }

    /// On the fastest backend that ran.
    pub fn ours(&self, scheme: &str, operation: &str) -> Option<f64> {
        let times = BACKENDS
            .iter()
            .filter_map(|who| self.of(scheme, operation, who));
        times.reduce(f64::min)
    }
}

/// Each library's KiB of stack for an operation of ML-DSA-65 at opt-level `s`.
pub fn stacks(operation: &str) -> Result<Vec<(String, f64)>> {
    let stack = |row: Vec<String>| match &row[..] {
        [first, library, kib, ..] if first == operation => {
            Some((library.strip_suffix(", s")?.into(), kib.parse().ok()?))
        }
        _ => None,
    };
    Ok(rows("cortex-m4")?.into_iter().filter_map(stack).collect())
}

/// A line of `pqseal schemes`.
pub struct Scheme {
    pub name: String,
    pub public_len: u32,
    pub signature_len: u32,
    pub status: String,
}

impl Scheme {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let [name, public, _, signature, status @ ..] = &words[..] else {
            return None;
        };
        Some(Self {
            name: name.to_string(),
            public_len: public.parse().ok()?,
            signature_len: signature.parse().ok()?,
            status: status.join(" "),
        })
    }
}

/// A search with one loop count.
pub struct Search {
    pub slots: f64,
    pub millis: f64,
    pub predicted: f64,
    pub measured: f64,
}

pub fn searches() -> Result<Vec<Search>> {
    let search = |row: Vec<String>| match &row[..] {
        [bound, slots, millis, _, predicted, measured, _] if bound.starts_with("2^") => {
            Some(Search {
                slots: slots.parse().ok()?,
                millis: millis.parse().ok()?,
                predicted: predicted.parse().ok()?,
                measured: measured.parse().ok()?,
            })
        }
        _ => None,
    };
    Ok(rows("searches")?.into_iter().filter_map(search).collect())
}
