//! From the bytes of a key or signature file to what it holds. Nothing here touches a file.

mod certificate;
mod contents;
pub mod der;
mod file;
pub mod foreign;
pub mod jwk;
mod key;
mod lengths;
pub mod pem;
mod ring;
mod secrets;
mod text;

pub use certificate::certified_key;
pub use contents::{Contents, Role};
pub use file::{contents, signature};
pub use key::{Key, check_scheme, key, stored};
pub use lengths::meanings;
pub use ring::ring;
pub use text::{decoded, from_hex};
