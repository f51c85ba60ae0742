//! Times the program on many small files, beside a loop over OpenSSL's. It needs two cores.

use std::time::Instant;

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::task::Task;

pub fn measure(task: &Task) -> Result<()> {
    cmd!(
        task,
        "cargo build -q --release -p pqseal-cli --target-dir target"
    )
    .run()?;
    let (pqseal, openssl) = (
        task.root.join("target/release/pqseal"),
        task.var("PQSEAL_OPENSSL")?,
    );
    let scratch = task.create_temp_dir()?;
    let _folder = task.push_dir(scratch.path());
    let files: &Vec<_> = &(0..100_000).map(|index| format!("{index:05}")).collect();
    for file in files {
        task.write_file(file, format!("{file:1024}"))?;
    }
    cmd!(task, "{pqseal} keygen --out k").read()?;
    // Signing waits for the disk.
    cmd!(task, "{pqseal} sign --key k {files...}")
        .env("RAYON_NUM_THREADS", "32")
        .read()?;

    let verify = |cores: &str, count: usize| {
        cmd!(task, "taskset -c {cores} {pqseal} verify --key k.pub").args(&files[..count])
    };
    let one = best(10, &[verify("0", 10_000)])?;
    let two = best(10, &[verify("0,1", 10_000)])?;
    let all = best(3, &[verify("0,1", files.len())])?;
    let with_openssl = |file| {
        cmd!(
            task,
            "{openssl} pkeyutl -verify -pubin -inkey k.pub -in {file} -sigfile {file}.sig"
        )
    };
    let peer = 100.0
        * best(
            3,
            &files[..100].iter().map(with_openssl).collect::<Vec<_>>(),
        )?;
    cmd!(
        task,
        "taskset -c 0,1 time -f %M -o memory {pqseal} verify --key k.pub {files...}"
    )
    .read()?;
    let memory = task.read_file("memory")?.trim().parse::<f64>()? / 1024.0;

    println!(
        "10,000 files: {:.0} ms on one core, {:.0} ms on two",
        one * 1e3,
        two * 1e3
    );
    println!("two cores over one       {:6.2}", one / two);
    println!("two cores over OpenSSL   {:6.0}", peer / two);
    println!("time for 100,000 files   {:6.1} times as long", all / two);
    println!("memory for 100,000 files {memory:6.1} MiB");
    Ok(())
}

/// The fewest seconds that the commands took together, in `runs` runs.
fn best(runs: usize, commands: &[Cmd<'_>]) -> Result<f64> {
    let mut best = f64::INFINITY;
    for _ in 0..runs {
        let start = Instant::now();
        for command in commands {
            command.read()?;
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}
