//! `pqseal speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pqseal::any::AnyScheme;
use pqseal::{Keypair, SigningKey, SigningScheme};
use pqseal_cpu::Backend;

use crate::args;
use crate::failure::Result;
use crate::progress::Progress;
use crate::schemes;
use crate::stdout::print;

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
    schemes: Vec<AnyScheme>,
}

pub fn run(args: &Args) -> Result<()> {
    let is_usable = |row: &AnyScheme| row.secret_key_len().is_some();
    let rows = match args.schemes.is_empty() {
        true => AnyScheme::all().filter(is_usable).collect(),
        false => args.schemes.clone(),
    };
    rows.iter().copied().try_for_each(schemes::require_signer)?;
    let width = rows.iter().map(|row| row.name().len()).max().unwrap_or(0);
    let line = |name: &str, [keygen, sign, verify]: [String; 3]| {
        print(format!(
            "{name:width$}  {keygen:>10}  {sign:>10}  {verify:>10}\n"
        ))
    };
    print(format!("backend: {}\n", Backend::best().name()))?;
    line("name", ["keygen", "sign", "verify"].map(String::from))?;
    for row in rows {
        let spinner = Progress::spinner();
        let [keygen, sign, verify] = workload_of(row)?.map(|operation| mean_time(&operation));
        drop(spinner);
        line(
            row.name(),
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

/// One run of an operation. The number varies its input, since the time to sign depends on it.
type Operation = Box<dyn Fn(u64) -> Result<()>>;

/// Takes the typed keys, since those of `any` also prepare themselves and verify what they sign.
fn workload_of(scheme: AnyScheme) -> Result<[Operation; 3]> {
    macro_rules! choose {
        (@one_dim_verifier $scheme:ty) => { Err(pqseal::Error::WrongAlgorithm.into()) };
        (@$kind:ident $scheme:ty) => { workload::<$scheme>() };
        ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
            match scheme.name() {
                $($name => choose!(@$kind $scheme),)+
                name => unreachable!("{name} is in the list"),
            }
        };
    }
    pqseal::with_schemes!(choose)
}

/// Key generation, signing with a loaded key, and verification from raw bytes.
fn workload<S: SigningScheme>() -> Result<[Operation; 3]> {
    let key = SigningKey::<S>::try_from_seed(&[0; 32])?;
    let (public, signature) = (key.verifying_key(), key.sign_with_context(b"", b"")?);
    let generate = |n: u64| {
        let mut seed = [0; 32];
        seed[..8].copy_from_slice(&n.to_le_bytes());
        black_box(&SigningKey::<S>::try_from_seed(&seed)?);
        Ok(())
    };
    let sign = move |n: u64| {
        black_box(&key.sign_with_context(&n.to_le_bytes(), b"")?);
        Ok(())
    };
    let verify = move |_| {
        let public = black_box(public.as_bytes());
        Ok(pqseal::verify::<S>(public, b"", signature.as_bytes())?)
    };
    Ok([Box::new(generate), Box::new(sign), Box::new(verify)])
}
