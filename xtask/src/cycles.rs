//! The cycles that llvm-mca expects of each hot loop on AArch64.

use anyhow::{Context, Result};
use xshell::cmd;

use crate::aarch64;
use crate::task::Task;

const CORES: [&str; 5] = [
    "cortex-a72",
    "neoverse-n1",
    "neoverse-v1",
    "neoverse-v2",
    "apple-m1",
];

/// The ends of the names of functions.
const KERNELS: [&str; 9] = [
    "portable::permute",
    "neon::scalar",
    "neon::neon",
    "neon::neon_pair",
    "neon::mixed",
    "neon::sha3",
    "Neon>::ntt",
    "Neon>::inverse",
    "Neon>::sum_products",
];

pub fn table(task: &Task) -> Result<()> {
    let program = aarch64::build(task, "plain", "")?;
    let listing = cmd!(
        task,
        "aarch64-linux-gnu-objdump -dC --no-show-raw-insn {program}"
    )
    .read()?;
    println!("| loop | instructions | {} |", CORES.join(" | "));
    println!("|---|--:|{}", "--:|".repeat(CORES.len()));
    for kernel in KERNELS {
        let is_kernel = |function: &&str| {
            let name = function.lines().next().unwrap_or_default();
            (name.contains("pqseal_xof::") || name.contains("pqseal_ntt::"))
                && name.ends_with(&format!("{kernel}>:"))
        };
        for body in listing
            .split("\n\n")
            .filter(is_kernel)
            .flat_map(innermost_loops)
        {
            let name = kernel.rsplit("::").next().unwrap_or(kernel);
            print!("| {name} | {} |", body.len());
            for core in CORES {
                print!(" {:.0} |", cycles(task, core, &body.join("\n"))?);
            }
            println!();
        }
    }
    Ok(())
}

/// The instructions of each, with `.` for the target of a conditional branch.
fn innermost_loops(function: &str) -> Vec<Vec<String>> {
    let (mut addresses, mut code, mut loops) = (Vec::new(), Vec::new(), Vec::new());
    // A loop that starts before this holds another.
    let mut last_end = 0;
    for (address, text) in function.lines().filter_map(|line| line.split_once(":\t")) {
        let text = text.split(['<', '/']).next().unwrap_or(text).trim_end();
        addresses.push(address.trim());
        let is_branch = ["b.", "cbz", "cbnz", "tbz", "tbnz"]
            .iter()
            .any(|name| text.starts_with(name));
        let Some((branch, target)) = text.rsplit_once([' ', '\t']).filter(|_| is_branch) else {
            code.push(text.to_string());
            continue;
        };
        code.push(format!("{branch} ."));
        let start = addresses.iter().position(|&address| address == target);
        if let Some(start) = start.filter(|&start| start >= last_end) {
            loops.push(code[start..].to_vec());
            last_end = code.len();
        }
    }
    loops
}

fn cycles(task: &Task, core: &str, code: &str) -> Result<f64> {
    let mca = task.var("LLVM_MCA").unwrap_or("llvm-mca".into());
    let run = cmd!(
        task,
        "{mca} -mtriple=aarch64 -mcpu={core} -mattr=+sha3 -iterations=100"
    );
    let report = run.stdin(code).read()?;
    let total = report
        .lines()
        .find_map(|line| line.strip_prefix("Total Cycles:"));
    Ok(total
        .context("llvm-mca gave no total")?
        .trim()
        .parse::<f64>()?
        / 100.0)
}
