//! `pqseal convert`.

use pqseal::sqisign_1d::FORMATS;
use pqseal_sqisign_verify::one_dim::testing::key_last;

use crate::shell::Shell;

/// A raw key, a message and a signature, if `name` is a one-dimensional format.
pub fn one_dim_sample(name: &str) -> Option<[Vec<u8>; 3]> {
    let format = FORMATS.iter().find(|format| format.name() == name)?;
    let (mut key, mut signature) = (vec![0; format.key_len()], vec![0; format.signature_len()]);
    key_last(format, b"", b"signed", &mut key, &mut signature).unwrap();
    Some([key, b"signed".into(), signature])
}

/// A folder with the raw key `k`, `m` and `m.sig`, and the start of a command that converts them.
fn signed(name: &str) -> (Shell, String) {
    let shell = Shell::new();
    for (file, bytes) in ["k", "m", "m.sig"]
        .into_iter()
        .zip(one_dim_sample(name).unwrap())
    {
        shell.write(file, bytes);
    }
    (
        shell,
        format!("convert --key k --scheme {name} --sig m.sig"),
    )
}

#[test]
fn a_signature_converts_there_and_back() {
    let (shell, convert) = signed("p248-smart");
    shell
        .run(&format!("{convert} --to p248-parallel --out wide m"))
        .exits(0, "wide.pub");
    shell
        .run("verify --insecure --key wide.pub --sig wide m")
        .exits(0, "warning");
    assert_eq!(shell.read("wide").len(), 448);
    let back = "convert -k wide.pub -s wide --to p248-smart -o - --key-out back.pub -";
    assert_eq!(shell.pipe(back, b"signed").ok().stdout, shell.read("m.sig"));
    shell.run("verify --insecure --key back.pub m").ok();
}

#[test]
fn standard_output_needs_a_file_for_a_key_that_changes() {
    let (shell, convert) = signed("p248-smart");
    let to = |name| shell.run(&format!("{convert} --to {name} --out - m"));
    assert!(
        to("p248-uncompressed")
            .exits(2, "--key-out")
            .stdout
            .is_empty()
    );
    assert_eq!(to("p248-parallel-compressed").ok().stdout.len(), 285);
}

#[test]
fn a_bad_request_writes_nothing() {
    let (shell, convert) = signed("p7-seeded");
    let run = |rest: &str| shell.run(&format!("{convert} {rest}"));
    shell.write("other", "not signed");
    run("--to p7-unseeded --out x other").exits(1, "does not match");
    run("--to p7-unseeded --out x missing").exits(2, "no such file");
    run("--to p4-seeded --out x m").exits(2, "only to p7-unseeded or p7-uncompressed");
    run("--to ml-dsa-44 --out x m").exits(2, "converts only");
    run("--to p7-unseeded --out x --key-out ./x m").exits(2, "one file");
    run("--to p7-unseeded --out other m").exits(2, "--force");
    run("--to p7-unseeded --out x --key-out other m").exits(2, "--force");
    run("--to p7-unseeded --force --out m.sig m").exits(2, "is an input");
    run("--to p7-unseeded --force --out other m").exits(2, "not a signature");
    run("--to p7-unseeded --force --out x --key-out other m").exits(2, "not a public key");
    std::os::unix::fs::symlink("nowhere", shell.path("y.pub")).unwrap();
    run("--to p7-unseeded --force --out y m").exits(2, "y.pub: is a link");
    shell.run("keygen --out lattice").ok();
    shell
        .run("convert --key lattice.pub --sig m.sig --to p7-unseeded --out x m")
        .exits(2, "one format only");
    assert!(!shell.path("x").exists() && !shell.path("x.pub").exists());
    run("--to p7-unseeded --out x m").ok();
    run("--to p7-uncompressed --force --out x m").ok();
}
