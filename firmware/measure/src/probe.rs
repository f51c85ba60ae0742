//! Builds the probe for a target, and runs it there.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use crate::Result;

pub const CORTEX_M4: &str = "thumbv7em-none-eabihf";
pub const CORTEX_M0: &str = "thumbv6m-none-eabi";
pub const CORTEX_M33: &str = "thumbv8m.main-none-eabihf";
pub const RISC_V: &str = "riscv32imac-unknown-none-elf";
pub const AARCH64: &str = "aarch64-unknown-linux-gnu";
pub const WASM: &str = "wasm32-unknown-unknown";

pub const TINY: &[&str] = &["pqseal_tiny"];
pub const WATCHDOG: &[&str] = &["pqseal_watchdog"];

/// Puts the cases in new pages of the module's memory, and exits with its result.
const NODE: &str = "const [code, cases] = process.argv.slice(1).map(path => fs.readFileSync(path));
    const { memory, run_cases } = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
    const at = memory.grow(1 + (cases.length >> 16)) << 16;
    new Uint8Array(memory.buffer).set(cases, at);
    process.exit(run_cases(at, cases.length));";

/// An input of a job, and the verdict that it must give.
#[derive(Clone, Default)]
pub struct Case {
    pub job: usize,
    pub verdict: bool,
    /// Whether to take the public values of the case before.
    pub replay: bool,
    pub key: Vec<u8>,
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
}

impl Case {
    fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.job as u8, self.verdict.into(), self.replay.into()];
        for field in [&self.key, &self.message, &self.signature] {
            bytes.extend((field.len() as u32).to_le_bytes());
            bytes.extend(field);
        }
        bytes
    }
}

/// What a case took on bare metal.
#[derive(Clone, Copy)]
pub struct Cost {
    pub stack: u64,
    pub instructions: u64,
    pub unwiped_words: u64,
}

/// One build of the probe.
#[derive(Clone)]
pub struct Build {
    pub target: &'static str,
    /// `release` has opt-level `s`, and `fast` has 3.
    pub profile: &'static str,
    pub feature: &'static str,
    /// Paths of functions, from inside the probe's module `jobs`.
    pub jobs: Vec<String>,
    pub no_panic: bool,
    /// The names for `--cfg`.
    pub cfgs: &'static [&'static str],
}

/// A built probe, which the next build for its target replaces.
pub struct Probe {
    target: &'static str,
    program: PathBuf,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn output(command: &mut Command) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {name}: {error}"))?;
    if !output.status.success() {
        let text = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed, {}:\n{text}", output.status).into());
    }
    Ok(output)
}

impl Build {
    /// For a Cortex-M4 at opt-level `s`.
    pub fn new(feature: &'static str, jobs: impl IntoIterator<Item = String>) -> Self {
        let jobs = jobs.into_iter().collect();
        Self {
            target: CORTEX_M4,
            profile: "release",
            feature,
            jobs,
            no_panic: false,
            cfgs: &[],
        }
    }

    pub fn link(&self) -> Result<Probe> {
        let folder = root().join("target").join(self.cfgs.concat());
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(root())
            .env("PROBE_JOBS", self.jobs.join(","));
        cargo.args([
            "build",
            "-q",
            "--locked",
            "-p",
            "probe",
            "--target",
            self.target,
        ]);
        cargo.args(["--profile", self.profile, "--features", self.feature]);
        cargo.arg("--target-dir").arg(&folder);
        if self.no_panic {
            cargo.args(["--features", "no-panic"]);
        }
        let mut configure = |setting: &str| {
            cargo.args(["--config", &format!("target.{}.{setting}", self.target)]);
        };
        for name in self.cfgs {
            configure(&format!("rustflags=['--cfg={name}']"));
        }
        if self.target == CORTEX_M33 {
            configure("rustflags=['-Ctarget-feature=+dsp']");
        }
        if self.target == AARCH64 {
            configure("linker='aarch64-linux-gnu-gcc'");
        }
        output(&mut cargo)?;
        let name = if self.target == WASM {
            "probe.wasm"
        } else {
            "probe"
        };
        let program = folder.join(self.target).join(self.profile).join(name);
        Ok(Probe {
            target: self.target,
            program,
        })
    }

