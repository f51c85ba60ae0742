//! Stack, flash and instructions on a Cortex-M4.

use std::fmt;

use crate::Result;
use crate::probe::{Build, Case, Cost, TINY, WATCHDOG};
use crate::schemes::{self, Scheme};

const KIB: u64 = 1 << 10;
const MILLION: u64 = 1_000_000;
/// The signatures in a mean.
const MESSAGES: u8 = 64;
/// The frame of the function that clears the stack lies below what it clears.
const UNWIPED_WORDS: u64 = 16;

struct Figures {
    /// The most of any case.
    stack: u64,
    flash: u64,
    /// The mean of the valid cases.
    instructions: u64,
    /// The most instructions of any case.
    longest: u64,
    unwiped_words: u64,
    can_panic: bool,
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [stack, flash] = [self.stack, self.flash].map(|bytes| bytes as f64 / KIB as f64);
        let (millions, panics) = (
            self.instructions as f64 / MILLION as f64,
            if self.can_panic { "yes" } else { "no" },
        );
        write!(f, "{stack:.1} | {flash:.1} | {millions:.2} | {panics}")
    }
}

/// Measures builds of one profile.
#[derive(Clone, Copy)]
struct Bench {
    profile: &'static str,
    cfgs: &'static [&'static str],
    /// The flash of the probe alone.
    empty: u64,
}

impl Bench {
    fn new(profile: &'static str) -> Result<Self> {
        let empty = Build {
            profile,
            ..Build::new("", ["nothing".into()])
        }
        .link()?
        .flash()?;
        Ok(Self {
            profile,
            cfgs: &[],
            empty,
        })
    }

    fn with(self, cfgs: &'static [&'static str]) -> Self {
        Self { cfgs, ..self }
    }

    fn figures(&self, feature: &'static str, job: String, cases: &[Case]) -> Result<Figures> {
        let build = Build {
            profile: self.profile,
            cfgs: self.cfgs,
            ..Build::new(feature, [job])
        };
        let (can_panic, probe) = match build.link_without_panic()? {
            Some(probe) => (false, probe),
            None => (true, build.link()?),
        };
        let costs = probe.measure(cases)?;
        let valid: Vec<Cost> = costs
            .iter()
            .zip(cases)
            .filter(|(_, case)| case.verdict)
            .map(|(cost, _)| *cost)
            .collect();
        Ok(Figures {
            stack: costs.iter().map(|cost| cost.stack).max().unwrap_or(0),
            flash: probe.flash()? - self.empty,
            instructions: valid.iter().map(|cost| cost.instructions).sum::<u64>()
                / valid.len() as u64,
            longest: costs
                .iter()
                .map(|cost| cost.instructions)
                .max()
                .unwrap_or(0),
            unwiped_words: valid
                .iter()
                .map(|cost| cost.unwiped_words)
                .max()
                .unwrap_or(0),
            can_panic,
        })
    }

    fn verifying(&self, scheme: &Scheme) -> Result<Figures> {
        self.figures(
            scheme.feature,
            scheme.job("verify"),
            &scheme.verifying_and_refusing(),
        )
    }

    fn verifying_stored(&self, scheme: &Scheme) -> Result<Figures> {
        self.figures(
            scheme.feature,
            scheme.job("verify_stored"),
            &scheme.verifying_and_refusing(),
        )
    }

    fn signing(&self, scheme: &Scheme) -> Result<Figures> {
        self.figures(scheme.feature, scheme.job("sign"), &messages(scheme))
    }

    fn generating(&self, scheme: &Scheme) -> Result<Figures> {
        self.figures(
            scheme.feature,
            scheme.job("generate_into"),
            &[scheme.generating()],
        )
    }
}

fn messages(scheme: &Scheme) -> Vec<Case> {
    (0..MESSAGES).map(|n| scheme.signing(&[n; 32])).collect()
}

/// The further stack and instructions for a message that is one MiB longer.
fn one_more_mib(scheme: &Scheme) -> Result<(u64, u64)> {
    let cases = [32, 32 + (1 << 20)].map(|len| scheme.verifying(&vec![1; len]));
    let costs = Build {
        profile: "fast",
        ..Build::new(scheme.feature, [scheme.job("verify_pages")])
    }
    .link()?
    .measure(&cases)?;
    Ok((
        costs[1].stack.saturating_sub(costs[0].stack),
        costs[1].instructions - costs[0].instructions,
    ))
}

