//! The known-answer files of NIST's post-quantum process, and the generator behind them.

use std::fmt::Write;

use aes::Aes256Enc;
use aes::cipher::{BlockCipherEncrypt, KeyInit};
use sha2::{Digest, Sha256};

/// CTR_DRBG of SP 800-90A with AES-256 and no derivation function.
pub struct Drbg {
    key: [u8; 32],
    counter: u128,
}

impl Drbg {
    /// Starts from 48 bytes.
    pub fn new(seed: &[u8]) -> Self {
        let mut drbg = Self {
            key: [0; 32],
            counter: 0,
        };
        drbg.update(seed);
        drbg
    }

    /// The next `len` bytes. Each read ends with a new key, so reads do not concatenate.
    pub fn read(&mut self, len: usize) -> Vec<u8> {
        let bytes = self.keystream(len);
        self.update(&[0; 48]);
        bytes
    }

    fn keystream(&mut self, len: usize) -> Vec<u8> {
        let cipher = Aes256Enc::new(&self.key.into());
        let next_block = || {
            self.counter = self.counter.wrapping_add(1);
            let mut block = self.counter.to_be_bytes().into();
            cipher.encrypt_block(&mut block);
            block
        };
        std::iter::repeat_with(next_block)
            .flatten()
            .take(len)
            .collect()
    }

    fn update(&mut self, input: &[u8]) {
        let state: Vec<u8> = self
            .keystream(48)
            .iter()
            .zip(input)
            .map(|(a, b)| a ^ b)
            .collect();
        self.key = state[..32].try_into().unwrap();
        self.counter = u128::from_be_bytes(state[32..].try_into().unwrap());
    }
}

/// What a scheme makes of one case.
pub struct Answer {
    /// The public key.
    pub public: Vec<u8>,
    /// The secret key.
    pub secret: Vec<u8>,
    /// The signature, without the message.
    pub signature: Vec<u8>,
}

/// The text of a 100-case `.rsp` file. `answer` gets each case's generator and message.
pub fn response_file(title: &str, mut answer: impl FnMut(&mut Drbg, &[u8]) -> Answer) -> String {
    let mut master = Drbg::new(&Vec::from_iter(0..48));
    let mut text = format!("# {title}\n\n");
    for count in 0..100 {
        let (seed, message) = (master.read(48), master.read(33 * (count + 1)));
        let Answer {
            public,
            secret,
            signature,
        } = answer(&mut Drbg::new(&seed), &message);
        let signed = [signature, message.clone()].concat();
        let (mlen, smlen) = (message.len(), signed.len());
        let [seed, msg, pk, sk, sm] =
            [seed, message, public, secret, signed].map(hex::encode_upper);
        write!(
            text,
            "count = {count}\nseed = {seed}\nmlen = {mlen}\nmsg = {msg}\n"
        )
        .unwrap();
        write!(text, "pk = {pk}\nsk = {sk}\nsmlen = {smlen}\nsm = {sm}\n\n").unwrap();
    }
    text
}

/// The SHA-256 of a file, in hex.
pub fn digest(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// Checks our file against `folder`: each case kept in the file `stored`, and the digest of the
/// whole that `full-files.sha256` lists under `name`.
pub fn check_against(ours: &str, folder: &str, stored: &str, name: &str) {
    let Some(kept) = crate::vectors::text(&format!("{folder}/{stored}")) else {
        return;
    };
    let our_cases: Vec<&str> = ours.split_terminator("\n\n").collect();
    for case in kept.split_terminator("\n\n") {
        assert!(
            our_cases.contains(&case),
            "{stored}: {:?} differs",
            case.lines().next()
        );
    }
    let digests = crate::vectors::text(&format!("{folder}/full-files.sha256")).unwrap();
    let listed = digests
        .lines()
        .find_map(|line| line.strip_suffix(name)?.strip_suffix("  "));
    assert_eq!(listed, Some(digest(ours).as_str()), "{name}");
}
