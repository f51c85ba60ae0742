//! ML-DSA keys as DER and PEM: our own, those of RFC 9881 and those of OpenSSL.

use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::pkcs8::der::asn1::{AnyRef, BitStringRef, OctetStringRef};
use pqseal::pkcs8::der::{Decode, Encode};
use pqseal::pkcs8::*;
use pqseal::{Error, Keypair, OidScheme, Part, Pkcs8Form, SigningKey, VerifyingKey};
use pqseal_testkit::vectors;

const FORMS: [Pkcs8Form; 3] = [Pkcs8Form::Seed, Pkcs8Form::Expanded, Pkcs8Form::Both];

/// The key of RFC 9881's examples and of the OpenSSL files.
fn key<S: OidScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&core::array::from_fn(|i| i as u8))
}

fn der<S: OidScheme>(key: &SigningKey<S>, form: Pkcs8Form) -> Vec<u8> {
    key.write_der(form, &mut vec![0; S::SECRET_KEY_LEN + 66])
        .unwrap()
        .into()
}

fn public_der<S: OidScheme>() -> Vec<u8> {
    key::<S>()
        .verifying_key()
        .write_der(&mut vec![0; S::PUBLIC_KEY_LEN + 22])
        .unwrap()
        .into()
}

macro_rules! for_each_set {
    ($($check:ident),+ $(,)?) => {
        mod each_set {$(
            #[test]
            fn $check() {
                super::$check::<super::MlDsa44>();
                super::$check::<super::MlDsa65>();
                super::$check::<super::MlDsa87>();
            }
        )+}
    };
}

for_each_set! {
    every_form_reads_back,
    the_rfcs_keys_read_and_write_byte_for_byte,
    openssls_keys_read_and_write_byte_for_byte,
    cut_or_extended_der_is_refused,
    parameters_and_wrong_contents_are_refused,
    the_older_forms_that_openssl_reads_are_read,
}

fn every_form_reads_back<S: OidScheme>() {
    let (key, public) = (key::<S>(), key::<S>().verifying_key());
    for form in FORMS {
        let pem = key.to_pem(form).unwrap();
        let loose = format!("A comment\n{}\n", *pem).replace('\n', "\r\n");
        for read in [
            SigningKey::from_der(&der(&key, form)),
            SigningKey::from_pem(&pem),
            SigningKey::from_pem(&loose),
        ] {
            let read = read.unwrap();
            assert_eq!((&read, read.verifying_key()), (&key, public.clone()));
            assert_eq!(read.short_key().is_some(), form != Pkcs8Form::Expanded);
            let written = read.to_pkcs8_der().unwrap();
            let preferred = if form == Pkcs8Form::Both {
                Pkcs8Form::Seed
            } else {
                form
            };
            assert_eq!(written.as_bytes(), der(&key, preferred));
        }
        assert_eq!(SigningKey::from_pkcs8_pem(&pem).unwrap(), key);
        assert_eq!(
            VerifyingKey::<S>::from_pem(&pem),
            Err(Error::MalformedEncoding)
        );
    }
    assert_eq!(VerifyingKey::from_der(&public_der::<S>()).unwrap(), public);
    assert_eq!(VerifyingKey::from_pem(&public.to_pem()).unwrap(), public);
    assert_eq!(
        VerifyingKey::from_public_key_pem(&public.to_pem()).unwrap(),
        public
    );
    let mislabelled = public.to_pem().replace("PUBLIC", "PRIVATE");
    assert_eq!(
        VerifyingKey::<S>::from_pem(&mislabelled),
        Err(Error::MalformedEncoding)
    );
}

