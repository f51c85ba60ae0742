//! Prints `pqseal.h`, which cbindgen makes of the source of `crates/ffi`.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use pqseal::{Scheme, SigningScheme};

/// The lengths that the header gives for a set: what each is of, and the end of its name.
macro_rules! lengths {
    (standard $s:ty) => {
        [
            ("a public key", "PUBLIC_KEY", <$s>::PUBLIC_KEY_LEN),
            ("a secret key", "SECRET_KEY", <$s>::SECRET_KEY_LEN),
            ("a signature", "SIGNATURE", <$s>::SIGNATURE_LEN),
        ]
    };
    (round3 $s:ty) => {
        [
            ("a public key", "PUBLIC_KEY", <$s>::PUBLIC_KEY_LEN),
            ("a signature", "SIGNATURE", <$s>::SIGNATURE_LEN),
        ]
    };
    ($other:ident $s:ty) => {
        []
    };
}

macro_rules! rows {
    ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
        [$((stringify!($kind), $name, stringify!($id), &lengths!($kind $scheme)[..])),+]
    };
}

/// The constants of its `src/sets.rs` written out, because cbindgen does not expand macros.
fn sets() -> String {
    let [mut mus, mut signers, mut streams, mut wholes, mut lens] = [const { String::new() }; 5];
    for (kind, name, id, lengths) in pqseal::with_schemes!(rows) {
        let item = |doc: String, suffix, table| {
            format!("/// {doc}.\n#[no_mangle] pub static PQSEAL_{id}{suffix}: {table} = ();\n")
        };
        let (name, comma) = match kind {
            "standard" => (name.to_uppercase(), ""),
            "round3" => (name.into(), ""),
            "one_dim" | "one_dim_verifier" => {
                (format!("{name}, which is below its claimed level"), ",")
            }
            _ => continue,
        };
        for (what, part, len) in lengths {
            lens += &format!("/// The bytes in {what} of {name}.\n");
            lens += &format!("pub const PQSEAL_{id}_{part}_LEN: usize = {len};\n");
        }
        if kind == "standard" {
            mus += &item(format!("Verifies {name} through mu"), "_MU", "MuVerifier");
            signers += &item(
                format!("Makes keys and signatures of {name}"),
                "_SIGNER",
                "Signer",
            );
        }
        streams += &item(
            format!("Verifies {name}{comma} in pieces"),
            "_STREAM",
            "StreamVerifier",
        );
        wholes += &item(format!("Verifies {name}"), "", "Verifier");
    }
    lens + &mus + &signers + &streams + &wholes
}

fn main() -> Result<(), Box<dyn Error>> {
    let (here, scratch) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir()?);
    let written_out = scratch.path().join("sets.rs");
    fs::write(&written_out, sets())?;
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(here.join("cbindgen.toml"))?)
        .with_src(here.join("../../crates/ffi/src/lib.rs"))
        .with_src(written_out)
        .generate()?
        .write(io::stdout());
    Ok(())
}