pub fn check() -> Result {
    let mut missed = Vec::new();
    let mut hold = |name: String, actual: u64, limit: u64| {
        println!("budgets: {name}: {actual}, at most {limit}");
        if actual > limit {
            missed.push(name);
        }
    };
    let (small, fast) = (Bench::new("release")?, Bench::new("fast")?);
    let (tiny, ml_dsa) = (small.with(TINY), schemes::named("ml-dsa-65"));
    let (round3, one_dim) = (schemes::named("sqisign-1"), schemes::named("p248-smart"));
    let from_seed = [Case {
        key: ml_dsa.generating().key,
        ..ml_dsa.signing(b"report")
    }];
    // KiB of stack, KiB of flash, and millions of instructions.
    let verifiers = [
        (
            "ml-dsa-65 verify",
            small.verifying(ml_dsa)?,
            [6.0, 14.0, 2.5],
        ),
        (
            "ml-dsa-65 verify at opt-level 3",
            fast.verifying(ml_dsa)?,
            [6.0, 17.0, 2.1],
        ),
        (
            "ml-dsa-65 verify, tiny",
            tiny.verifying(ml_dsa)?,
            [2.5, 8.0, 4.4],
        ),
        (
            "ml-dsa-65 verify_mu_from",
            small.verifying_stored(ml_dsa)?,
            [6.5, 14.0, 2.5],
        ),
        (
            "p248-smart verify",
            small.verifying(one_dim)?,
            [8.0, 32.0, 60.0],
        ),
        (
            "sqisign-1 verify",
            small.verifying(round3)?,
            [20.0, 48.0, 100.0],
        ),
    ];
    let on_secrets = [
        (
            "ml-dsa-65 sign_into",
            small.signing(ml_dsa)?,
            [10.0, 24.0, 14.0],
        ),
        (
            "ml-dsa-65 sign_into, tiny",
            tiny.signing(ml_dsa)?,
            [6.3, 16.0, 19.0],
        ),
        (
            "ml-dsa-65 generate_into, tiny",
            tiny.generating(ml_dsa)?,
            [4.3, 12.0, 4.0],
        ),
    ];
    for (name, figures, [stack, flash, millions]) in verifiers.iter().chain(&on_secrets) {
        hold(
            format!("{name}, stack"),
            figures.stack,
            (stack * KIB as f64) as u64,
        );
        hold(
            format!("{name}, flash"),
            figures.flash,
            (flash * KIB as f64) as u64,
        );
        hold(
            format!("{name}, instructions"),
            figures.instructions,
            (millions * MILLION as f64) as u64,
        );
        hold(format!("{name}, can panic"), figures.can_panic.into(), 0);
    }
    let seeded = tiny.figures(ml_dsa.feature, ml_dsa.job("sign_from_seed"), &from_seed)?;
    hold(
        "ml-dsa-65 sign_from_seed_into, tiny, stack".into(),
        seeded.stack,
        11 * KIB,
    );
    let (stack, instructions) = one_more_mib(ml_dsa)?;
    hold("a further MiB, stack".into(), stack, 0);
    hold(
        "a further MiB, instructions".into(),
        instructions,
        76 * MILLION,
    );

    // Verification wipes nothing, so it serves as the planted fault.
    if verifiers[0].1.unwiped_words <= UNWIPED_WORDS {
        return Err("a stack that was not wiped went unseen".into());
    }
    let fast_signing = ("ml-dsa-65 sign_into at opt-level 3", fast.signing(ml_dsa)?);
    let wiping = on_secrets.map(|(name, figures, _)| (name, figures));
    for (name, figures) in wiping.into_iter().chain([
        fast_signing,
        ("ml-dsa-65 sign_from_seed_into, tiny", seeded),
    ]) {
        hold(
            format!("{name}, deep words not wiped"),
            figures.unwiped_words,
            UNWIPED_WORDS,
        );
    }

    let watched = small.with(WATCHDOG);
    for (name, figures) in [
        ("ml-dsa-65 sign_into", watched.signing(ml_dsa)?),
        ("sqisign-1 verify", watched.verifying(round3)?),
    ] {
        hold(
            format!("{name}, the watchdog's longest wait"),
            figures.longest,
            MILLION / 2,
        );
    }
    missed
        .is_empty()
        .then_some(())
        .ok_or(format!("over budget: {missed:#?}").into())
}

/// Prints the tables of `docs/firmware.md`.
pub fn print_table() -> Result {
    const COLUMNS: &str =
        "stack, KiB | flash, KiB | instructions, millions | can panic |\n|---|---|--:|--:|--:|---|";
    let (small, ml_dsa) = (Bench::new("release")?, schemes::named("ml-dsa-65"));
    println!("| ML-DSA-65 | library, opt-level | {COLUMNS}");
    for (operation, cases) in [
        ("verify", ml_dsa.verifying_and_refusing()),
        ("sign", messages(ml_dsa)),
    ] {
        for (bench, level) in [(&small, "s"), (&Bench::new("fast")?, "3")] {
            let libraries = [
                ("**pqseal**", "ml-dsa", ml_dsa.job(operation)),
                ("ml-dsa", "peer-ml-dsa", format!("rust_crypto::{operation}")),
                (
                    "libcrux-ml-dsa",
                    "peer-libcrux",
                    format!("libcrux::{operation}"),
                ),
            ];
            if level == "s" {
                let figures = small
                    .with(TINY)
                    .figures("ml-dsa", ml_dsa.job(operation), &cases)?;
                println!("| {operation} | **pqseal**, s, tiny | {figures} |");
            }
            for (library, feature, job) in libraries {
                println!(
                    "| {operation} | {library}, {level} | {} |",
                    bench.figures(feature, job, &cases)?
                );
            }
        }
    }
    println!(
        "\nA further MiB of message takes {} million instructions at opt-level 3.",
        one_more_mib(ml_dsa)?.1 / MILLION
    );
    println!("\n| scheme | operation | {COLUMNS}");
    for scheme in schemes::ALL {
        println!(
            "| `{}` | verify | {} |",
            scheme.name,
            small.verifying(scheme)?
        );
        if scheme.signs {
            println!("| | sign | {} |", small.signing(scheme)?);
            println!("| | generate | {} |", small.generating(scheme)?);
        }
    }
    Ok(())
}