fn the_rfcs_keys_read_and_write_byte_for_byte<S: OidScheme>() {
    let file = |end: &str| {
        vectors::text(&format!(
            "dilithium/vectors/ml-dsa/rfc9881/{}{end}",
            S::NAME.to_uppercase()
        ))
    };
    let Some(public) = file(".pub") else { return };
    assert_eq!(
        VerifyingKey::<S>::from_pem(&public)
            .unwrap()
            .to_pem()
            .trim(),
        public.trim()
    );
    for (form, end) in FORMS
        .into_iter()
        .zip(["-seed.priv", "-expanded.priv", "-both.priv"])
    {
        let pem = file(end).unwrap();
        let read = SigningKey::<S>::from_pem(&pem).unwrap();
        assert_eq!(read, key());
        assert_eq!(read.to_pem(form).unwrap().trim(), pem.trim());
        assert_eq!(read.verifying_key().to_pem().trim(), public.trim());
    }
    // The certificate is signed with that key.
    let (_, certificate) = Document::from_pem(file(".crt").unwrap().trim()).unwrap();
    let mut reader =
        der::SliceReader::new(certificate.decode_msg::<AnyRef>().unwrap().value()).unwrap();
    let [body, _, signature] = [(); 3].map(|()| AnyRef::decode(&mut reader).unwrap());
    let signature = signature.decode_as::<BitStringRef>().unwrap();
    let verdict = pqseal::verify::<S>(
        key::<S>().verifying_key().as_bytes(),
        &body.to_der().unwrap(),
        signature.raw_bytes(),
    );
    assert_eq!(verdict, Ok(()));
}

fn openssls_keys_read_and_write_byte_for_byte<S: OidScheme>() {
    let file = |end: &str| vectors::bytes(&format!("embedded/openssl/{}-{end}.der", &S::NAME[7..]));
    let Some(public) = file("public") else { return };
    assert_eq!(public, public_der::<S>());
    for (form, end) in FORMS
        .into_iter()
        .zip(["seed-only", "priv-only", "seed-priv"])
    {
        let read = SigningKey::<S>::from_der(&file(end).unwrap()).unwrap();
        assert_eq!((der(&read, form), read), (file(end).unwrap(), key()));
    }
}

#[test]
fn published_bad_keys_are_refused() {
    for n in 1..=3 {
        let Some(pem) = vectors::text(&format!(
            "dilithium/vectors/ml-dsa/rfc9881/bad-ML-DSA-44-{n}.priv"
        )) else {
            return;
        };
        assert_eq!(
            SigningKey::<MlDsa44>::from_pem(&pem),
            Err(Error::MalformedKey)
        );
    }
    let Some(der) = vectors::bytes("embedded/openssl/65-bad-seed-mismatch.der") else {
        return;
    };
    assert_eq!(
        SigningKey::<MlDsa65>::from_der(&der),
        Err(Error::MalformedKey)
    );
}

fn cut_or_extended_der_is_refused<S: OidScheme>() {
    let cuts = |der: Vec<u8>| {
        (0..der.len())
            .map(|len| der[..len].to_vec())
            .chain([[&der[..], &[0]].concat()])
            .collect::<Vec<_>>()
    };
    for cut in FORMS
        .into_iter()
        .flat_map(|form| cuts(der(&key::<S>(), form)))
    {
        assert_eq!(
            SigningKey::<S>::from_der(&cut),
            Err(Error::MalformedEncoding)
        );
    }
    for cut in cuts(public_der::<S>()) {
        assert_eq!(
            VerifyingKey::<S>::from_der(&cut),
            Err(Error::MalformedEncoding)
        );
    }
}

