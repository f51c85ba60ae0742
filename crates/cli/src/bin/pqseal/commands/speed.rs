//! `pqseal speed`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use pqseal::any::AnyScheme;
use pqseal::{Error, Part, SigningScheme};
use pqseal_cpu::Backend;
use pqseal_scheme::ops::{Bytes, Context, DETERMINISTIC, Key, Machine};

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
        let times = mean_times(row)?;
        drop(spinner);
        line(row.name(), times.map(|time| format!("{time:.1?}")))?;
    }
    Ok(())
}

type Outcome = std::result::Result<(), Error>;

/// The number of a run varies its input, since the time to sign depends on it.
fn mean_time(operation: &mut dyn FnMut(u32) -> Outcome) -> Result<Duration> {
    let (start, mut runs) = (Instant::now(), 0);
    while runs == 0 || start.elapsed() < PERIOD {
        black_box(&mut *operation)(runs)?;
        runs += 1;
    }
    Ok(start.elapsed() / runs)
}

/// Key generation, signing with a loaded key, and verification from raw bytes.
fn mean_times(scheme: AnyScheme) -> Result<[Duration; 3]> {
    let (generate, sign, verify) = operations_of(scheme);
    let mut secret = vec![0; scheme.secret_key_len().unwrap_or(0)];
    let mut public = vec![0; scheme.public_key_len()];
    let (mut seed, mut signature) = ([0; 32], vec![0; scheme.signature_len()]);
    let generating = mean_time(&mut |run| {
        seed[..4].copy_from_slice(&run.to_le_bytes());
        generate(&seed, &mut secret, &mut public)
    })?;
    let mut message = [0; 4];
    let signing = mean_time(&mut |run| {
        message = run.to_le_bytes();
        sign(&secret, &message, &mut signature)
    })?;
    let verifying = mean_time(&mut |_| verify(&public, &message, &signature))?;
    Ok([generating, signing, verifying])
}

type Generate = fn(&[u8; 32], &mut [u8], &mut [u8]) -> Outcome;
type Sign = fn(&[u8], &[u8], &mut [u8]) -> Outcome;
type Verify = fn(&[u8], &[u8], &[u8]) -> Outcome;

/// Not those of `any`, whose keys also prepare themselves and verify what they sign.
fn operations_of(scheme: AnyScheme) -> (Generate, Sign, Verify) {
    macro_rules! choose {
        (@one_dim_verifier $s:ty) => { unreachable!("{scheme} has a signer") };
        (@$kind:ident $s:ty) => { (pqseal::generate_into::<$s>, sign::<$s>, pqseal::verify::<$s>) };
        ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
            match scheme.name() {
                $($name => choose!(@$kind $scheme),)+
                name => unreachable!("{name} is in the list"),
            }
        };
    }
    pqseal::with_schemes!(choose)
}

/// `sign_into` would also validate the key.
fn sign<S: SigningScheme>(secret: &[u8], message: &[u8], signature: &mut [u8]) -> Outcome {
    let key = Key::plain(Bytes::exactly(secret, Part::SecretKey)?);
    let (on, out) = (Machine::best(), Bytes::output(signature)?);
    S::sign(on, key, message, Context::EMPTY, DETERMINISTIC, out)
}
