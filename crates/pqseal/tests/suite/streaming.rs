//! What holds for every signer that takes its message in pieces.

use pqseal::{Error, RandomizedSigner, Signer, StreamingScheme};
use pqseal_testkit::SeededRng;

use crate::signing::{FailsAfter, key};

pub fn any_split_of_the_message_signs_the_same<S: StreamingScheme>() {
    let (key, rng) = (key::<S>().prepare(), || SeededRng::new("stream"));
    // Three blocks of SHAKE256.
    let message = rng().bytes(3 * 136);
    let read = |split: usize| {
        let mut signing = key.start_sign(b"").unwrap();
        signing.update(&message[..split]);
        signing.update(&message[split..]);
        signing
    };
    let whole = key.sign(&message);
    for split in 0..=message.len() {
        assert_eq!(read(split).finish().unwrap(), whole, "split at {split}");
    }
    assert_eq!(
        read(1).finish_with_rng(&mut rng()),
        Ok(key.sign_with_rng(&mut rng(), &message))
    );
    assert_eq!(
        read(1).finish_with_rng(&mut FailsAfter(0)),
        Err(Error::RandomSource)
    );
    let (max, actual) = (S::MAX_CONTEXT_LEN, S::MAX_CONTEXT_LEN + 1);
    let too_long = key.start_sign(&vec![0; actual]).map(drop);
    assert_eq!(too_long, Err(Error::ContextTooLong { max, actual }));
}
