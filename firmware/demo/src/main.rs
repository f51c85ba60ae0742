//! Secure boot from end to end: copies the bootloader out of the repository, runs the commands of its
//! README, and then boots good and bad images under QEMU. It prints each command, for you to copy.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
type Damage = fn(&mut Vec<u8>);

const STARTED: &str = "application: running";
const MISMATCH: &str = "refused, the signature does not match";
const SUPERSEDED: &str = "refused, the version is too old, or the key is revoked";
const BUILT: &str = "target/thumbv7em-none-eabihf/release";
const SIGNATURE_LEN: usize = 3309;

/// A copy of the bootloader, in which every command runs.
struct Demo {
    checkout: PathBuf,
    folder: tempfile::TempDir,
    pqseal: PathBuf,
    /// The README's last command.
    qemu: String,
}

impl Demo {
    /// Follows the README.
    fn new() -> Result<Self> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .canonicalize()?;
        let readme = fs::read_to_string(checkout.join("firmware/bootloader/README.md"))?;
        let commands = readme
            .split("```")
            .nth(1)
            .and_then(|block| block.strip_prefix("sh"));
        let commands = commands.ok_or("the README has no commands")?;
        let qemu = &commands[commands
            .find("qemu-system")
            .ok_or("the README boots nothing")?..];
        let built = env::var_os("PQSEAL").map(std::path::absolute).transpose()?;
        let demo = Self {
            pqseal: built
                .clone()
                .unwrap_or(checkout.join("target/debug/pqseal")),
            checkout,
            folder: tempfile::tempdir()?,
            qemu: format!("built={BUILT}; {}", qemu.trim()),
        };
        if built.is_none() {
            demo.run(r#"(cd "$CHECKOUT" && cargo build -q --target-dir target -p pqseal-cli)"#)?;
        }
        // The copy takes the repository's compiler, and keeps what that builds for the next run.
        demo.run(
            r#"tar -cC "$CHECKOUT/firmware/bootloader" --exclude=./{target,keys} . | tar -x
cp "$CHECKOUT/rust-toolchain.toml" .
mkdir -p "$CHECKOUT/firmware/target/demo" && ln -s "$CHECKOUT/firmware/target/demo" target"#,
        )?;
        demo.expect("The README", commands, STARTED)?;
        Ok(demo)
    }

    fn shell(&self, script: &str) -> Command {
        println!("$ {}", script.trim());
        let script = format!("pqseal() {{ \"$PQSEAL\" \"$@\"; }}\n{script}");
        let mut command = Command::new("bash");
        command
            .args(["-ec", &script])
            .current_dir(&self.folder)
            .env_remove("CARGO_TARGET_DIR")
            .env_remove("BOOT_KEYS");
        command
            .env("CHECKOUT", &self.checkout)
            .env("PQSEAL", &self.pqseal);
        command
    }

    fn run(&self, script: &str) -> Result {
        let status = self.shell(script).status()?;
        status
            .success()
            .then_some(())
            .ok_or(format!("that command failed, {status}").into())
    }

    fn expect(&self, what: &str, script: &str, expected: &str) -> Result {
        println!("# {what}");
        let output = self.shell(script).output()?;
        let console = String::from_utf8_lossy(&output.stdout);
        println!("{console}");
        if output.status.success() != (expected == STARTED) || !console.contains(expected) {
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(format!("{what}: expected \"{expected}\"\n{errors}").into());
        }
        Ok(())
    }

    /// Makes `next.img`, from the key, its index, the version and any options.
    fn image(&self, key: &str, index: u8, version: u8, options: &str) -> Result {
        self.run(&format!("./make-image keys/{key}.key {index} {version} {BUILT}/examples/application next.img{options}"))
    }

    fn boot(&self, what: &str, expected: &str) -> Result {
        let script = format!("dd if=next.img of=flash.bin conv=notrunc; {}", self.qemu);
        self.expect(what, &script, expected)
    }

