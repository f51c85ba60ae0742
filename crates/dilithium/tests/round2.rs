//! The known answers of round-2 Dilithium, rebuilt whole on every backend.

use pqseal_dilithium::round2::*;
use pqseal_scheme::ops::{Backend, DETERMINISTIC, Zero};
use pqseal_testkit::OnBackend;
use pqseal_testkit::nist::{self, Answer};

fn response_file<S: RawRandomized>(backend: Backend, title: &str, randomized: bool) -> String {
    nist::response_file(title, |drbg, message| {
        let key = OnBackend::<S>::from_short_key(backend, &drbg.read(96));
        let mut signature = S::SignatureBytes::ZERO;
        if randomized {
            let seed = drbg.read(48).try_into().unwrap();
            S::sign_with_mask_seed(backend, key.secret_key(), message, &seed, &mut signature)
                .unwrap();
        } else {
            signature = key.sign(message, DETERMINISTIC);
        }
        key.verify(message, signature.as_ref()).unwrap();
        Answer {
            public: key.public.as_ref().into(),
            secret: key.secret.as_ref().into(),
            signature: signature.as_ref().into(),
        }
    })
}

fn check<S: RawRandomized>(title: &str, digest_start: &str) {
    for backend in Backend::all() {
        for (randomized, suffix) in [(false, ""), (true, "-randomized")] {
            let (ours, name) = (
                response_file::<S>(backend, title, randomized),
                format!("{title}{suffix}"),
            );
            nist::check_against(
                &ours,
                "dilithium/vectors/round2",
                &format!("{name}.rsp.gz"),
                &name,
            );
            if !randomized {
                assert_eq!(&nist::digest(&ours)[..32], digest_start, "{backend:?}");
            }
        }
    }
}

macro_rules! known_answers {
    ($($test:ident: $scheme:ty, $title:literal, $digest_start:literal;)+) => {$(
        #[test]
        fn $test() {
            check::<$scheme>($title, $digest_start);
        }
    )+};
}

known_answers! {
    set_1_equals_the_authors: Dilithium1, "Dilithium1", "dd83f8584fded0398547827edff08196";
    set_1_aes_equals_the_authors: Dilithium1Aes, "Dilithium1-AES", "68fabe91565c9a664d2461c7510ac324";
    set_2_equals_the_authors: Dilithium2, "Dilithium2", "532f4a7a416bba96b607395a6d07fc0e";
    set_2_aes_equals_the_authors: Dilithium2Aes, "Dilithium2-AES", "08865a608edcdb5723769c583b37c17c";
    set_3_equals_the_authors: Dilithium3, "Dilithium3", "37a16744627f2566180a547d022f03a3";
    set_3_aes_equals_the_authors: Dilithium3Aes, "Dilithium3-AES", "f3c5fcceafa9fb2462721f272791a26c";
    set_4_equals_the_authors: Dilithium4, "Dilithium4", "4c2e6d7c8675e9345e3ab7036a4e9fb7";
    set_4_aes_equals_the_authors: Dilithium4Aes, "Dilithium4-AES", "8de4e2ac2032f714263aa0d045275ec6";
}
