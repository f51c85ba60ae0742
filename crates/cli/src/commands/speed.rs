//! `pqseal speed`.

use std::time::{Duration, Instant};

use pqseal_cpu::Backend;

use crate::args;
use crate::failure::Result;
use crate::progress::Progress;
use crate::schemes::{Entry, TABLE};
use crate::terminal::print;

/// How long each operation is repeated.
const PERIOD: Duration = Duration::from_millis(200);

/// Time key generation, signing and verification on this machine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal speed
  pqseal speed ml-dsa-44 ml-dsa-87")]
pub struct Args {
    /// The schemes to time [default: all that sign without --insecure]
    #[arg(value_name = "NAME", value_parser = args::scheme)]
    schemes: Vec<&'static Entry>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_usable = |row: &&Entry| row.signer.is_some() && !row.status.is_insecure();
    let rows = match args.schemes.is_empty() {
        true => TABLE.iter().filter(is_usable).collect(),
        false => args.schemes.clone(),
    };
    let signers = rows.iter().map(|row| row.signer());
    let signers = signers.collect::<Result<Vec<_>>>()?;
    let width = rows.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let line = |name: &str, [keygen, sign, verify]: [String; 3]| {
        print(format!(
            "{name:width$}  {keygen:>10}  {sign:>10}  {verify:>10}\n"
        ))
    };
    print(format!("backend: {}\n", Backend::best().name()))?;
    line("name", ["keygen", "sign", "verify"].map(String::from))?;
    for (row, signer) in rows.iter().zip(signers) {
        let spinner = Progress::spinner();
        let [keygen, sign, verify] = (signer.workload)()?
            .0
            .map(|operation| mean_time(&operation));
        drop(spinner);
        line(
            row.name,
            [keygen?, sign?, verify?].map(|time| format!("{time:.1?}")),
        )?;
    }
    Ok(())
}

fn mean_time(operation: &dyn Fn(u64) -> Result<()>) -> Result<Duration> {
    let (start, mut runs) = (Instant::now(), 0u32);
    while runs == 0 || start.elapsed() < PERIOD {
        operation(runs.into())?;
        runs += 1;
    }
    Ok(start.elapsed() / runs)
}
