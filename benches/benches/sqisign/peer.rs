//! sqisign-rs on raw bytes, for the benchmark and the interoperability test.

use pqseal_sqisign_sign::round3::{LEVEL_1, LEVEL_3, LEVEL_5, Level};
use pqseal_testkit::SeededRng;
use sqisign_rs::{Level1, Level3, Level5, PublicKey, Signature, SigningKey};

/// Signs a message with randomness from a seed.
pub type Signer = Box<dyn Fn(u8, &[u8]) -> Vec<u8>>;

/// One level of sqisign-rs, and ours.
pub struct Peer {
    pub ours: Level,
    /// A secret key from a seed.
    pub generate: fn(u8) -> Vec<u8>,
    /// Reads a secret key.
    pub signer: fn(&[u8]) -> Signer,
    /// Takes the key, the message and the signature.
    pub verify: fn(&[u8], &[u8], &[u8]) -> bool,
}

macro_rules! peer {
    ($level:ty, $ours:expr) => {
        Peer {
            ours: $ours,
            generate: |seed| {
                let rng = &mut OldRng(SeededRng::new([seed]));
                sqisign_rs::generate::<$level>(rng).1.to_bytes().to_vec()
            },
            signer: |secret| {
                let key = SigningKey::<$level>::from_bytes(secret).unwrap();
                Box::new(move |seed, message| {
                    let rng = &mut OldRng(SeededRng::new([seed, 0]));
                    key.sign(message, rng).unwrap().to_bytes().to_vec()
                })
            },
            verify: |key, message, signature| {
                let key = PublicKey::<$level>::from_bytes(key);
                key.and_then(|key| key.verify(message, &Signature::from_bytes(signature)?))
                    .is_ok()
            },
        }
    };
}

pub static PEERS: [Peer; 3] = [
    peer!(Level1, LEVEL_1),
    peer!(Level3, LEVEL_3),
    peer!(Level5, LEVEL_5),
];

/// The generator trait of the `rand_core` that sqisign-rs uses.
struct OldRng(SeededRng);

impl rand_core_06::CryptoRng for OldRng {}

impl rand_core_06::RngCore for OldRng {
    fn next_u32(&mut self) -> u32 {
        u32::from_le_bytes(self.0.array())
    }

    fn next_u64(&mut self) -> u64 {
        u64::from_le_bytes(self.0.array())
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.0.bytes(bytes.len()));
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_06::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}
