//! The signer of round 3.
