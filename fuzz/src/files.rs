//! The target `files`: the program's reader of key and signature files.

use base64ct::{Base64, Encoding};
use pqseal::any::{AnyScheme, AnyVerifyingKey, pem_block};
use pqseal::ml_dsa::MlDsa44;
use pqseal::pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pqseal::pkcs8::der::{Encode, Tag};
use pqseal::pkcs8::pkcs5::pbes2::{
    EncryptionScheme, Kdf, Parameters, Pbkdf2Params, Pbkdf2Prf, ScryptParams,
};
use pqseal::pkcs8::{EncodePrivateKey, EncryptedPrivateKeyInfoRef};
use pqseal_cli::decode::{self, Contents, Key, Role, jwk, pem};
use pqseal_cli::encryption::{Sealed, encrypt};
use pqseal_cli::failure::Failure;
use pqseal_cli::schemes;

use crate::table::{Table, take_array};

/// An input starts with the number of a scheme, which may stand for no `--scheme` at all.
const NO_SCHEME: u8 = u8::MAX;
const PASSPHRASE: &[u8] = b"passphrase";

pub fn add(table: &mut Table) {
    table.case("files", key_files, |mut file| {
        let [number] = take_array(&mut file);
        for role in [Role::Public, Role::Private] {
            read_key(file, schemes::all().nth(number.into()), role);
        }
    });
    table.case("files", encrypted_files, |file| {
        read_key(file, None, Role::Private)
    });
    table.case("files", rings, |file| {
        if let Ok(Some(keys)) = decode::ring(file, None).inspect_err(is_told) {
            let written = String::from_iter(keys.iter().map(|key| key.to_pem()));
            let again = decode::ring(written.as_bytes(), None).unwrap();
            assert_eq!(again.unwrap_or(keys[..1].into()), keys);
        }
    });
    table.case("files", web_keys, |file| read_key(file, None, Role::Public));
    table.case("files", certificates, |file| {
        match decode::certified_key(file) {
            Some(Ok((contents, _))) => {
                drop(decode::key(&contents, None, Role::Public).inspect_err(is_told))
            }
            Some(Err(failure)) => is_told(&failure),
            None => {}
        }
    });
    let signatures = || {
        let files = |(number, scheme): (u8, AnyScheme)| {
            encodings(&vec![0xF0; scheme.signature_len()]).map(|file| numbered(number, &file))
        };
        (0..)
            .zip(schemes::all())
            .step_by(5)
            .flat_map(files)
            .collect()
    };
    table.case("files", signatures, |mut file| {
        let [number] = take_array(&mut file);
        let scheme = schemes::all().cycle().nth(number.into()).unwrap();
        if let Ok(signature) = decode::signature(file, scheme) {
            assert_eq!(signature.len(), scheme.signature_len());
        }
    });
}

/// Any key that is read must come back from the file that the program writes for it.
fn read_key(file: &[u8], chosen: Option<AnyScheme>, role: Role) {
    let key = decode::contents(file, role).and_then(|(contents, _)| match contents.parts().0 {
        Contents::Encrypted(label, der) => {
            let sealed = Sealed::new(der)?;
            match is_quick(sealed.derivation()) {
                true => sealed.open(&[PASSPHRASE.to_vec().into()], *label, chosen),
                false => Err(Failure::new(sealed.describe())),
            }
        }
        Contents::Raw(raw) | Contents::Private(_, raw)
            if (chosen.or(contents.scheme()))
                .is_some_and(|s| is_slow(s) && schemes::is_private_len(s, raw.len())) =>
        {
            Err(Failure::new("left to the target `keys`"))
        }
        _ => decode::key(&contents, chosen, role),
    });
    match key {
        Ok(key) => {
            let (written, _) =
                decode::contents(key.public.to_pem().as_bytes(), Role::Public).unwrap();
            let again = decode::key(&written, None, Role::Public).unwrap();
            assert_eq!(again.public, key.public);
        }
        Err(failure) => is_told(&failure),
    }
}

fn is_told(Failure { cause, .. }: &Failure) {
    assert!(!cause.is_empty() && !cause.contains(char::is_control));
}

/// The key whose short form is 0xF0 throughout.
fn public(name: &str) -> AnyVerifyingKey {
    let scheme = schemes::named(name).unwrap();
    let short = vec![0xF0; scheme.short_key_len().unwrap()];
    Key::from_private(scheme, &short).unwrap().public
}

fn rings() -> Vec<Vec<u8>> {
    let blocks =
        ["ml-dsa-44", "ml-dsa-44-ed25519", "dilithium-r2-1"].map(|name| public(name).to_pem());
    vec![
        blocks[..2].concat().into(),
        blocks.join("# comment\n").into(),
    ]
}

