//! Private keys under a passphrase: EncryptedPrivateKeyInfo (RFC 5958) with PBES2 (RFC 8018).

use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::der::{Decode, Encode};
use pkcs8::pkcs5::pbes2::{Kdf, Parameters};
use pkcs8::pkcs5::{self, scrypt};
use pqseal::rand_core::TryRng;
use pqseal::{Error, SysRng};
use pqseal_cpu::with_wiped_stack;

use crate::Secret;
use crate::decode::{self, Contents, Key, Role};
use crate::failure::{Failure, Result, refuse};
use crate::schemes::Entry;

/// OpenSSL refuses scrypt above 32 MiB, so N stays at 2^14 (16 MiB) and p adds the work.
const SCRYPT_LOG_N: u8 = 14;
const SCRYPT_R: u32 = 8;
const SCRYPT_P: u32 = 8;

const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_MIB: u128 = 256;
/// The logarithm of the limit on N·r·p, which is 16 times what the program writes.
const MAX_SCRYPT_LOG_WORK: u32 = 24;

/// `pkcs5` leaves the derived key and its round keys on the stack.
type CipherStack = [u8; 64 << 10];

const WRONG_PASSPHRASE: &str = "wrong passphrase, or the file is damaged";

pub fn encrypt(plain: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    for bytes in [&mut salt, &mut iv] {
        SysRng.try_fill_bytes(bytes).or(Err(Error::RandomSource))?;
    }
    let cost = scrypt::Params::new(SCRYPT_LOG_N, SCRYPT_R, SCRYPT_P).map_err(Failure::new)?;
    let parameters =
        Parameters::generate_scrypt_aes256cbc(cost, &salt, iv).map_err(Failure::new)?;
    let sealed = with_wiped_stack::<CipherStack, _>(|| parameters.encrypt(passphrase, plain));
    let sealed = sealed.map_err(Failure::new)?;
    let info = EncryptedPrivateKeyInfoRef {
        encryption_algorithm: parameters.into(),
        encrypted_data: OctetStringRef::new(&sealed).map_err(Failure::new)?,
    };
    info.to_der().map_err(Failure::new)
}

/// An encrypted key whose derivation is within the limits.
pub struct Sealed<'a> {
    parameters: Parameters,
    data: &'a [u8],
}

impl<'a> Sealed<'a> {
    pub fn new(der: &'a [u8]) -> Result<Self> {
        let info = EncryptedPrivateKeyInfoRef::from_der(der);
        let parts = info.ok().and_then(|info| {
            let parameters = info.encryption_algorithm.pbes2()?.clone();
            Some((parameters, info.encrypted_data.as_bytes()))
        });
        let Some((parameters, data)) = parts else {
            refuse!("is an encrypted key, but is damaged or does not use PBES2 with AES or 3DES");
        };
        check_cost(&parameters.kdf)?;
        Ok(Self { parameters, data })
    }

    /// The derivation and its cost.
    pub fn describe(&self) -> String {
        match &self.parameters.kdf {
            Kdf::Pbkdf2(p) => format!("PBKDF2, {} iterations", p.iteration_count),
            Kdf::Scrypt(p) => format!(
                "scrypt, N = {}, r = {}, p = {}",
                p.cost_parameter, p.block_size, p.parallelization
            ),
            other => other.oid().to_string(),
        }
    }

    /// Decrypts PKCS#8, or a raw key of the scheme in `label`.
    pub fn open(
        &self,
        passphrase: &[u8],
        label: Option<&'static Entry>,
        chosen: Option<&'static Entry>,
    ) -> Result<Key> {
        let mut plain = Secret::new(self.data.to_vec());
        let len = with_wiped_stack::<CipherStack, _>(|| {
            let decrypted = self.parameters.decrypt_in_place(passphrase, &mut plain);
            decrypted.map(<[u8]>::len)
        });
        match len {
            Ok(len) => plain.truncate(len),
            Err(error @ pkcs5::Error::UnsupportedAlgorithm { .. })
            | Err(error @ pkcs5::Error::AlgorithmParametersInvalid { .. }) => {
                refuse!("is encrypted in a way that pqseal does not read: {error}")
            }
            Err(_) => refuse!("{WRONG_PASSPHRASE}"),
        }
        // CBC has no check of its own: one wrong passphrase in 256 leaves valid padding.
        let contents = match label.or(chosen).filter(|scheme| scheme.oid.is_none()) {
            Some(scheme) if scheme.is_private_len(plain.len()) => Contents::Private(scheme, plain),
            _ => match decode::der::decode(&plain).transpose()? {
                Some(contents @ Contents::Pkcs8(..)) => contents,
                _ => refuse!("{WRONG_PASSPHRASE}"),
            },
        };
        decode::key(&contents, chosen, Role::Private)
    }
}

fn check_cost(kdf: &Kdf) -> Result<()> {
    match kdf {
        Kdf::Pbkdf2(p) if p.iteration_count > MAX_PBKDF2_ITERATIONS => refuse!(
            "asks for {} iterations of PBKDF2, but the limit is {MAX_PBKDF2_ITERATIONS}",
            p.iteration_count
        ),
        Kdf::Pbkdf2(p) if p.iteration_count > 0 => Ok(()),
        Kdf::Scrypt(p) => {
            let n = u128::from(p.cost_parameter);
            let (r, p) = (u128::from(p.block_size), u128::from(p.parallelization));
            if n < 2 || !n.is_power_of_two() || r * p == 0 {
                refuse!("has invalid scrypt parameters");
            }
            let mib = (128 * r * (n + p)) >> 20;
            if mib > MAX_SCRYPT_MIB {
                refuse!("asks for {mib} MiB for scrypt, but the limit is {MAX_SCRYPT_MIB} MiB");
            }
            if n * r * p > 1 << MAX_SCRYPT_LOG_WORK {
                refuse!(
                    "asks for scrypt with N*r*p = {}, but the limit is 2^{MAX_SCRYPT_LOG_WORK}",
                    n * r * p
                );
            }
            Ok(())
        }
        _ => refuse!("has invalid parameters for its key derivation"),
    }
}
