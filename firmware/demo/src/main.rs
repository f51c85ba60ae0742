//! Secure boot from end to end: makes a key, builds the bootloader around it, signs an image, and
//! boots that and several bad images under QEMU. It prints each command, for you to copy.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const TARGET: &str = "thumbv7em-none-eabihf";
const STARTED: &str = "application: running";
const REFUSED: &str = "boot: refused";
const FIRMWARE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A scratch folder, in which every command runs.
struct Demo {
    folder: PathBuf,
    pqseal: PathBuf,
}

impl Demo {
    fn new() -> Result<Self> {
        let folder = Path::new(FIRMWARE).join("target/demo");
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        let (folder, built) = (
            folder.canonicalize()?,
            env::var_os("PQSEAL").map(PathBuf::from),
        );
        let pqseal = built
            .clone()
            .unwrap_or(Path::new(FIRMWARE).join("../target/debug/pqseal"));
        let demo = Self { folder, pqseal };
        if built.is_none() {
            demo.run(env!("CARGO"), "build -q --manifest-path ../../../Cargo.toml --target-dir ../../../target -p pqseal-cli")?;
        }
        Ok(demo)
    }

    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let name = program.as_ref().file_name().unwrap_or_default();
        println!("$ {} {arguments}", name.display());
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split(' ')).current_dir(&self.folder);
        command.env("BOOT_KEY", self.folder.join("key.bin"));
        command
    }

    fn run(&self, program: impl AsRef<Path>, arguments: &str) -> Result {
        let status = self.command(program, arguments).status()?;
        status
            .success()
            .then_some(())
            .ok_or(format!("that command failed, {status}").into())
    }

    fn build(&self, package: &str, copy: &str, features: &str) -> Result {
        self.run(
            env!("CARGO"),
            &format!("build -q --release --target-dir .. --target {TARGET} -p {package}{features}"),
        )
        .map_err(|error| format!("{error}; has `rustup target add {TARGET}` been run?"))?;
        fs::copy(
            self.folder.join(format!("../{TARGET}/release/{package}")),
            self.folder.join(copy),
        )?;
        Ok(())
    }

    fn sign(&self, options: &str) -> Result {
        self.run(&self.pqseal, &format!("sign --force {options} image.bin"))
    }

    fn boot(&self, what: &str, expected: &str) -> Result {
        println!("# {what}");
        let arguments = "-M mps2-an386 -display none -semihosting -kernel bootloader";
        let output = self.command("qemu-system-arm", arguments).output();
        let output = output.map_err(|error| format!("cannot run qemu-system-arm: {error}"))?;
        let console = String::from_utf8_lossy(&output.stdout);
        println!("{console}");
        if output.status.success() != (expected == STARTED) || !console.contains(expected) {
            return Err(format!("{what}: expected \"{expected}\"").into());
        }
        Ok(())
    }

    /// Boots with one file changed, and restores it.
    fn boot_damaged(&self, what: &str, file: &str, damage: fn(&mut Vec<u8>)) -> Result {
        let path = self.folder.join(file);
        let (original, mut damaged) = (fs::read(&path)?, fs::read(&path)?);
        damage(&mut damaged);
        fs::write(&path, damaged)?;
        self.boot(what, REFUSED)?;
        Ok(fs::write(path, original)?)
    }

    /// Boots with the key's place in flash erased or zeroed, and restores it.
    fn boot_blank_keys(&self) -> Result {
        let path = self.folder.join("bootloader");
        let (original, key) = (fs::read(&path)?, fs::read(self.folder.join("key.bin"))?);
        let place = original.windows(key.len()).position(|bytes| bytes == key);
        let place = place.ok_or("the bootloader does not hold the key")?;
        for (what, fill) in [("An erased key", 0xff), ("A zeroed key", 0)] {
            let mut blank = original.clone();
            blank[place..][..key.len()].fill(fill);
            fs::write(&path, blank)?;
            self.boot(what, "boot: refused, the key is blank")?;
        }
        Ok(fs::write(path, original)?)
    }

    fn boot_good_and_bad(&self, options: &str) -> Result {
        self.sign(&format!("--key vendor.key --context boot-v1{options}"))?;
        self.boot("A good image", STARTED)?;
        self.boot_blank_keys()?;
        self.boot_damaged("A damaged image", "image.bin", |image| image[700] ^= 1)?;
        self.boot_damaged("A truncated image", "image.bin", |image| {
            image.truncate(1024)
        })?;
        self.boot_damaged("An oversized image", "image.bin", |image| {
            image.resize(3 << 20, 0)
        })?;
        self.boot_damaged("A truncated signature", "image.bin.sig", |signature| {
            signature.truncate(99)
        })?;
        self.sign(&format!("--key stranger.key --context boot-v1{options}"))?;
        self.boot("A foreign image", REFUSED)?;
        self.sign(&format!("--key vendor.key{options}"))?;
        self.boot("An image signed for another purpose", REFUSED)
    }
}

fn run() -> Result {
    let demo = Demo::new()?;
    demo.run(&demo.pqseal, "keygen --out vendor.key")?;
    demo.run(&demo.pqseal, "keygen --out stranger.key")?;
    demo.run(
        &demo.pqseal,
        "pubkey --key vendor.key.pub --format raw --out key.bin",
    )?;
    demo.build("application", "image.bin", "")?;

    demo.build("bootloader", "bootloader", "")?;
    demo.boot_good_and_bad("")?;
    match env::var("PQSEAL_OPENSSL") {
        Ok(openssl) => {
            demo.run(openssl, "pkeyutl -sign -inkey vendor.key -pkeyopt context-string:boot-v1 -in image.bin -out image.bin.sig")?;
            demo.boot("An image that OpenSSL signed", STARTED)?;
        }
        Err(_) => println!("# Skipped OpenSSL: set PQSEAL_OPENSSL to version 3.5 or later.\n"),
    }

    demo.build("bootloader", "bootloader", " --features prehash")?;
    demo.boot_good_and_bad(" --prehash sha256")?;
    println!("Every good image started, and every bad one was refused.");
    Ok(())
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
