//! Private keys under a passphrase: EncryptedPrivateKeyInfo (RFC 5958) with PBES2 (RFC 8018).

mod settings;

use std::hint::black_box;

use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::der::Encode;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::pkcs5::pbes2::{Kdf, Parameters};
use pkcs8::pkcs5::scrypt;
use pqseal::any::AnyScheme;
use pqseal::rand_core::TryRng;
use pqseal::{Error, SysRng};
use pqseal_cpu::with_wiped_stack;

use crate::Secret;
use crate::decode::{self, Contents, Key, Role};
use crate::failure::{Failure, Result, refuse};
use crate::schemes::{is_any_private_len, is_private_len};

/// OpenSSL refuses scrypt above 32 MiB, so N stays at 2^14 (16 MiB) and p adds the work.
const SCRYPT_LOG_N: u8 = 14;
const SCRYPT_R: u32 = 8;
const SCRYPT_P: u32 = 8;

/// `pkcs5` leaves the derived key and its round keys on the stack. Its errors stay there too: they are
/// so large that a result would carry out unused bytes.
type CipherStack = [u8; 64 << 10];

pub fn encrypt(plain: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    for bytes in [&mut salt, &mut iv] {
        SysRng.try_fill_bytes(bytes).or(Err(Error::RandomSource))?;
    }
    let cost = scrypt::Params::new(SCRYPT_LOG_N, SCRYPT_R, SCRYPT_P).map_err(Failure::new)?;
    let parameters =
        Parameters::generate_scrypt_aes256cbc(cost, &salt, iv).map_err(Failure::new)?;
    check_memory(&parameters.kdf)?;
    let sealed = with_wiped_stack::<CipherStack, _>(|| parameters.encrypt(passphrase, plain).ok());
    let sealed = sealed.ok_or_else(|| Failure::new("the cipher refused its parameters"))?;
    let info = EncryptedPrivateKeyInfoRef {
        encryption_algorithm: parameters.into(),
        encrypted_data: OctetStringRef::new(&sealed).map_err(Failure::new)?,
    };
    info.to_der().map_err(Failure::new)
}

/// The `scrypt` crate aborts if it cannot allocate.
fn check_memory(kdf: &Kdf) -> Result<()> {
    let Some(cost) = kdf.scrypt() else {
        return Ok(());
    };
    let mib = settings::scrypt_mib(cost) as usize + 1;
    let mut room = Vec::<u8>::new();
    if room.try_reserve_exact(mib << 20).is_err() {
        refuse!("scrypt needs {mib} MiB, which is more memory than is left");
    }
    black_box(room);
    Ok(())
}

/// An encrypted key whose derivation is within the limits.
pub struct Sealed<'a> {
    parameters: Parameters,
    data: &'a [u8],
}

impl<'a> Sealed<'a> {
    pub fn new(der: &'a [u8]) -> Result<Self> {
        let (parameters, data) = settings::read(der)?;
        Ok(Self { parameters, data })
    }

    pub fn derivation(&self) -> &Kdf {
        &self.parameters.kdf
    }

    /// The derivation and its cost.
    pub fn describe(&self) -> String {
        match self.derivation() {
            Kdf::Pbkdf2(p) => format!("PBKDF2, {} iterations", p.iteration_count),
            Kdf::Scrypt(p) => format!(
                "scrypt, N = {}, r = {}, p = {}",
                p.cost_parameter, p.block_size, p.parallelization
            ),
            other => other.oid().to_string(),
        }
    }

    /// Decrypts PKCS#8, or a raw key of the scheme in `label`, with the first passphrase that fits.
    pub fn open(
        &self,
        passphrases: &[Secret],
        label: Option<AnyScheme>,
        chosen: Option<AnyScheme>,
    ) -> Result<Key> {
        check_memory(self.derivation())?;
        // CBC has no check of its own: one wrong passphrase in 256 leaves valid padding.
        let recognised = |plain: Secret| {
            let len = plain.len();
            match (decode::der::decode(&plain), label) {
                (Some(found @ (Ok(Contents::Pkcs8(..)) | Err(_))), _) => Some(found),
                (_, Some(scheme)) => {
                    is_private_len(scheme, len).then(|| Ok(Contents::Private(scheme, plain)))
                }
                (_, None) => is_any_private_len(len).then(|| Ok(Contents::Raw(plain))),
            }
        };
        let open = |passphrase: &Secret| recognised(self.decrypt(passphrase)?);
        match passphrases.iter().find_map(open) {
            Some(contents) => decode::key(&contents?, chosen, Role::Private),
            None if passphrases.first().is_some_and(|first| first.is_empty()) => {
                refuse!("wrong passphrase: it is empty")
            }
            None => refuse!(
                "wrong passphrase (blanks in it count), unless the file was changed after it was \
                 encrypted"
            ),
        }
    }

    pub fn decrypt(&self, passphrase: &[u8]) -> Option<Secret> {
        let mut plain = Secret::new(self.data.to_vec());
        let len = with_wiped_stack::<CipherStack, _>(|| {
            let decrypted = self.parameters.decrypt_in_place(passphrase, &mut plain);
            decrypted.ok().map(<[u8]>::len)
        });
        plain.truncate(len?);
        Some(plain)
    }
}
