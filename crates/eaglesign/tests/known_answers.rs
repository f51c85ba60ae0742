//! The 100-case files, rebuilt whole on every machine, and our own choice of lambda.
//!
//! The files of levels 3 and 5 are what the authors' code writes. Those of levels 2 and 3+ come
//! from a separate model, and hold only the choices that docs/eaglesign.md lists.

use pqseal_eaglesign::*;
use pqseal_scheme::ops::{DETERMINISTIC, Machine};
use pqseal_testkit::OnMachine;
use pqseal_testkit::nist::{self, Answer};
use shake::{ExtendableOutput, Shake256, XofReader};

fn check_file<S: Internals>(title: &str, digest_start: &str) {
    for machine in pqseal_cpu::Backend::available().map(Machine::from) {
        let ours = nist::response_file(title, |drbg, message| {
            let key = OnMachine::<S>::from_short_key(machine, &drbg.read(32));
            let lambda = drbg.read(48).try_into().unwrap();
            let signature = S::sign_with_lambda(machine, key.secret_key(), message, &lambda);
            key.verify(message, signature.as_ref()).unwrap();
            let imported = OnMachine::<S>::import(machine, key.secret.as_ref()).unwrap();
            assert_eq!(imported.public.as_ref(), key.public.as_ref());
            Answer {
                public: key.public.as_ref().into(),
                secret: key.secret.as_ref().into(),
                signature: signature.as_ref().into(),
            }
        });
        nist::check_against(&ours, "eaglesign/vectors", &format!("{title}.rsp"), title);
        assert_eq!(&nist::digest(&ours)[..32], digest_start, "{machine:?}");
    }
}

fn hash(parts: &[&[u8]]) -> [u8; 48] {
    let (mut hash, mut out) = (Shake256::default(), [0; 48]);
    shake::Update::update(&mut hash, &parts.concat());
    hash.finalize_xof().read(&mut out);
    out
}

/// With the files, this pins what version 1 of the signer outputs.
fn check_lambda<S: Internals>(name: &str, g_len: usize) {
    let key = OnMachine::<S>::from_seed(Machine::best(), &[7; 32]);
    let secret = key.secret.as_ref();
    let (mu, g) = (hash(&[&secret[32..64], b"message"]), &secret[64..][..g_len]);
    for random in [DETERMINISTIC, &[9; 32]] {
        let lambda = hash(&[name.as_bytes(), &[1], g, random, &mu]);
        let expected = S::sign_with_lambda(key.machine, key.secret_key(), b"message", &lambda);
        assert_eq!(key.sign(b"message", random).as_ref(), expected.as_ref());
    }
}

macro_rules! known_answers {
    ($($module:ident: $scheme:ty, $name:literal, $g_len:literal, $title:literal, $digest_start:literal;)+) => {$(
        mod $module {
            use super::*;

            #[test]
            fn the_whole_file_matches() {
                check_file::<$scheme>($title, $digest_start);
            }

            #[test]
            fn lambda_hashes_name_version_key_randomness_and_message() {
                check_lambda::<$scheme>($name, $g_len);
            }
        }
    )+};
}

known_answers! {
    level_2: EagleSign2, "eaglesign-2", 256, "EagleSign2", "d8bf58e0b1dfb8e15a25f8b66d640540";
    level_3: EagleSign3, "eaglesign-3", 256, "EagleSign3", "9ebf4505ccdc7a420729c276195653bb";
    level_3_plus: EagleSign3Plus, "eaglesign-3-plus", 768, "EagleSign3plus", "386f8460d6fbcbb969dd07ba786790be";
    level_5: EagleSign5, "eaglesign-5", 1024, "EagleSign5", "290859918a0b0f7b82a798ccbf5660c0";
}
