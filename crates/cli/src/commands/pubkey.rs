//! `pqseal pubkey`.

use std::path::PathBuf;

use crate::args::KeyArgs;
use crate::decode::{Key, Role};
use crate::failure::{Result, refuse};
use crate::input::at_most_one_stdin;
use crate::load;
use crate::output::{Kind, Overwrite};

/// Print the public key of a private or public key, in a form of your choice
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pqseal pubkey --key release.key > release.key.pub
  pqseal pubkey --key release.key.pub --format c --out public_key.h")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// The form to write
    #[arg(long, value_enum, default_value = "pem", ignore_case = true)]
    format: Format,
    /// Write to this file; `-` is standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Overwrite an existing file
    #[arg(short, long)]
    force: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Pem,
    Der,
    Raw,
    Rust,
    C,
}

pub fn run(args: &Args) -> Result<()> {
    at_most_one_stdin(args.key.paths())?;
    let overwrite = Overwrite::new(args.force, args.key.paths());
    let destination = overwrite.destination(&args.out, Kind::PublicKey)?;
    let key = load::key(&args.key, Role::Public)?;
    let len = key.scheme.public_len;
    let bytes = match args.format {
        Format::Pem => key.public_pem(),
        Format::Der => match key.public.der() {
            Some(der) => der,
            None => refuse!(
                "{} has no OID and so no DER form; use pem or raw",
                key.scheme.name
            ),
        },
        Format::Raw => key.public.raw().to_vec(),
        Format::Rust => array(
            &key,
            &format!("pub static PUBLIC_KEY: [u8; {len}] = ["),
            "];",
        ),
        Format::C => array(
            &key,
            &format!("static const unsigned char PUBLIC_KEY[{len}] = {{"),
            "};",
        ),
    };
    destination.write(&bytes)
}

fn array(key: &Key, opening: &str, closing: &str) -> Vec<u8> {
    let row = |bytes: &[u8]| {
        let items: String = bytes.iter().map(|byte| format!(" 0x{byte:02x},")).collect();
        format!("   {items}\n")
    };
    let rows: String = key.public.raw().chunks(16).map(row).collect();
    let (name, fingerprint) = (key.scheme.name, key.fingerprint());
    format!("/* {name}, {fingerprint} */\n{opening}\n{rows}{closing}\n").into_bytes()
}
