//! The interface against the last release, less the breaks that the changelog gives.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::task::{Task, outcome};

/// The commit whose interface must keep working. Move it to each release, and empty `KNOWN`.
const BASELINE: &str = "6c3ebb0";

/// Part of a finding, and the words of the changelog that allow it.
const KNOWN: [(&str, &str); 6] = [
    ("_fixed_time", "`_fixed_time`"),
    ("FixedTimeScheme", "`FixedTimeScheme`"),
    ("of variant Backend::Avx", "`Backend::Avx2(token, _)`"),
    ("Backend::SmallStack", "`SmallStack`"),
    // No breaks: the tool follows neither a re-export into another crate nor an alias.
    ("struct pqseal_isogeny::Uint,", ""),
    ("struct pqseal::sqisign", ""),
];

pub fn check(task: &Task) -> Result<()> {
    // The program's library is hidden, and `header` holds the C interface. The baseline has
    // neither of the last two.
    let others = ["cli", "ffi", "hybrid", "rustls"].map(|name| format!("--exclude=pqseal-{name}"));
    let compare = cmd!(
        task,
        "cargo semver-checks --workspace {others...} --all-features"
    );
    let (_, log) = outcome(compare.args(["--baseline-rev", BASELINE, "--release-type", "minor"]))?;
    ensure!(!log.lines().any(|line| line.starts_with("error")), "{log}");

    let lists = log.split("Failed in:\n").skip(1);
    let is_finding = |line: &&str| line.starts_with("  ") && !line.starts_with("   ");
    let mut findings: Vec<_> = lists
        .flat_map(|list| list.lines().take_while(is_finding))
        .collect();
    let changelog = task.read_file("CHANGELOG.md")?;
    for (part, words) in KNOWN {
        // This also shows that the comparison ran.
        let is_found = findings.iter().any(|finding| finding.contains(part));
        ensure!(is_found, "the known break `{part}` was not found");
        ensure!(changelog.contains(words), "the changelog lacks {words}");
        findings.retain(|finding| !finding.contains(part));
    }
    ensure!(findings.is_empty(), "new breaks:\n{}", findings.join("\n"));
    println!("no breaks since {BASELINE} but the changelog's");
    Ok(())
}
