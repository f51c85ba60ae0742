//! Keys whose scheme is chosen at run time agree with the typed ones, and are safe by default.

use pqseal::any::{AnyError, AnyScheme, AnySigningKey, AnyVerifyingKey};
use pqseal::ml_dsa::MlDsa44;
use pqseal::{Error, Keypair, Pkcs8Form, PreHash, Scheme, SigningKey, SigningScheme, Status};
use pqseal_testkit::SeededRng;

use crate::generator::Generator;
use crate::signing::MESSAGE;

fn key(name: &str, seed: &str) -> AnySigningKey {
    let scheme = AnyScheme::from_name_insecure(name).unwrap();
    AnySigningKey::try_generate(scheme, &mut SeededRng::new(seed)).unwrap()
}

#[test]
fn the_list_names_each_scheme_as_its_type_does() {
    macro_rules! rows {
        ($($kind:ident $feature:literal $name:literal $id:ident $scheme:ty;)+) => {
            [$(($name, stringify!($id), <$scheme>::NAME)),+]
        };
    }
    let rows = pqseal::with_schemes!(rows);
    for (name, id, own) in rows {
        assert_eq!(name, own);
        assert!(id.ends_with(&name.to_uppercase().replace('-', "_")), "{id}");
    }
    assert!(
        AnyScheme::all_with_insecure()
            .map(AnyScheme::name)
            .eq(rows.map(|row| row.0))
    );
}

fn agrees<S: SigningScheme>() {
    let (rng, context) = (|| SeededRng::new("any"), &[7][..S::MAX_CONTEXT_LEN.min(1)]);
    let (typed, any) = (SigningKey::<S>::generate(&mut rng()), key(S::NAME, "any"));
    assert_eq!(
        (any.as_bytes(), any.short_key()),
        (typed.as_bytes(), typed.short_key())
    );
    let public = AnyVerifyingKey::from_pem_insecure(&any.verifying_key().to_pem()).unwrap();
    assert_eq!(public.as_bytes(), typed.verifying_key().as_bytes());
    assert_eq!(public.fingerprint(), typed.verifying_key().fingerprint());

    let any = AnySigningKey::from_pem_insecure(&any.to_pem().unwrap()).unwrap();
    let signature = any.sign_with_context(MESSAGE, context).unwrap();
    assert_eq!(
        signature,
        typed
            .sign_with_context(MESSAGE, context)
            .unwrap()
            .as_bytes()
    );
    let hedged = typed
        .sign_with_rng_and_context(&mut rng(), MESSAGE, context)
        .unwrap();
    assert_eq!(
        any.sign_with_rng_and_context(&mut rng(), MESSAGE, context)
            .unwrap(),
        hedged.as_bytes()
    );

    assert_eq!(
        public.verify_with_context(MESSAGE, context, &signature),
        Ok(())
    );
    assert_eq!(
        public.verify_with_context(b"other", context, &signature),
        Err(Error::BadSignature)
    );
    let short = public.verify_with_context(MESSAGE, context, &signature[1..]);
    assert!(matches!(short, Err(Error::WrongLength { .. })));
    let long = public.verify_with_context(MESSAGE, &[0; 256], &signature);
    assert!(matches!(long, Err(Error::ContextTooLong { .. })));
}

#[test]
fn each_kind_of_scheme_gives_the_bytes_of_its_typed_keys() {
    agrees::<MlDsa44>();
    agrees::<pqseal::hybrid::MlDsa65Ed25519>();
    agrees::<pqseal::dilithium_r2::Dilithium3>();
    agrees::<pqseal::broken::eaglesign::EagleSign2>();
    agrees::<pqseal::sqisign::SqiSign1>();
}

#[test]
fn only_a_call_that_says_so_yields_an_insecure_scheme() {
    assert!(AnyScheme::all().all(|scheme| !scheme.status().is_insecure()));
    for scheme in AnyScheme::all_with_insecure() {
        let (name, status) = (scheme.name(), scheme.status());
        let parsed = name.to_uppercase().parse::<AnyScheme>();
        if !status.is_insecure() {
            assert_eq!(parsed, Ok(scheme));
            continue;
        }
        let refusal = Err(AnyError::Insecure(name, status));
        assert_eq!(parsed.map(drop), refusal);
        // DER cannot name it.
        assert_eq!(scheme.oid(), None);
        let block = |kind| {
            format!("-----BEGIN {name} {kind} KEY-----\nAAAA\n-----END {name} {kind} KEY-----")
        };
        assert_eq!(
            AnyVerifyingKey::from_pem(&block("PUBLIC")).map(drop),
            refusal
        );
        assert_eq!(
            AnySigningKey::from_pem(&block("PRIVATE")).map(drop),
            refusal
        );
    }
    assert_eq!(
        "eaglesign-3".parse::<AnyScheme>(),
        Err(AnyError::Insecure("eaglesign-3", Status::Broken))
    );
    assert_eq!("rsa".parse::<AnyScheme>(), Err(AnyError::UnknownScheme));
}