fn parameters_and_wrong_contents_are_refused<S: OidScheme>() {
    let (key, both) = (key::<S>(), der(&key::<S>(), Pkcs8Form::Both));
    let info = PrivateKeyInfoRef::from_der(&both).unwrap();
    let read = |info: PrivateKeyInfoRef| SigningKey::<S>::from_der(&info.to_der().unwrap());
    let holding = |contents: &[u8]| {
        read(PrivateKeyInfoRef::new(
            info.algorithm,
            OctetStringRef::new(contents).unwrap(),
        ))
    };

    let algorithm = AlgorithmIdentifierRef {
        parameters: Some(AnyRef::NULL),
        ..info.algorithm
    };
    assert_eq!(
        read(PrivateKeyInfoRef {
            algorithm,
            ..info.clone()
        }),
        Err(Error::MalformedEncoding)
    );
    let public = key.verifying_key();
    let subject_public_key = BitStringRef::from_bytes(public.as_bytes()).unwrap();
    let uneven = BitStringRef::new(1, public.as_bytes()).unwrap();
    for (algorithm, subject_public_key) in
        [(algorithm, subject_public_key), (info.algorithm, uneven)]
    {
        let der = SubjectPublicKeyInfoRef {
            algorithm,
            subject_public_key,
        }
        .to_der()
        .unwrap();
        assert_eq!(
            VerifyingKey::<S>::from_der(&der),
            Err(Error::MalformedEncoding)
        );
    }

    let with_public = |bits| {
        read(PrivateKeyInfoRef {
            public_key: Some(bits),
            ..info.clone()
        })
    };
    assert_eq!(with_public(subject_public_key).unwrap(), key);
    let foreign = SigningKey::<S>::from_seed(&[1; 32]).verifying_key();
    assert_eq!(
        with_public(BitStringRef::from_bytes(foreign.as_bytes()).unwrap()),
        Err(Error::MalformedKey)
    );

    let short_seed = Error::WrongLength {
        part: Part::ShortKey,
        expected: 32,
        actual: 31,
    };
    assert_eq!(
        holding(&[&[0x80, 31], &[0; 31][..]].concat()),
        Err(short_seed)
    );
    assert_eq!(
        holding(&[&[0x80, 32], &[0; 33][..]].concat()),
        Err(Error::MalformedEncoding)
    );
    assert_eq!(
        holding(&[&[0x81, 32], &[0; 32][..]].concat()),
        Err(Error::MalformedEncoding)
    );
    // The seed, then K, which nothing but the comparison with the seed can check, then the end.
    let pair = info.private_key.as_bytes();
    for byte in [6, 42 + 32, pair.len() - 1] {
        let mut damaged = pair.to_vec();
        damaged[byte] ^= 1;
        assert_eq!(holding(&damaged), Err(Error::MalformedKey));
    }
}

fn tagged(tag: u8, contents: &[&[u8]]) -> Vec<u8> {
    let mut der = OctetStringRef::new(&contents.concat())
        .unwrap()
        .to_der()
        .unwrap();
    der[0] = tag;
    der
}

fn the_older_forms_that_openssl_reads_are_read<S: OidScheme>() {
    let (key, stranger) = (
        key::<S>(),
        SigningKey::<S>::from_seed(&[1; 32]).verifying_key(),
    );
    let (seed, expanded, public) = (
        key.short_key().unwrap(),
        key.as_bytes(),
        key.verifying_key(),
    );
    let algorithm = &der(&key, Pkcs8Form::Seed)[5..18];
    let file = |version, contents: &[u8], more: &[u8]| {
        tagged(
            0x30,
            &[&[2, 1, version], algorithm, &tagged(4, &[contents]), more],
        )
    };
    let pair = |public: &VerifyingKey<S>| tagged(4, &[expanded, public.as_bytes()]);
    let attributes = tagged(
        0xa0,
        &[b"\x30\x0b\x06\x03\x55\x1d\x0f\x31\x04\x03\x02\x07\x80"],
    );
    let with = |public: &VerifyingKey<S>| {
        [&attributes[..], &tagged(0x81, &[&[0], public.as_bytes()])].concat()
    };
    for der in [
        file(0, seed, b""),
        file(0, expanded, b""),
        file(0, &pair(&public), b""),
        file(0, seed, &attributes),
        file(1, expanded, &with(&public)),
    ] {
        assert_eq!(SigningKey::from_der(&der).as_ref(), Ok(&key));
        assert_eq!(SigningKey::from_pkcs8_der(&der).as_ref(), Ok(&key));
    }
    assert_eq!(SigningKey::from_der(&file(1, seed, b"")).as_ref(), Ok(&key));
    for der in [
        file(0, &pair(&stranger), b""),
        file(1, seed, &with(&stranger)),
    ] {
        assert_eq!(SigningKey::<S>::from_der(&der), Err(Error::MalformedKey));
    }
    // A bare seed may look like the encoding of a shorter one.
    let mut odd = [9; 32];
    odd[..2].copy_from_slice(&[0x80, 30]);
    assert_eq!(
        SigningKey::<S>::from_der(&file(0, &odd, b"")),
        Ok(SigningKey::from_seed(&odd))
    );
}

