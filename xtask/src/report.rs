//! Measures again, and rewrites the pages of `docs/figures`.

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::task::Task;

/// The benchmarks, and then the rest. The charts are drawn from the other pages.
pub const PAGES: [&str; 10] = [
    "dilithium",
    "hybrid",
    "eaglesign",
    "sqisign",
    "lattice",
    "quaternion",
    "searches",
    "velu",
    "cortex-m4",
    "charts",
];

pub fn rewrite(task: &Task, asked: &[String]) -> Result<()> {
    let version = cmd!(task, "rustc -V").read()?;
    let rust = version.split(" (").next().unwrap_or_default();
    let cpu = cpu(task)?;
    for name in PAGES {
        if !asked.is_empty() && !asked.iter().any(|page| page == name) {
            continue;
        }
        let by = format!("By `cargo xtask report {name}`");
        let (file, head, body) = match name {
            "cortex-m4" => {
                let _folder = task.push_dir("firmware");
                let method = "[Method](../firmware.md#budgets).";
                let head = format!("Budgets on a Cortex-M4\n\n{by} with {rust}. {method}");
                (
                    name,
                    head,
                    cmd!(task, "cargo run -q -p measure -- table").read()?,
                )
            }
            "searches" => {
                let method = "[Method](../quaternion.md#the-failure-bound).";
                let head = format!("Success rates of the searches\n\n{by} on {cpu}. {method}");
                let full = |result| paper(task, "quaternion", result).arg("--full").read();
                (name, head, [full("rates")?, full("loops")?].join("\n\n"))
            }
            "velu" => {
                let method = "[Method](../isogeny.md#isogenies-of-odd-degree).";
                let head = format!("Isogenies of prime degree\n\n{by} on {cpu}. {method}");
                let charts = ["--charts", "docs/figures"];
                (
                    name,
                    head,
                    paper(task, "apres-sqi", name).args(charts).read()?,
                )
            }
            "charts" => {
                let schemes = task.cmd(task.program()?).arg("schemes").read()?;
                let head = "Every scheme\n\nSizes are in bytes. \
                            Times are from the other tables here, on the fastest backend.";
                let draw = cmd!(task, "cargo run -q -p pqseal-figures").stdin(schemes);
                ("schemes", head.into(), draw.read()?)
            }
            _ => {
                let method = "[Method](../performance.md).";
                let head = format!("Benchmark `{name}`\n\n{by} with {rust}, on {cpu}. {method}");
                (
                    name,
                    head,
                    cmd!(task, "cargo bench-peers -q --bench {name} -- --ratios").read()?,
                )
            }
        };
        task.write_file(
            format!("docs/figures/{file}.md"),
            format!("# {head}\n\n{}\n", body.trim()),
        )?;
    }
    Ok(())
}

/// The model, and the features that choose a backend.
fn cpu(task: &Task) -> Result<String> {
    let info = task.read_file("/proc/cpuinfo")?;
    let field = |name| {
        let line = info.lines().find(|line| line.starts_with(name));
        line.and_then(|line| line.split_once(": "))
            .unwrap_or_default()
            .1
    };
    let matters = |flag: &&str| ["adx", "avx2", "avx512f", "avx512ifma"].contains(flag);
    let flags: Vec<_> = field("flags").split(' ').filter(matters).collect();
    Ok(format!("{} ({})", field("model name"), flags.join(" ")))
}

fn paper<'a>(task: &'a Task, paper: &str, result: &str) -> Cmd<'a> {
    let only = ["--no-default-features", "--features", paper];
    cmd!(
        task,
        "cargo run -q --release -p pqseal-papers {only...} -- {paper} {result}"
    )
}
