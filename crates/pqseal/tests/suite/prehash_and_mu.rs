//! HashML-DSA and external mu through the public interface, and OpenSSL's signatures.

use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal::*;
use pqseal_testkit::{SeededRng, vectors};

const MESSAGE: &[u8] = b"a firmware image";
const CONTEXT: &[u8] = b"boot-v1";

fn key<S: SigningScheme>() -> SigningKey<S> {
    SigningKey::from_seed(&core::array::from_fn(|i| i as u8))
}

fn mu<S: ExternalMuScheme>(public: &VerifyingKey<S, impl Form>, message: &[u8]) -> [u8; 64] {
    let mut hasher = public.start_mu(CONTEXT).unwrap();
    message.chunks(5).for_each(|chunk| hasher.update(chunk));
    hasher.finish()
}

fn check_openssl<S: ExternalMuScheme + PreHashScheme>() {
    let Some(message) = vectors::bytes("embedded/openssl/message.bin") else {
        return;
    };
    let file =
        |end: &str| vectors::bytes(&format!("embedded/openssl/{}-{end}", &S::NAME[7..])).unwrap();
    let signature = |end| Signature::<S>::from_slice(&file(end)).unwrap();
    let (key, digest) = (key::<S>(), PreHash::Sha512.digest(&message));
    let public = key.verifying_key();
    assert_eq!(mu(&public, &message)[..], file("context.mu"));

    assert_eq!(key.sign(&message), signature("plain.sig"));
    assert_eq!(
        key.sign_with_context(&message, CONTEXT),
        Ok(signature("context.sig"))
    );
    assert_eq!(
        key.sign_mu(&mu(&public, &message)),
        Ok(signature("context.sig"))
    );
    assert_eq!(
        key.sign_prehashed(&digest, CONTEXT),
        Ok(signature("prehash-sha512.sig"))
    );
    assert!(public.verify(&message, &signature("hedged.sig")).is_ok());
    assert!(public.verify(&message, &signature("context.sig")).is_err());
    assert_eq!(
        public.verify_prehashed(&digest, CONTEXT, &signature("prehash-sha512.sig")),
        Ok(())
    );
    assert!(
        public
            .verify_with_context(&message, CONTEXT, &signature("prehash-sha512.sig"))
            .is_err()
    );
}

#[test]
fn signatures_equal_openssls() {
    check_openssl::<MlDsa44>();
    check_openssl::<MlDsa65>();
    check_openssl::<MlDsa87>();
}

#[test]
fn a_signature_of_mu_is_an_ordinary_signature() {
    let (key, rng) = (key::<MlDsa65>(), || SeededRng::new("mu"));
    let public = key.verifying_key();
    let (mu, other) = (mu(&public.prepare(), MESSAGE), mu(&public, b"another"));
    let signature = key.sign_mu_with_rng(&mut rng(), &mu).unwrap();
    assert_eq!(
        key.sign_with_rng_and_context(&mut rng(), MESSAGE, CONTEXT)
            .unwrap(),
        signature
    );
    for (mu, expected) in [(mu, Ok(())), (other, Err(Error::BadSignature))] {
        assert_eq!(public.verify_mu(&mu, &signature), expected);
        assert_eq!(
            verify_mu::<MlDsa65>(public.as_bytes(), &mu, signature.as_bytes()),
            expected
        );
    }
}

#[test]
fn a_prehash_signature_binds_digest_function_context_and_mode() {
    let (key, digest) = (key::<MlDsa44>(), PreHash::Sha256.digest(MESSAGE));
    let public = key.verifying_key();
    let accepts = |digest: &Prehashed, context: &[u8], signature: &Signature<MlDsa44>| {
        let verdict = public.verify_prehashed(digest, context, signature);
        assert_eq!(
            verify_prehashed::<MlDsa44>(public.as_bytes(), digest, context, signature.as_bytes()),
            verdict
        );
        verdict.is_ok()
    };
    let signature = key
        .sign_prehashed_with_rng(&mut SeededRng::new("hedge"), &digest, CONTEXT)
        .unwrap();
    assert_ne!(key.sign_prehashed(&digest, CONTEXT).unwrap(), signature);
    assert!(accepts(&digest, CONTEXT, &signature));
    assert!(!accepts(&digest, b"", &signature));
    assert!(!accepts(
        &Prehashed::new(PreHash::Sha3_256, digest.as_bytes()).unwrap(),
        CONTEXT,
        &signature
    ));
    for byte in 0..32 {
        let mut changed = digest.as_bytes().to_vec();
        changed[byte] ^= 1;
        assert!(!accepts(
            &Prehashed::new(PreHash::Sha256, &changed).unwrap(),
            CONTEXT,
            &signature
        ));
    }
    // The same bytes after the context, so that only the domain byte tells the two modes apart.
    let pure_message = [&PreHash::Sha256.oid_der(), digest.as_bytes()].concat();
    assert!(
        public
            .verify_with_context(&pure_message, CONTEXT, &signature)
            .is_err()
    );
    assert!(!accepts(
        &digest,
        CONTEXT,
        &key.sign_with_context(&pure_message, CONTEXT).unwrap()
    ));
}

#[test]
fn a_digest_in_pieces_is_the_same_and_its_length_is_checked() {
    for function in [
        PreHash::Sha224,
        PreHash::Sha384,
        PreHash::Sha3_512,
        PreHash::Shake128,
    ] {
        let mut hasher = function.start();
        MESSAGE.chunks(3).for_each(|chunk| hasher.update(chunk));
        let (digest, expected) = (hasher.finish(), function.digest_len());
        assert_eq!(digest, function.digest(MESSAGE));
        assert_eq!(Prehashed::new(function, digest.as_bytes()), Ok(digest));
        for actual in (0..=256).filter(|&len| len != expected) {
            let error = Error::WrongLength {
                part: Part::Digest,
                expected,
                actual,
            };
            assert_eq!(Prehashed::new(function, &vec![0; actual]), Err(error));
        }
    }
}

#[test]
fn contexts_of_0_and_255_bytes_work_and_longer_ones_are_refused() {
    let (key, digest) = (key::<MlDsa44>(), PreHash::Sha256.digest(MESSAGE));
    let public = key.verifying_key();
    let signature = key.sign_prehashed(&digest, b"").unwrap();
    for context in [&[][..], &[0; 255]] {
        let prehashed = key.sign_prehashed(&digest, context).unwrap();
        assert_eq!(
            public.verify_prehashed(&digest, context, &prehashed),
            Ok(())
        );
        let streamed = key.start_sign(context).unwrap().finish().unwrap();
        assert_eq!(
            public.start_verify(&streamed, context).unwrap().finish(),
            Ok(())
        );
        assert_eq!(
            public.verify_mu(&public.start_mu(context).unwrap().finish(), &streamed),
            Ok(())
        );
    }
    for actual in [256, 257] {
        let (context, error) = (
            &vec![0; actual],
            Err(Error::ContextTooLong { max: 255, actual }),
        );
        assert_eq!(key.sign_prehashed(&digest, context).map(drop), error);
        assert_eq!(key.start_sign(context).map(drop), error);
        assert_eq!(public.verify_prehashed(&digest, context, &signature), error);
        assert_eq!(
            verify_prehashed::<MlDsa44>(public.as_bytes(), &digest, context, signature.as_bytes()),
            error
        );
        assert_eq!(public.start_mu(context).map(drop), error);
    }
}