#[test]
fn pem_may_hold_both_halves_of_one_key_only() {
    let halves = |key: &SigningKey<MlDsa44>| {
        (
            key.to_pem(Pkcs8Form::Seed).unwrap().to_string(),
            key.verifying_key().to_pem(),
        )
    };
    let read = |parts: &[&str]| {
        let text = parts.concat();
        let private = SigningKey::<MlDsa44>::from_pem(&text).map(|key| key.verifying_key());
        [private, VerifyingKey::from_pem(&text)]
    };
    let (private, public) = halves(&key());
    let (other_private, other_public) = halves(&SigningKey::from_seed(&[1; 32]));
    let ours = Ok(key().verifying_key());
    let different = [Err(Error::DifferentKeys), Err(Error::DifferentKeys)];
    assert_eq!(
        read(&[&public, &private, &public]),
        [ours.clone(), ours.clone()]
    );
    assert_eq!(read(&[&private, &other_public]), different);
    assert_eq!(read(&[&private, &public, &other_public]), different);
    assert_eq!(read(&[&private, &public, &other_private]), different);
    let larger = key::<MlDsa65>().verifying_key().to_pem();
    assert_eq!(
        read(&[&private, &larger]),
        [Err(Error::DifferentKeys), Err(Error::WrongAlgorithm)]
    );
    let encrypted = private.replace("PRIVATE", "ENCRYPTED PRIVATE");
    assert_eq!(
        read(&[&encrypted, &public]),
        [Err(Error::EncryptedKey), ours.clone()]
    );

    let Some(certificate) = vectors::text("dilithium/vectors/ml-dsa/rfc9881/ML-DSA-44.crt") else {
        return;
    };
    assert_eq!(
        read(&[&certificate, &private, &public]),
        [ours.clone(), ours]
    );
    assert_eq!(
        read(&[&certificate, &other_private, &other_public]),
        different
    );
}

#[test]
fn another_sets_key_is_named() {
    let (secret, public) = (
        der(&key::<MlDsa44>(), Pkcs8Form::Seed),
        public_der::<MlDsa44>(),
    );
    assert_eq!(
        SigningKey::<MlDsa65>::from_der(&secret),
        Err(Error::WrongAlgorithm)
    );
    assert_eq!(
        VerifyingKey::<MlDsa65>::from_der(&public),
        Err(Error::WrongAlgorithm)
    );
    assert!(SigningKey::<MlDsa65>::from_pkcs8_der(&secret).is_err());
    assert!(matches!(
        VerifyingKey::<MlDsa65>::from_public_key_der(&public),
        Err(spki::Error::OidUnknown { .. })
    ));
}

#[test]
fn a_missing_seed_and_a_short_buffer_are_named() {
    let key = SigningKey::<MlDsa44>::from_slice(key::<MlDsa44>().as_bytes()).unwrap();
    for form in [Pkcs8Form::Seed, Pkcs8Form::Both] {
        assert_eq!(key.to_pem(form), Err(Error::MissingSeed));
    }
    let error = Error::WrongLength {
        part: Part::Output,
        expected: 2588,
        actual: 2587,
    };
    assert_eq!(
        key.write_der(Pkcs8Form::Expanded, &mut [0; 2587]),
        Err(error)
    );
}
