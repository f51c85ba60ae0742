//! The target `files`: the program's reader of key and signature files.

use base64ct::{Base64, Encoding};
use pqseal_cli::decode::{self, Contents, Key, Role, pem};
use pqseal_cli::encode::pem_block;
use pqseal_cli::encryption::{Sealed, encrypt};
use pqseal_cli::schemes::{Entry, Source, TABLE};

use crate::Table;
use crate::table::take_array;

/// An input starts with the number of a scheme, which may stand for no `--scheme` at all.
const NO_SCHEME: u8 = u8::MAX;

pub fn add(table: &mut Table) {
    table.case("files", key_files, |mut file| {
        let [number] = take_array(&mut file);
        for role in [Role::Public, Role::Private] {
            read_key(file, TABLE.get(usize::from(number)), role);
        }
    });
    let signatures = || {
        let files = |(number, scheme): (u8, &Entry)| {
            encodings(&vec![0xF0; scheme.signature_len]).map(|file| numbered(number, &file))
        };
        (0..).zip(TABLE).step_by(5).flat_map(files).collect()
    };
    table.case("files", signatures, |mut file| {
        let [number] = take_array(&mut file);
        let scheme = &TABLE[usize::from(number) % TABLE.len()];
        if let Ok(signature) = decode::signature(file, scheme) {
            assert_eq!(signature.len(), scheme.signature_len);
        }
    });
}

/// Any key that is read must come back from the file that the program writes for it.
fn read_key(file: &[u8], chosen: Option<&'static Entry>, role: Role) {
    match decode::contents(file, role) {
        // Not opened: a derivation within the limits may still take seconds.
        Ok((Contents::Encrypted(_, der), _)) => drop(Sealed::new(&der).map(|s| s.describe())),
        Ok((contents, _)) => {
            if let Ok(key) = decode::key(&contents, chosen, role) {
                let (written, _) = decode::contents(&key.public_pem(), Role::Public).unwrap();
                let again = decode::key(&written, None, Role::Public).unwrap();
                assert_eq!(again.fingerprint(), key.fingerprint());
            }
        }
        Err(failure) => assert!(!failure.cause.is_empty()),
    }
}

fn numbered(number: u8, file: &[u8]) -> Vec<u8> {
    [&[number], file].concat()
}

fn encodings(bytes: &[u8]) -> [Vec<u8>; 3] {
    let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    [
        bytes.into(),
        hex.into(),
        Base64::encode_string(bytes).into(),
    ]
}

fn key_files() -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for (number, scheme) in (0..).zip(TABLE).step_by(4) {
        // These keys take seconds to make or to read.
        let Some(signer) = scheme.signer.as_ref().filter(|_| !scheme.variable_time) else {
            files.push(numbered(number, &vec![0; scheme.public_len]));
            continue;
        };
        let short = vec![0xF0; signer.short_len];
        let key = Key::from_private(scheme, Source::Raw(&short)).unwrap();
        let stored = key.private.as_ref().unwrap().stored().unwrap();
        for bytes in [&short[..], &stored[..], key.public.raw()] {
            files.extend(encodings(bytes).map(|file| numbered(number, &file)));
        }
        let mut unnamed = vec![
            key.public_pem(),
            pem_block(scheme, pem::PRIVATE, &stored).to_vec(),
        ];
        if let Some(der) = key.public.der() {
            let sealed = encrypt(&stored, b"passphrase").unwrap();
            unnamed.extend([
                der,
                pem_block(scheme, pem::ENCRYPTED, &sealed).to_vec(),
                sealed,
            ]);
        }
        files.extend(unnamed.iter().map(|file| numbered(NO_SCHEME, file)));
    }
    files
}
