//! Files through the program, for every row of the scheme table.

use pqseal::any::AnyScheme;
use pqseal_cli::schemes;

use crate::shell::Shell;

/// Signing takes seconds in one dimension, so a plain run signs in one of those formats.
fn is_signed_here(scheme: AnyScheme) -> bool {
    let quick = !scheme.signs_in_variable_time() || scheme.name() == "round1-lvl1";
    scheme.secret_key_len().is_some() && (quick || pqseal_testkit::long_run())
}

/// A folder with the public key `k.pub`, `m` and `m.sig`; and `k` if the scheme signs.
fn signed(scheme: AnyScheme) -> Option<Shell> {
    let (shell, name) = (Shell::new(), scheme.name());
    if !is_signed_here(scheme) {
        let [public, message, signature] = crate::convert::one_dim_sample(scheme.name())?;
        shell.write("m", message);
        shell.write("m.sig", signature);
        let line = format!("pubkey --key - --scheme {name} --out k.pub");
        shell.pipe(&line, &public).ok();
        if scheme.secret_key_len().is_none() {
            let line = format!("keygen --insecure --scheme {name} --out k");
            shell.run(&line).exits(2, "only verifies");
        }
        return Some(shell);
    }
    for line in [&format!("keygen --scheme {name} --out k"), "sign --key k m"] {
        if scheme.status().is_insecure() {
            shell.run(line).exits(2, "--insecure");
            let run = shell.run(&format!("{line} --insecure")).exits(0, "warning");
            assert_eq!(
                run.stderr.contains("variable time"),
                scheme.signs_in_variable_time()
            );
        } else {
            assert_eq!(shell.run(line).ok().stderr, "");
        }
    }
    Some(shell)
}

fn verifies(scheme: AnyScheme, shell: &Shell) {
    let (name, signature) = (scheme.name(), shell.read("m.sig"));
    assert_eq!(signature.len(), scheme.signature_len());
    let unasked = shell.run("verify --key k.pub m");
    match scheme.status().is_insecure() {
        true => assert!(unasked.exits(2, "--insecure").stdout.is_empty()),
        false => drop(unasked.ok()),
    }
    let valid = shell.run("verify --insecure --key k.pub m").ok();
    let warned = valid.stderr.contains("warning");
    assert_eq!(warned, scheme.status().is_insecure(), "{name}");
    let inspected = shell.run("inspect k.pub").ok();
    assert_eq!(inspected.field("scheme"), name);
    assert!(valid.text().contains(inspected.field("fingerprint")));
    let inspected = shell.run(&format!("inspect --scheme {name} m.sig")).ok();
    assert!(inspected.field("kind").contains("signature"));

    let piped = "verify --insecure --key k.pub --sig m.sig -";
    shell.pipe(piped, &shell.read("m")).ok();
    shell.pipe(piped, b"another message").exits(1, "signature");
    let with_signature =
        |bytes: &[u8]| shell.pipe("verify --insecure --key k.pub --sig - m", bytes);
    with_signature(hex::encode(&signature).as_bytes()).ok();
    with_signature(&vec![0xff; signature.len()]).exits(1, "signature");
    with_signature(&signature[1..]).exits(2, "bytes");
    with_signature(&[&signature[..], &[0]].concat()).exits(2, "bytes");
    let status = if scheme.max_context_len() == 0 { 2 } else { 1 };
    let other_context = shell.run("verify --insecure --key k.pub --context c m");
    other_context.exits(status, "context");
}

/// A raw key is never taken for that of another scheme.
fn reads_a_raw_key(scheme: AnyScheme, shell: &Shell) {
    shell.run("pubkey --key k.pub --format raw --out raw").ok();
    let len = shell.read("raw").len();
    assert_eq!(len, scheme.public_key_len());
    let line = format!("verify --insecure --key raw --scheme {} m", scheme.name());
    shell.run(&line).ok();
    let has_len =
        |&row: &AnyScheme| row.public_key_len() == len || schemes::is_private_len(row, len);
    match schemes::all().filter(has_len).count() {
        1 => shell.run("verify --insecure --key raw m").ok(),
        _ => shell
            .run("verify --insecure --key raw m")
            .exits(2, "ambiguous"),
    };
}

fn signs(scheme: AnyScheme, shell: &Shell) {
    shell.run("verify --insecure --key k m").ok();
    assert_eq!(shell.run("pubkey --key k").ok().stdout, shell.read("k.pub"));
    let with_public = shell.run("sign --insecure --key k.pub --out x m");
    with_public.exits(2, "public key");
    let line = "sign --insecure --deterministic --key k --out -";
    let from_file = shell.run(&format!("{line} m")).ok().stdout;
    let from_pipe = shell.pipe(&format!("{line} -"), &shell.read("m")).ok();
    assert_eq!(from_file, from_pipe.stdout, "{}", scheme.name());
    assert_ne!(from_file, shell.read("m.sig"), "the default is hedged");
    shell
        .pipe("verify --insecure --key k.pub --sig - m", &from_file)
        .ok();
}

#[test]
fn files_pass_through_the_program() {
    for scheme in schemes::all() {
        let Some(shell) = signed(scheme) else {
            continue;
        };
        verifies(scheme, &shell);
        reads_a_raw_key(scheme, &shell);
        if is_signed_here(scheme) {
            signs(scheme, &shell);
        }
    }
}

#[test]
fn a_blank_public_key_is_no_key() {
    let shell = Shell::new();
    for scheme in schemes::all() {
        shell.write("m.sig", vec![0; scheme.signature_len()]);
        for byte in [0x00, 0xff] {
            shell.write("blank", vec![byte; scheme.public_key_len()]);
            let line = format!("verify --insecure --key blank --scheme {} m", scheme.name());
            let run = shell.run(&line).exits(2, "blank: ");
            assert!(
                run.stdout.is_empty() && run.stderr.contains("malformed"),
                "{run:?}"
            );
        }
    }
}

#[test]
fn schemes_lists_each_row_once() {
    let listing = Shell::new().run("schemes").ok();
    for scheme in schemes::all() {
        let is_its = |line: &&str| line.split(' ').next() == Some(scheme.name());
        let lines: Vec<_> = listing.text().lines().filter(is_its).collect();
        let [line] = lines[..] else {
            panic!("{lines:?}");
        };
        assert!(line.contains(&scheme.signature_len().to_string()));
        assert!(line.contains(&scheme.status().to_string()));
    }
}
