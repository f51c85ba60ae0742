//! Sets `cfg(unoptimised)` at opt-level 0, where inlined code shares no stack slots, and
//! `cfg(for_size)` at opt-level s.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(unoptimised, for_size)");
    match std::env::var("OPT_LEVEL").as_deref() {
        Ok("0") => println!("cargo::rustc-cfg=unoptimised"),
        Ok("s") => println!("cargo::rustc-cfg=for_size"),
        _ => {}
    }
}
