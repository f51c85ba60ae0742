//! What holds for every signer that takes its message in pieces.

use pqseal::Error;
use pqseal_testkit::SeededRng;

use crate::generator::Generator;
use crate::signing::key;
use crate::typed::{SignInPieces, Signer};

pub fn any_split_of_the_message_signs_the_same(s: &Signer, in_pieces: SignInPieces) {
    let (key, rng) = (&*key(s).prepared, || Generator::new("stream"));
    // Three blocks of SHAKE256.
    let message = SeededRng::new("stream").bytes(3 * 136);
    let pieces = |split| message.split_at(split).into();
    let whole = key.try_sign(&message).unwrap();
    for split in 0..=message.len() {
        let signed = in_pieces(key, b"", pieces(split), None);
        assert_eq!(signed.unwrap(), whole, "split at {split}");
    }
    let hedged = in_pieces(key, b"", pieces(1), Some(&mut rng())).unwrap();
    assert_eq!(Ok(hedged), key.try_sign_with_rng(&mut rng(), &message));
    let failed = in_pieces(key, b"", pieces(1), Some(&mut Generator::failing_after(0)));
    assert_eq!(failed, Err(Error::RandomSource));
    let (max, actual) = (s.verifier.max_context_len, s.verifier.max_context_len + 1);
    let too_long = in_pieces(key, &vec![0; actual], pieces(1), None);
    assert_eq!(too_long, Err(Error::ContextTooLong { max, actual }));
}
