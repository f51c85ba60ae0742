//! Copies an image from storage, and checks it.

use embedded_storage::ReadStorage;
use embedded_storage::nor_flash::NorFlash;
use pqseal::Scheme;
use pqseal::ml_dsa::MlDsa65;

use crate::counter::Counter;
use crate::header::{HEADER_LEN, Header, KEYS};
use crate::refusal::Refusal;

pub type Keys = [[u8; MlDsa65::PUBLIC_KEY_LEN]; KEYS];

/// Keeps a signature that a key made for any other purpose from passing as an image's.
pub const CONTEXT: &[u8] = b"boot-v2";

/// Copies the header and the program. Nothing in the copy is to be trusted yet.
pub fn load(storage: &mut impl ReadStorage, copy: &mut [u8]) -> Result<Header, Refusal> {
    let (header, room) = copy
        .split_at_mut_checked(HEADER_LEN)
        .ok_or(Refusal::TooLarge)?;
    storage.read(0, header).or(Err(Refusal::Unreadable))?;
    let header = Header::parse(header)?;
    let program = room
        .get_mut(..header.signed_len - HEADER_LEN)
        .ok_or(Refusal::TooLarge)?;
    storage
        .read(HEADER_LEN as u32, program)
        .or(Err(Refusal::Unreadable))?;
    Ok(header)
}

/// Everything that decides whether `copy` may start. Only the signature comes from `storage`, so
/// that cannot change a byte after its check.
pub fn check(
    copy: &[u8],
    storage: &mut impl ReadStorage,
    keys: &Keys,
    counter: &mut Counter<impl NorFlash>,
) -> Result<(), Refusal> {
    let header = Header::parse(copy)?;
    let signed = copy.get(..header.signed_len).ok_or(Refusal::TooLarge)?;
    if !counter.allows(header.rank()) {
        return Err(Refusal::Superseded);
    }
    let key = keys.get(header.key).ok_or(Refusal::NoImage)?;
    let read = |offset, piece: &mut [u8]| storage.read((signed.len() + offset) as u32, piece);
    Ok(pqseal::verify_mu_from::<MlDsa65, _>(
        key,
        &mu(key, signed)?,
        read,
    )?)
}

/// Not inlined, so that the hash leaves the stack again.
#[inline(never)]
fn mu(key: &[u8], signed: &[u8]) -> Result<[u8; 64], pqseal::Error> {
    core::cfg_select! {
        feature = "prehash" => {
            // The chip's engine goes here.
            let digest = <sha2::Sha256 as sha2::Digest>::digest(signed);
            let digest = pqseal::Prehashed::new(pqseal::PreHash::Sha256, &digest)?;
            pqseal::prehashed_mu::<MlDsa65>(key, &digest, CONTEXT)
        }
        _ => {
            let mut hasher = pqseal::start_mu::<MlDsa65>(key, CONTEXT)?;
            hasher.update(signed);
            Ok(hasher.finish())
        }
    }
}
