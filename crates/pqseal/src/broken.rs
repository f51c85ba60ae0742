//! **Broken schemes. Do not use them to protect anything.** They are for research and teaching.

/// **EagleSign is broken. Do not use it to protect anything.** Anyone who sees a few hundred
/// signatures, on any messages, can compute the private key (Pulles and Tibouchi, SCN 2024), and
/// fewer are not safe either. Use ML-DSA instead.
///
/// The levels are names, not claims of security.
///
/// ```
/// use pqseal::broken::eaglesign::EagleSign3;
/// use pqseal::{Keypair, Scheme, Signer, SigningKey, Status, Verifier};
///
/// assert_eq!(EagleSign3::STATUS, Status::Broken);
/// let key = SigningKey::<EagleSign3>::from_seed(&[7; 32]);
/// key.verifying_key().verify(b"exercise", &key.sign(b"exercise"))?;
/// # Ok::<(), pqseal::Error>(())
/// ```
pub mod eaglesign {
    pub use pqseal_eaglesign::{EagleSign2, EagleSign3, EagleSign3Plus, EagleSign5};
}
