//! `aarch64 counts|fields|leaks`, under QEMU with the plugin in `checks/meter`. `cargo xtask` builds
//! both and calls this.

#[cfg(all(target_os = "linux", target_arch = "aarch64"))]
#[path = "."]
mod guest {
    pub mod counts;
    pub mod fields;
    pub mod leaks;
    mod meter;
    mod operations;
    mod own_stack;
    #[cfg(pqseal_peers)]
    mod peer;
    mod public_values;
}

use std::process::ExitCode;

#[cfg(all(target_os = "linux", target_arch = "aarch64"))]
fn main() -> ExitCode {
    let passed = match std::env::args().nth(1).as_deref() {
        Some("counts") => guest::counts::meet_their_limits(),
        Some("fields") => guest::fields::gain(),
        Some("leaks") => guest::leaks::are_absent(),
        _ => {
            eprintln!("usage: aarch64 counts|fields|leaks");
            false
        }
    };
    ExitCode::from(u8::from(!passed))
}

#[cfg(not(all(target_os = "linux", target_arch = "aarch64")))]
fn main() -> ExitCode {
    eprintln!("this program runs under QEMU: see `cargo xtask check aarch64`");
    ExitCode::FAILURE
}
