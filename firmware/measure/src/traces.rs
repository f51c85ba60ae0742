//! Key generation and signing take the same path on Thumb whatever the secrets are.
//!
//! A run with a real key logs its public values, and a second with another secret replays them.
//! QEMU lists each block of instructions that it enters, and the lists must be equal.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::probe::{Build, CORTEX_M0, CORTEX_M4, Case, Probe};
use crate::schemes::{self, Scheme};
use crate::{Result, long_run};

const BUILDS: [(&str, &[&str]); 3] = [
    (CORTEX_M4, &["pqseal_taint"]),
    (CORTEX_M4, &["pqseal_taint", "pqseal_tiny"]),
    (CORTEX_M0, &["pqseal_taint"]),
];

#[derive(Default, PartialEq)]
struct Trace {
    /// The address of each block, in order.
    path: Vec<u32>,
    /// How often each block ran, and its function.
    blocks: BTreeMap<u32, (usize, String)>,
}

fn trace(probe: &Probe, cases: &[Case]) -> Result<Trace> {
    let mut command = probe.command(cases)?;
    command.args(["-d", "exec,nochain", "-D", "/dev/stdout"]);
    let mut qemu = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut log = BufReader::with_capacity(1 << 16, qemu.stdout.take().ok_or("no pipe")?);
    let (mut trace, mut line) = (Trace::default(), String::new());
    while log.read_line(&mut line)? > 0 {
        // "Trace 0: host address [flags/program counter/...] symbol"
        if let Some(counter) = line.split('/').nth(1) {
            let address = u32::from_str_radix(counter, 16)?;
            let symbol = || (0, line.rsplit(' ').next().unwrap_or("").trim().into());
            trace.blocks.entry(address).or_insert_with(symbol).0 += 1;
            trace.path.push(address);
        }
        line.clear();
    }
    if !qemu.wait()?.success() || trace.path.is_empty() {
        return Err("the traced program failed".into());
    }
    Ok(trace)
}

/// The blocks in a trace if all secrets give the same one, or else the functions that differ.
fn compare(probe: &Probe, real: &Case) -> Result<std::result::Result<usize, BTreeSet<String>>> {
    let replay = |secret: fn(u8) -> u8| {
        let key = real.key.iter().copied().map(secret).collect();
        trace(
            probe,
            &[
                real.clone(),
                Case {
                    replay: true,
                    key,
                    ..real.clone()
                },
            ],
        )
    };
    let others: [fn(u8) -> u8; 3] = [|_| 255, |_| 0, |byte| byte.wrapping_mul(167) ^ 90];
    let first = replay(|byte| byte)?;
    for secret in others.into_iter().take(if long_run() { 3 } else { 1 }) {
        let other = replay(secret)?;
        if other != first {
            let differs = |(address, block): &(&u32, &_)| first.blocks.get(address) != Some(block);
            let differing = other.blocks.iter().filter(differs);
            return Ok(Err(differing
                .map(|(_, (_, symbol))| symbol.clone())
                .collect()));
        }
    }
    Ok(Ok(first.path.len()))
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
        for (&profile, (target, cfgs)) in
            profiles.iter().flat_map(|p| BUILDS.map(|build| (p, build)))
        {
            let jobs = [
                scheme.job("generate"),
                scheme.job("sign"),
                "branches_on_the_key".into(),
            ];
            let probe = Build {
                target,
                profile,
                cfgs,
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
            .is_ok()
            {
                return Err(format!("{target}: the planted branch went unseen").into());
            }
            // Signing validates its key, which covers all of key generation but the sampling.
            let cases = [
                ("signing", quick_signing(&probe, scheme, 1)?),
                ("key generation", scheme.generating()),
            ];
            for (what, case) in cases.into_iter().take(if long_run() { 2 } else { 1 }) {
                let name = format!(
                    "{} {what} on {target} {cfgs:?}, profile {profile}",
                    scheme.name
                );
                match compare(&probe, &case)? {
                    Ok(blocks) => println!("traces: equal for {name}: {blocks} blocks"),
                    Err(functions) => failed.push((name, functions)),
                }
            }
        }
    }
    failed
        .is_empty()
        .then_some(())
        .ok_or(format!("a secret decides a branch in {failed:#?}").into())
}
