//! `verify` drops a private key before it reads its file, so by then no copy may be left.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::process::Stdio;

use pqseal::ml_dsa::MlDsa65;
use pqseal::{Keypair, SigningKey};

use crate::shell::{PROGRAM, Shell, pem_body};

/// All writable memory of the program, at a time when it is reading standard input.
fn memory(shell: &Shell, line: &str) -> Vec<u8> {
    let mut command = shell.command(PROGRAM, line);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    // More than a pipe holds.
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(&vec![0; 2 << 20])
        .unwrap();
    let maps = fs::read_to_string(format!("/proc/{}/maps", child.id())).unwrap();
    let mem = File::open(format!("/proc/{}/mem", child.id())).unwrap();
    let mut all = Vec::new();
    for map in maps.lines().filter(|map| map.contains(" rw")) {
        let mut bounds = map
            .split(['-', ' '])
            .map(|hex| u64::from_str_radix(hex, 16).unwrap());
        let (start, end) = (bounds.next().unwrap(), bounds.next().unwrap());
        let mut bytes = vec![0; (end - start) as usize];
        mem.read_exact_at(&mut bytes, start).unwrap();
        all.extend(bytes);
    }
    assert_eq!(child.wait().unwrap().code(), Some(1));
    all
}

#[test]
fn a_dropped_key_leaves_no_copy() {
    let shell = Shell::signed();
    // The allocator overwrites the first 16 bytes of a block that is freed.
    let passphrase = b"a passphrase that is long enough to show after a free";
    shell.write("pass", passphrase);
    let pem = shell.read("k");
    let key = SigningKey::<MlDsa65>::from_der(&pem_body(&pem)).unwrap();
    let (seed, expanded) = (key.short_key().unwrap(), key.as_bytes());
    let seed_hex = hex::encode(seed);
    shell.write("hex", &seed_hex);
    shell.write("raw", expanded);
    let wide = |text: &[u8]| text.iter().flat_map(|&byte| [byte, 0]).collect::<Vec<_>>();
    shell.write("wide", [&b"\xff\xfe"[..], &wide(&pem)].concat());
    shell.write("wide-pass", [&b"\xff\xfe"[..], &wide(passphrase)].concat());
    shell.write("pair", [&pem[..], &shell.read("k.pub")].concat());
    crate::encrypted::encrypt_cheaply(&shell, "sealed", str::from_utf8(passphrase).unwrap());
    let secrets = [
        ("the seed", &seed[16..]),
        ("the seed in hex", &seed_hex.as_bytes()[32..]),
        ("the seed in base64", &pem[64..88]),
        ("K", &expanded[32..64]),
        ("s1", &expanded[200..232]),
        ("the passphrase", &passphrase[20..]),
    ];
    for file in [
        "k",
        "hex",
        "raw",
        "wide",
        "pair",
        "sealed --passphrase-file pass",
        "sealed --passphrase-file wide-pass",
    ] {
        let memory = memory(
            &shell,
            &format!("verify --scheme ml-dsa-65 -k {file} -s m.sig -"),
        );
        let holds = |bytes: &[u8]| memory.windows(bytes.len()).any(|window| window == bytes);
        assert!(holds(key.verifying_key().as_bytes()), "the search works");
        for (name, secret) in secrets {
            assert!(!holds(secret), "{name} is left from {file}");
        }
    }
}
