//! Checks the settings of an encrypted key before a passphrase is asked for.
//!
//! `pkcs5` has one error for what it lacks and for what is malformed, and it panics on a short 3DES
//! vector and on scrypt with N = 0. So each part is looked at here before it is handed on.

use pkcs8::der::Decode;
use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::pkcs5::pbes2::{self, Kdf, Parameters, Pbkdf2Prf, Salt, ScryptParams};
use pkcs8::{AlgorithmIdentifierRef, ObjectIdentifier};

use crate::decode::der::fields;
use crate::decode::foreign::{self, REWRITE};
use crate::failure::{Failure, Result, refuse};

const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_MIB: u128 = 256;
/// The logarithm of the limit on N·r·p, which is 16 times what the program writes.
const MAX_SCRYPT_LOG_WORK: u32 = 24;

/// The settings and the ciphertext of an EncryptedPrivateKeyInfo.
pub fn read(der: &[u8]) -> Result<(Parameters, &[u8])> {
    let [scheme, data] = pair(AnyRef::from_der(der).ok())?;
    let (scheme, data) = (algorithm(scheme)?, octets(Some(data))?);
    if scheme.oid != pbes2::PBES2_OID {
        return Err(unsupported(&(named(scheme.oid) + ", in place of PBES2")));
    }
    let [kdf, cipher] = pair(scheme.parameters)?;
    let encryption = read_cipher(algorithm(cipher)?, data.len())?;
    let kdf = read_derivation(algorithm(kdf)?)?;
    if (kdf.key_length()).is_some_and(|len| usize::from(len) != encryption.key_size()) {
        return Err(damaged("its key length is not its cipher's"));
    }
    check_cost(&kdf)?;
    Ok((Parameters { kdf, encryption }, data))
}

fn read_cipher(
    cipher: AlgorithmIdentifierRef<'_>,
    data_len: usize,
) -> Result<pbes2::EncryptionScheme> {
    let is_octets = octets(cipher.parameters).is_ok();
    let (vector_len, block_len) = match cipher.oid {
        pbes2::AES_128_CBC_OID | pbes2::AES_192_CBC_OID | pbes2::AES_256_CBC_OID => (16, 16),
        pbes2::DES_EDE3_CBC_OID => (8, 8),
        // `pkcs5` knows only a bare nonce, which it writes itself, and not RFC 5084's parameters.
        pbes2::AES_128_GCM_OID | pbes2::AES_256_GCM_OID if is_octets => (12, 1),
        oid => return Err(unsupported(&named(oid))),
    };
    let found = octets(cipher.parameters)?.len();
    if found != vector_len {
        let how = format!("its IV has {found} bytes, not {vector_len}");
        return Err(damaged(&how));
    }
    if data_len == 0 || !data_len.is_multiple_of(block_len) {
        return Err(damaged("its ciphertext is not a whole number of blocks"));
    }
    cipher.try_into().map_err(|_| malformed())
}

fn read_derivation(kdf: AlgorithmIdentifierRef<'_>) -> Result<Kdf> {
    if ![pbes2::PBKDF2_OID, pbes2::SCRYPT_OID].contains(&kdf.oid) {
        return Err(unsupported(&named(kdf.oid)));
    }
    let parameters = kdf.parameters.and_then(fields).ok_or_else(malformed)?;
    let salt_len = octets(parameters.first().copied())?.len();
    if salt_len > Salt::MAX_LEN {
        let salt = format!("a salt of {salt_len} bytes (above {})", Salt::MAX_LEN);
        return Err(unsupported(&salt));
    }
    if let Some(Ok(prf)) = parameters.last().copied().map(algorithm)
        && Pbkdf2Prf::try_from(prf).is_err()
    {
        return Err(unsupported(&named(prf.oid)));
    }
    let kdf = Kdf::try_from(kdf);
    kdf.map_err(|_| Failure::new("has invalid or too large parameters for its key derivation"))
}

fn pair(sequence: Option<AnyRef<'_>>) -> Result<[AnyRef<'_>; 2]> {
    let members = sequence.and_then(fields).ok_or_else(malformed)?;
    members.try_into().map_err(|_| malformed())
}

fn algorithm(any: AnyRef<'_>) -> Result<AlgorithmIdentifierRef<'_>> {
    any.decode_as().map_err(|_| malformed())
}

fn octets(any: Option<AnyRef<'_>>) -> Result<&[u8]> {
    let string = any.and_then(|any| any.decode_as::<&OctetStringRef>().ok());
    string.map(OctetStringRef::as_bytes).ok_or_else(malformed)
}

fn named(oid: ObjectIdentifier) -> String {
    let name = foreign::of_oid(oid).unwrap_or("an algorithm");
    format!("{name} (OID {oid})")
}

fn unsupported(setting: &str) -> Failure {
    Failure::new(format_args!(
        "is encrypted with {setting}, which is not supported; {REWRITE}"
    ))
}

fn damaged(how: &str) -> Failure {
    Failure::new(format_args!("is a damaged encrypted key: {how}"))
}

fn malformed() -> Failure {
    damaged("its DER is not that of RFC 8018")
}

/// N, r and p.
fn scrypt_factors(cost: &ScryptParams) -> [u128; 3] {
    [
        cost.cost_parameter.into(),
        cost.block_size.into(),
        cost.parallelization.into(),
    ]
}

/// Rounded down.
pub fn scrypt_mib(cost: &ScryptParams) -> u128 {
    let [n, r, p] = scrypt_factors(cost);
    (128 * r * (n + p)) >> 20
}

fn check_cost(kdf: &Kdf) -> Result<()> {
    match kdf {
        Kdf::Pbkdf2(p) if p.iteration_count > MAX_PBKDF2_ITERATIONS => refuse!(
            "asks for {} iterations of PBKDF2, but the limit is {MAX_PBKDF2_ITERATIONS}",
            p.iteration_count
        ),
        Kdf::Pbkdf2(p) if p.iteration_count > 0 => Ok(()),
        Kdf::Scrypt(cost) => {
            let [n, r, p] = scrypt_factors(cost);
            if n < 2 || !n.is_power_of_two() || r * p == 0 {
                refuse!("has invalid scrypt parameters");
            }
            let mib = scrypt_mib(cost);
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
