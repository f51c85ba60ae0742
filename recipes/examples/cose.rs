//! A vendor signs a firmware manifest, and a device opens it.

use pqseal::{Keypair, PreHash, SigningKey, SysRng, ml_dsa::MlDsa44};
use pqseal_recipes::{Result, cose};

fn main() -> Result<()> {
    let key = SigningKey::<MlDsa44>::try_generate(&mut SysRng)?;
    let provisioned = cose::write_key(&key.verifying_key())?;
    // A real manifest also has the version and the model of device.
    let manifest = PreHash::Sha256.digest(b"a firmware image");
    let signed = cose::sign(&key, manifest.as_bytes())?;

    let opened = cose::open(&cose::read_key::<MlDsa44>(&provisioned)?, &signed)?;
    println!("{} bytes vouch for the image {opened:02x?}", signed.len());
    Ok(())
}
