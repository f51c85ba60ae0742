//! The interface against the last release, less the breaks that the changelog gives.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::task::{Task, outcome};

/// The commit whose interface must keep working. Move it to each release, and empty the lists.
const BASELINE: &str = "6c3ebb0";

/// Part of a finding, and the words of the changelog that allow it.
const KNOWN: [(&str, &str); 4] = [
    ("_fixed_time", "`_fixed_time`"),
    ("FixedTimeScheme", "`FixedTimeScheme`"),
    ("of variant Backend::Avx", "`Backend::Avx2(token, _)`"),
    ("Backend::SmallStack", "`SmallStack`"),
];

/// Structs that are now aliases, or re-exports from another crate. The tool follows neither.
const ALIASES: [(&str, &str); 3] = [
    ("pqseal_isogeny", "Uint"),
    ("pqseal::sqisign", "SqiSign1 SqiSign3 SqiSign5"),
    (
        "pqseal::sqisign_1d",
        "Round1Lvl1 Round1Lvl3 Round1Lvl5 P1973Seeded P1973Uncompressed \
         P7Unseeded P7Seeded P7Uncompressed P4Unseeded P4Seeded P4Uncompressed \
         P248Smart P248Uncompressed P248Parallel P248ParallelCompressed",
    ),
];

pub fn check(task: &Task) -> Result<()> {
    // The program's library is hidden, and `header` holds the C interface. The baseline has
    // neither of the last two.
    let others = &["cli", "ffi", "hybrid", "rustls"].map(|name| format!("--exclude=pqseal-{name}"));
    let compare = cmd!(
        task,
        "cargo semver-checks --workspace {others...} --all-features"
    );
    let (_, log) = outcome(compare.args(["--baseline-rev", BASELINE, "--release-type", "minor"]))?;
    ensure!(!log.lines().any(|line| line.starts_with("error")), "{log}");
    // Known breaks make it fail, so its status cannot tell whether it came to its end.
    let summaries = log
        .lines()
        .filter(|line| line.trim_start().starts_with("Summary "));
    let crates = task.read_dir("crates")?.len() - others.len();
    ensure!(
        summaries.count() == crates,
        "not every crate was compared:\n{log}"
    );

    let lists = log.split("Failed in:\n").skip(1);
    let is_finding = |line: &&str| line.starts_with("  ") && !line.starts_with("   ");
    let mut findings: Vec<_> = lists
        .flat_map(|list| list.lines().take_while(is_finding))
        .collect();
    let mut allow = |part: &str| {
        let before = findings.len();
        findings.retain(|finding| !finding.contains(part));
        ensure!(findings.len() < before, "`{part}` was not found");
        Ok(())
    };
    let changelog = task.read_file("CHANGELOG.md")?;
    for (part, words) in KNOWN {
        ensure!(changelog.contains(words), "the changelog lacks {words}");
        allow(part)?;
    }
    for (module, names) in ALIASES {
        for name in names.split(' ') {
            allow(&format!("struct {module}::{name},"))?;
        }
    }
    ensure!(findings.is_empty(), "new breaks:\n{}", findings.join("\n"));
    println!("no breaks since {BASELINE} but the changelog's");
    Ok(())
}