#[test]
fn every_form_of_a_typed_key_reads() {
    let typed = SigningKey::<MlDsa44>::from_seed(&[1; 32]);
    let public = AnyVerifyingKey::from_pem(&typed.verifying_key().to_pem()).unwrap();
    assert_eq!(public.to_pem(), typed.verifying_key().to_pem());
    assert_eq!(
        AnyVerifyingKey::from_der(&public.to_der().unwrap()),
        Ok(public.clone())
    );
    for form in [Pkcs8Form::Seed, Pkcs8Form::Expanded, Pkcs8Form::Both] {
        let any = AnySigningKey::from_pem(&typed.to_pem(form).unwrap()).unwrap();
        assert_eq!(any.verifying_key(), public);
        let written = if form == Pkcs8Form::Both {
            Pkcs8Form::Seed
        } else {
            form
        };
        assert_eq!(any.to_pem().unwrap(), typed.to_pem(written).unwrap());
    }
}

#[test]
fn a_text_must_hold_one_key() {
    let [a, b] = ["a", "b"].map(|seed| key("ml-dsa-44", seed));
    let [ours, other] = [&a, &b].map(|key| key.verifying_key().to_pem());
    let private = a.to_pem().unwrap().to_string();
    let read = |parts: [&str; 2]| {
        let text = parts.concat();
        [
            AnyVerifyingKey::from_pem(&text).err(),
            AnySigningKey::from_pem(&text).err(),
        ]
    };
    let [different, missing, encrypted] = [
        Error::DifferentKeys,
        Error::MalformedEncoding,
        Error::EncryptedKey,
    ]
    .map(|error| Some(error.into()));
    assert_eq!(read([&ours, &private]), [None, None]);
    assert_eq!(read([&other, &private]), [different; 2]);
    assert_eq!(read([&ours, &other]), [different; 2]);
    assert_eq!(read(["text\n", &ours]), [None, missing]);
    assert_eq!(read(["text\n", &private]), [missing, None]);
    assert_eq!(
        read([&ours, &private.replace("PRIVATE", "ENCRYPTED PRIVATE")]),
        [None, encrypted]
    );
    assert_eq!(
        read(["", &private.replace("PRIVATE", "RSA PRIVATE")]),
        [Some(AnyError::UnknownScheme); 2]
    );
}

#[test]
fn digests_and_pieces_work_where_the_scheme_has_them() {
    let (standard, digest) = (key("ml-dsa-44", "a"), PreHash::Sha512.digest(MESSAGE));
    let (public, whole) = (
        standard.verifying_key(),
        standard.sign_with_context(MESSAGE, b"c"),
    );
    let (mut signing, mut mu) = (
        standard.start_sign(b"c").unwrap(),
        public.start_mu(b"c").unwrap(),
    );
    for piece in MESSAGE.chunks(5) {
        signing.update(piece);
        mu.update(piece);
    }
    assert_eq!(signing.finish(), whole);
    assert_eq!(standard.sign_mu(&mu.finish()), whole);
    let signature = standard.sign_prehashed(&digest, b"c").unwrap();
    assert_eq!(public.verify_prehashed(&digest, b"c", &signature), Ok(()));
    assert_eq!(
        public.verify_prehashed(&digest, b"", &signature),
        Err(Error::BadSignature.into())
    );
    let failed = standard.sign_with_rng_and_context(&mut Generator::failing_after(0), MESSAGE, b"");
    assert_eq!(failed, Err(Error::RandomSource.into()));

    let (other, verifier) = (
        key("dilithium-r2-3", "a"),
        AnyScheme::from_name_insecure("round1-lvl3"),
    );
    for result in [
        other.sign_prehashed(&digest, b"").map(drop),
        other.sign_mu(&[0; 64]).map(drop),
        other.to_der().map(drop),
        other.verifying_key().to_der().map(drop),
        other.verifying_key().start_mu(b"").map(drop),
        AnySigningKey::from_slice(verifier.unwrap(), &[1; 32]).map(drop),
    ] {
        assert!(
            matches!(result, Err(AnyError::Unsupported(..))),
            "{result:?}"
        );
    }
}