fn web_keys() -> Vec<Vec<u8>> {
    let (key, seed) = (
        jwk::encode(&public("ml-dsa-44")),
        Base64::encode_string(&[0xF0; 32]),
    );
    vec![
        key.replacen('{', &format!("{{\"priv\":\"{seed}\","), 1)
            .into(),
        key.into(),
    ]
}

/// The least that has the shape of one.
fn certificates() -> Vec<Vec<u8>> {
    let sequence = |parts: &[&[u8]]| AnyRef::new(Tag::Sequence, &parts.concat())?.to_der();
    let key = public("ml-dsa-44");
    let signed = sequence(&[b"\x02\x01\x01\x30\x00", &key.to_der().unwrap()]).unwrap();
    let der = sequence(&[&signed, b"\x30\x00\x03\x01\x00"]).unwrap();
    let text = pem_block(key.scheme(), "CERTIFICATE", &der);
    encodings(&der)
        .into_iter()
        .chain([text.as_bytes().into()])
        .collect()
}

/// Whether its private keys can take seconds to make or to read.
fn is_slow(scheme: AnyScheme) -> bool {
    scheme.signs_in_variable_time() || scheme.name().starts_with("sqisign")
}

/// A derivation within the program's limits may still take seconds.
fn is_quick(kdf: &Kdf) -> bool {
    let scrypt_work = |p: &ScryptParams| {
        p.cost_parameter * u64::from(p.block_size) * u64::from(p.parallelization)
    };
    kdf.pbkdf2().is_some_and(|p| p.iteration_count <= 256)
        || kdf.scrypt().is_some_and(|p| scrypt_work(p) <= 256)
}

/// An ML-DSA key under each derivation and cipher that the program reads, and a labelled raw key.
fn encrypted_files() -> Vec<Vec<u8>> {
    let pbkdf2 = Pbkdf2Params::hmac_sha256(2, &[1; 8]).unwrap();
    let derivations = [
        Kdf::Pbkdf2(pbkdf2),
        Kdf::Pbkdf2(Pbkdf2Params {
            prf: Pbkdf2Prf::HmacWithSha1,
            ..pbkdf2
        }),
        Kdf::Scrypt(ScryptParams {
            salt: pbkdf2.salt,
            cost_parameter: 4,
            block_size: 1,
            parallelization: 1,
            key_length: None,
        }),
    ];
    let ciphers = [
        EncryptionScheme::Aes128Cbc { iv: [2; 16] },
        EncryptionScheme::Aes192Cbc { iv: [2; 16] },
        EncryptionScheme::Aes256Cbc { iv: [2; 16] },
        EncryptionScheme::Aes256Gcm { nonce: [2; 12] },
        EncryptionScheme::DesEde3Cbc { iv: [2; 8] },
    ];
    let pkcs8 = crate::samples::key::<MlDsa44>().to_pkcs8_der().unwrap();
    let labelled = schemes::named("dilithium-r2-1").unwrap();
    let mut files = Vec::new();
    for (kdf, encryption) in derivations.iter().flat_map(|kdf| ciphers.map(|c| (kdf, c))) {
        let [der, raw] = [pkcs8.as_bytes(), &[0xF0; 96]].map(|plain| {
            let parameters = Parameters {
                kdf: kdf.clone(),
                encryption,
            };
            let data = parameters.encrypt(PASSPHRASE, plain).unwrap();
            let info = EncryptedPrivateKeyInfoRef {
                encryption_algorithm: parameters.into(),
                encrypted_data: OctetStringRef::new(&data).unwrap(),
            };
            info.to_der().unwrap()
        });
        files.extend([
            der,
            pem_block(labelled, pem::ENCRYPTED, &raw).as_bytes().into(),
        ]);
    }
    files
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
    for (number, scheme) in (0..).zip(schemes::all()).step_by(4) {
        let Some(short_len) = scheme.short_key_len().filter(|_| !is_slow(scheme)) else {
            files.push(numbered(number, &vec![1; scheme.public_key_len()]));
            continue;
        };
        let short = vec![0xF0; short_len];
        let key = Key::from_private(scheme, &short).unwrap();
        let stored = decode::stored(key.private.as_ref().unwrap()).unwrap();
        for bytes in [&short[..], &stored[..], key.public.as_bytes()] {
            files.extend(encodings(bytes).map(|file| numbered(number, &file)));
        }
        let mut unnamed = vec![
            key.public.to_pem().into_bytes(),
            pem_block(scheme, pem::PRIVATE, &stored).as_bytes().into(),
        ];
        unnamed.push(unnamed.concat());
        if let Ok(der) = key.public.to_der() {
            let sealed = encrypt(&stored, PASSPHRASE).unwrap();
            unnamed.extend([
                der,
                pem_block(scheme, pem::ENCRYPTED, &sealed).as_bytes().into(),
                sealed,
            ]);
        }
        files.extend(unnamed.iter().map(|file| numbered(NO_SCHEME, file)));
    }
    files
}
