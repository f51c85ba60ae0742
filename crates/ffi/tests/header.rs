//! The committed header is what cbindgen makes of the source.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config);
    let mut made = Vec::new();
    builder
        .with_src("src/lib.rs")
        .generate()
        .unwrap()
        .write(&mut made);
    if env::var_os("PQSEAL_WRITE_HEADER").is_some() {
        fs::write("include/pqseal.h", &made).unwrap();
    }
    let committed = fs::read("include/pqseal.h").unwrap();
    assert!(committed == made, "run again with PQSEAL_WRITE_HEADER=1");
}
