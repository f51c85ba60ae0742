//! Key generation and signing take the same path on Thumb whatever the secrets are.
//!
//! A run with a real key logs its public values, and a second with another secret replays them.
//! QEMU lists each block of instructions that it enters, and the lists must be equal.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::probe::{Build, CORTEX_M0, CORTEX_M4, Case, Probe};
use crate::schemes::{self, Scheme};
use crate::{Result, long_run};

/// A digest of the blocks that ran, and their number.
fn trace(probe: &Probe, cases: &[Case]) -> Result<(u64, usize)> {
    let mut command = probe.command(cases)?;
    command.args(["-d", "exec,nochain", "-D", "/dev/stdout"]);
    let mut qemu = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut log = BufReader::with_capacity(1 << 16, qemu.stdout.take().ok_or("no pipe")?);
    let (mut digest, mut blocks, mut line) = (DefaultHasher::new(), 0, String::new());
    while log.read_line(&mut line)? > 0 {
        // "Trace 0: host address [flags/program counter/...] symbol"
        if let Some(counter) = line.split('/').nth(1) {
            counter.hash(&mut digest);
            blocks += 1;
        }
        line.clear();
    }
    if !qemu.wait()?.success() || blocks == 0 {
        return Err("the traced program failed".into());
    }
    Ok((digest.finish(), blocks))
}

/// The blocks in a trace, if all secrets give the same one.
fn compare(probe: &Probe, real: &Case) -> Result<Option<usize>> {
    let secrets: [fn(u8) -> u8; 3] = [|byte| byte, |_| 255, |_| 0];
    let mut traces = Vec::new();
    for secret in &secrets[..if long_run() { 3 } else { 2 }] {
        let key = real.key.iter().copied().map(secret).collect();
        traces.push(trace(
            probe,
            &[
                real.clone(),
                Case {
                    replay: true,
                    key,
                    ..real.clone()
                },
            ],
        )?);
    }
    Ok(traces
        .iter()
        .all(|trace| *trace == traces[0])
        .then_some(traces[0].1))
}

/// A signature that takes few attempts, since traces are slow.
fn quick_signing(probe: &Probe, scheme: &Scheme, job: usize) -> Result<Case> {
    let cases: Vec<Case> = (0..12)
        .map(|n| Case {
            job,
            ..scheme.signing(&[n])
        })
        .collect();
    let costs = probe
        .measure(&cases)?
        .into_iter()
        .map(|cost| cost.instructions);
    Ok(costs
        .zip(cases)
        .min_by_key(|(cost, _)| *cost)
        .ok_or("no case")?
        .1)
}

pub fn check() -> Result {
    let (names, profiles): (&[&str], &[&str]) = match long_run() {
        true => (
            &[
                "ml-dsa-44",
                "ml-dsa-65",
                "dilithium-r2-1",
                "dilithium-r2-1-aes",
            ],
            &["release", "fast"],
        ),
        false => (&["ml-dsa-44"], &["release"]),
    };
    let mut failed = Vec::new();
    for scheme in names.iter().map(|name| schemes::named(name)) {
        for (&profile, target) in profiles
            .iter()
            .flat_map(|p| [(p, CORTEX_M4), (p, CORTEX_M0)])
        {
            let jobs = [
                scheme.job("generate"),
                scheme.job("sign"),
                "branches_on_the_key".into(),
            ];
            let probe = Build {
                target,
                profile,
                replay: true,
                ..Build::new(scheme.feature, jobs)
            }
            .link()?;
            if compare(
                &probe,
                &Case {
                    job: 2,
                    ..scheme.generating()
                },
            )?
            .is_some()
            {
                return Err(format!("{target}: the planted branch went unseen").into());
            }
            for (what, case) in [
                ("key generation", scheme.generating()),
                ("signing", quick_signing(&probe, scheme, 1)?),
            ] {
                let name = format!("{} {what} on {target}, profile {profile}", scheme.name);
                match compare(&probe, &case)? {
                    Some(blocks) => println!("traces: equal for {name}: {blocks} blocks"),
                    None => failed.push(name),
                }
            }
        }
    }
    failed
        .is_empty()
        .then_some(())
        .ok_or(format!("a secret decides a branch in {failed:#?}").into())
}