    /// Boots with one file changed, and restores it.
    fn boot_damaged(
        &self,
        what: &str,
        file: &str,
        expected: &str,
        damage: impl FnOnce(&mut Vec<u8>),
    ) -> Result {
        let path = self.folder.path().join(file);
        let (original, mut damaged) = (fs::read(&path)?, fs::read(&path)?);
        damage(&mut damaged);
        fs::write(&path, damaged)?;
        self.boot(what, expected)?;
        Ok(fs::write(path, original)?)
    }

    fn boot_bad_images(&self) -> Result {
        self.image("0", 0, 1, "")?;
        let damage: [(_, _, Damage); 6] = [
            ("A damaged program", MISMATCH, |image| image[700] ^= 1),
            ("A raised version", MISMATCH, |image| image[8] = 200),
            ("The other key's index", MISMATCH, |image| image[12] = 1),
            ("An oversized image", "too large", |image| image[6] = 48),
            ("An update that was cut short", MISMATCH, |image| {
                image[1024..].fill(0xff)
            }),
            ("Erased flash", "no image", |image| image.fill(0xff)),
        ];
        for (what, expected, damage) in damage {
            self.boot_damaged(what, "next.img", expected, damage)?;
        }
        let (program, key) = (
            format!("{BUILT}/bootloader"),
            fs::read(self.folder.path().join("keys/0.bin"))?,
        );
        for (what, fill) in [("An erased key", 0xff), ("A zeroed key", 0)] {
            self.boot_damaged(what, &program, "the key is blank", |program| {
                if let Some(at) = program.windows(key.len()).position(|bytes| bytes == key) {
                    program[at..][..key.len()].fill(fill);
                }
            })?;
        }
        self.sign_again("pqseal sign --key keys/0.key --out - signed")?;
        self.boot("An image signed for another purpose", MISMATCH)?;
        self.run("pqseal keygen --out keys/stranger.key")?;
        self.image("stranger", 0, 9, "")?;
        self.boot("A foreign image", MISMATCH)
    }

    /// Replaces the signature with what `signer` prints for the file `signed`.
    fn sign_again(&self, signer: &str) -> Result {
        let image = fs::read(self.folder.path().join("next.img"))?;
        fs::write(
            self.folder.path().join("signed"),
            &image[..image.len() - SIGNATURE_LEN],
        )?;
        self.run(&format!("{{ cat signed; {signer}; }} >next.img"))
    }
}

fn run() -> Result {
    let demo = Demo::new()?;
    demo.boot_bad_images()?;
    for (what, index, version, expected) in [
        (
            "The same version, since no bad image has raised the counter",
            0,
            1,
            STARTED,
        ),
        ("An older version", 0, 0, SUPERSEDED),
        ("The last version of key 0", 0, 255, STARTED),
        ("The version that started before", 0, 1, SUPERSEDED),
        ("The first version of key 1", 1, 0, STARTED),
        ("The revoked key", 0, 255, SUPERSEDED),
    ] {
        demo.image(&index.to_string(), index, version, "")?;
        demo.boot(what, expected)?;
    }

    demo.image("stranger", 1, 1, "")?;
    if env::var_os("PQSEAL_OPENSSL").is_some() {
        demo.sign_again(r#""$PQSEAL_OPENSSL" pkeyutl -sign -inkey keys/1.key -pkeyopt context-string:boot-v2 -in signed"#)?;
        demo.boot("An image that OpenSSL signed", STARTED)?;
    } else {
        println!("# Skipped OpenSSL: set PQSEAL_OPENSSL to version 3.5 or later.\n");
    }

    demo.run("cargo build -q --release --target thumbv7em-none-eabihf --features prehash")?;
    demo.image("1", 1, 1, " --prehash sha256")?;
    demo.boot("A pre-hashed image", STARTED)?;
    demo.boot_damaged("A damaged one", "next.img", MISMATCH, |image| {
        image[700] ^= 1
    })?;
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
