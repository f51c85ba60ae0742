//! The files in `tests/stored`, which the program once wrote and must always open. They never change.

use std::fs;
use std::path::Path;

use pqseal_cli::schemes;

use crate::shell::{Shell, pem_body};

pub fn stored() -> Shell {
    let (shell, folder) = (
        Shell::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored"),
    );
    for file in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        shell.write(file.file_name(), fs::read(file.path()).unwrap());
    }
    shell
}

#[test]
fn every_scheme_opens_its_stored_keys_and_signature() {
    let shell = stored();
    for scheme in schemes::all() {
        let name = scheme.name();
        let verify = format!("verify --insecure --key {name}.pub --sig {name}.sig");
        assert!(
            shell
                .run(&format!("{verify} message"))
                .ok()
                .text()
                .contains(name)
        );
        shell.run(&format!("{verify} m")).exits(1, "");
        if scheme.secret_key_len().is_some() {
            let public = shell.run(&format!("pubkey --key {name}.key")).ok();
            assert_eq!(public.stdout, shell.read(format!("{name}.pub")), "{name}");
        }
    }
}

#[test]
fn a_raw_private_key_as_long_as_a_hybrids_public_key_needs_no_scheme() {
    let shell = stored();
    shell.write("raw", pem_body(&shell.read("eaglesign-3-plus.key")));
    let public = shell.run("pubkey --key raw").ok();
    assert_eq!(public.stdout, shell.read("eaglesign-3-plus.pub"));
}

#[test]
fn force_knows_the_stored_files_of_every_scheme_as_its_own() {
    let shell = stored();
    shell.run("keygen -o k").ok();
    for name in schemes::all().map(|scheme| scheme.name()) {
        shell.run(&format!("sign -f -k k -o {name}.sig m")).ok();
        shell.run(&format!("pubkey -f -k k -o {name}.pub")).ok();
        shell.run(&format!("keygen -f -o {name}.key")).ok();
    }
    shell.run("keygen -f -o ml-dsa-65.encrypted.key").ok();
}

#[test]
fn the_other_forms_of_keys_and_signatures_open() {
    let shell = stored();
    for name in ["ml-dsa-65", "ml-dsa-65-ed25519", "dilithium-r2-3"] {
        let key = format!("--key {name}.encrypted.key --passphrase-file passphrase");
        let public = shell.run(&format!("pubkey {key}")).ok();
        assert_eq!(public.stdout, shell.read(format!("{name}.encrypted.pub")));
    }
    for options in [
        "--key ml-dsa-65.der --sig ml-dsa-65.sig",
        "--key ml-dsa-65.jwk --sig ml-dsa-65.sig",
        "--key ml-dsa-65.raw --sig ml-dsa-65.sig",
        "--key ml-dsa-65.pub --sig ml-dsa-65.context.sig --context boot",
        "--key ml-dsa-65.pub --sig ml-dsa-65.sha512.sig --prehash sha512",
    ] {
        shell.run(&format!("verify {options} message")).ok();
    }
}
