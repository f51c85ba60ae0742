//! `pqseal convert`.

use std::path::PathBuf;

use pqseal::any::AnyScheme;
use pqseal::sqisign_1d::{FORMATS, Format};

use crate::args::{self, KeyArgs};
use crate::decode::{self, Key, Role};
use crate::failure::{About, Result, refuse};
use crate::key_file::KeyFile;
use crate::message::Message;
use crate::output::{Kind, Name, Overwrite};
use crate::progress::Progress;
use crate::schemes;
use crate::terminal::{note, shown};
use crate::watched::Purpose;
use crate::{input, names};

/// Rewrite a one-dimensional SQIsign signature in another format of its prime
#[derive(clap::Args)]
#[command(after_help = "\
A larger format verifies faster. No private key is needed. A key file names its format, so the key
is written too; its bytes change only between some formats of p248.

Example:
  pqseal convert --key k.pub --sig app.sig --to p248-uncompressed --out fast.sig app
  pqseal verify --insecure --key fast.sig.pub --sig fast.sig app")]
pub struct Args {
    #[command(flatten)]
    key: KeyArgs,
    /// The signature to convert: raw bytes, hex or base64
    #[arg(short, long, value_name = "SIG")]
    sig: PathBuf,
    /// The format to write
    #[arg(long, value_name = "NAME", value_parser = args::scheme)]
    to: AnyScheme,
    /// The file for the new signature; `-` is standard output
    #[arg(short, long, value_name = "SIG")]
    out: PathBuf,
    /// The file for the key in the new format [default: that of --out, with .pub added]
    #[arg(long, value_name = "PUB")]
    key_out: Option<PathBuf>,
    /// Overwrite an existing signature and public key
    #[arg(short, long)]
    force: bool,
    /// The signed file; `-` is standard input
    file: PathBuf,
}

fn format_of(scheme: AnyScheme) -> Option<&'static Format> {
    let mut formats = FORMATS.iter().copied();
    formats.find(|format| format.name() == scheme.name())
}

fn formats(from: AnyScheme, to: AnyScheme) -> Result<[&'static Format; 2]> {
    let Some(source) = format_of(from) else {
        refuse!("{from} has one format only; one-dimensional SQIsign has several");
    };
    let reachable = |row: AnyScheme| format_of(row).filter(|target| source.converts_to(target));
    if let Some(target) = reachable(to) {
        return Ok([source, target]);
    }
    match schemes::names_where(|row| row != from && reachable(row).is_some()) {
        Some(names) => refuse!("{from} converts only to {names}, not to {to}"),
        None => refuse!("{from} is the only format on its prime"),
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (Args { sig, out, file, .. }, to) = (args, args.to);
    let inputs = || args.key.paths().chain([&**sig, &**file]);
    input::each_stream_once(inputs())?;
    for path in [sig, file] {
        input::check(path).about(path)?;
    }
    let overwrite = Overwrite::new(args.force, inputs());
    let signature_place = overwrite.destination(Name::Given(out), Kind::Signature)?;
    let beside_signature = names::suffixed(out, ".pub");
    let key_out = match &args.key_out {
        Some(path) => Some(Name::Given(path)),
        None => Some(Name::Derived(&beside_signature)).filter(|_| signature_place.is_file()),
    };
    let key_place = key_out.map(|name| overwrite.destination(name, Kind::PublicKey(Some(to))));
    let key_place = key_place.transpose()?;
    signature_place.probe()?;
    if let Some(key_place) = &key_place {
        key_place.probe()?;
        if key_place.is_same_as(&signature_place) {
            refuse!("--out and --key-out name one file");
        }
    }
    let key = KeyFile::read(&args.key, Role::Public)?;
    let (key, _) =
        key.open_checked(|scheme| scheme.map_or(Ok(()), |from| formats(from, to).map(drop)))?;
    let [source, target] = formats(key.scheme(), to)?;
    schemes::warn_if_insecure(key.scheme());

    let signature = input::read_small(sig).about(sig)?;
    let signature = decode::signature(&signature, key.scheme()).about(sig)?;
    let (mut new_key, mut new_signature) =
        (vec![0; target.key_len()], vec![0; target.signature_len()]);
    let progress = Progress::over(&[file]);
    Message::read(file, Purpose::Verifying, &progress, |message| {
        let conversion = source.start_conversion(target, key.public.as_bytes(), &signature);
        let mut conversion = conversion.map_err(pqseal::Error::from).about(file)?;
        let streamed = message.stream(&mut |chunk| conversion.update(chunk));
        streamed.about(file)?;
        let finished = conversion.finish(&mut new_key, &mut new_signature);
        finished.map_err(pqseal::Error::from).about(file)
    })?;
    drop(progress);

    // The key goes first, so that no signature is left without a key that verifies it.
    if let Some(place) = key_place {
        place.write(Key::from_public(to, &new_key)?.public.to_pem().as_bytes())?;
        let path = shown(place.path());
        note(format_args!("the key for {to} is in {path}"));
    } else if new_key != key.public.as_bytes() {
        refuse!("{to} writes its key differently; name a file for it with --key-out");
    }
    signature_place.write(&new_signature)
}
