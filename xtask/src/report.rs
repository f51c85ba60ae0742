//! Measures again, and rewrites the pages of `docs/figures`.

use anyhow::Result;
use xshell::cmd;

use crate::task::Task;

/// The benchmarks, and then the rest. The charts are drawn from the other pages.
pub const PAGES: [&str; 9] = [
    "dilithium",
    "hybrid",
    "eaglesign",
    "sqisign",
    "lattice",
    "quaternion",
    "searches",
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
                (name, head, searches(task)?)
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

fn searches(task: &Task) -> Result<String> {
    let result = |name| {
        let run = cmd!(task, "cargo run -q --release -p pqseal-papers");
        run.args([
            "--no-default-features",
            "--features=quaternion",
            "--",
            "quaternion",
            name,
            "--full",
        ])
        .read()
    };
    Ok([result("rates")?, result("loops")?].join("\n\n"))
}