    /// The program, unless a path in it leads to a panic.
    pub fn link_without_panic(&self) -> Result<Option<Probe>> {
        match (Self {
            no_panic: true,
            ..self.clone()
        })
        .link()
        {
            Err(error)
                if error
                    .to_string()
                    .contains("undefined symbol: a_path_leads_to_a_panic") =>
            {
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}

impl Probe {
    /// The emulator's command line, with a time limit.
    pub fn command(&self, cases: &[Case]) -> Result<Command> {
        let (file, bytes) = (
            self.program.with_extension("cases"),
            cases.iter().flat_map(Case::encode),
        );
        let bytes: Vec<u8> = bytes.collect();
        fs::write(&file, &bytes)?;
        let (emulator, input): (&[&str], u32) = match self.target {
            CORTEX_M4 => (&["qemu-system-arm", "-M", "mps2-an386"], 0x2100_0000),
            CORTEX_M33 => (&["qemu-system-arm", "-M", "mps2-an505"], 0x8000_0000),
            // A Cortex-M3, since QEMU's Cortex-M0 board has only 16 KiB.
            CORTEX_M0 => (&["qemu-system-arm", "-M", "mps2-an385"], 0x2100_0000),
            RISC_V => (
                &["qemu-system-riscv32", "-M", "virt", "-bios", "none"],
                0x8100_0000,
            ),
            AARCH64 => (&["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], 0),
            _ => (&["node", "-e", NODE], 0),
        };
        let mut command = Command::new("timeout");
        command.arg("900").args(emulator);
        if input == 0 {
            command.arg(&self.program).arg(file);
            return Ok(command);
        }
        command
            .args([
                "-display",
                "none",
                "-nic",
                "none",
                "-semihosting",
                "-kernel",
            ])
            .arg(&self.program);
        command.args([
            "-device",
            &format!("loader,addr={input:#x},data={},data-len=4", bytes.len()),
        ]);
        let load = format!(
            "loader,addr={:#x},force-raw=on,file={}",
            input + 4,
            file.display()
        );
        command.args(["-device", &load]);
        Ok(command)
    }

    /// Fails unless each case gives its verdict.
    pub fn run(&self, cases: &[Case]) -> Result {
        output(&mut self.command(cases)?).map(drop)
    }

    /// The same on bare metal, with what each case took.
    pub fn measure(&self, cases: &[Case]) -> Result<Vec<Cost>> {
        let report = output(self.command(cases)?.args(["-icount", "shift=0"]))?.stderr;
        let parse = |line: &str| {
            let mut numbers = line
                .split(' ')
                .map(|number| u64::from_str_radix(number, 16).ok());
            Some(Cost {
                stack: numbers.next()??,
                instructions: numbers.next()??,
                unwiped_words: numbers.next()??,
            })
        };
        let costs: Vec<Cost> = String::from_utf8(report)?
            .lines()
            .filter_map(parse)
            .collect();
        if costs.len() != cases.len() {
            return Err("the probe did not report every case".into());
        }
        Ok(costs)
    }

    /// The bytes of code and constants. Fails if there is any static RAM.
    pub fn flash(&self) -> Result<u64> {
        let table = String::from_utf8(
            output(Command::new("arm-none-eabi-size").arg(&self.program))?.stdout,
        )?;
        match table
            .lines()
            .last()
            .unwrap_or("")
            .split_whitespace()
            .collect::<Vec<_>>()[..]
        {
            [text, "0", "0", ..] => Ok(text.parse()?),
            _ => Err(format!("the program has static RAM:\n{table}").into()),
        }
    }
}
