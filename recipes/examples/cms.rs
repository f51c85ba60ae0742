//! Signs a release with a detached CMS signature, and verifies it.

use pqseal::{SigningKey, SysRng, ml_dsa::MlDsa65};
use pqseal_recipes::{Result, cms, x509};
use x509_cert::der::oid::db::rfc5280::ID_KP_CODE_SIGNING;

fn main() -> Result<()> {
    let root_key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
    let root = x509::root(&root_key, "CN=Example Root,O=Example,C=DE")?;
    let key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
    let granted = x509::Leaf {
        subject: "CN=Releases".parse()?,
        host: None,
        purposes: &[ID_KP_CODE_SIGNING],
    };
    let signer = x509::issue(
        &root_key,
        &root,
        &x509::request(&key, "CN=Releases")?,
        granted,
    )?;

    let release = b"a release; a `File` will do too".as_slice();
    let signature = cms::sign(&key, &signer, release)?;
    cms::verify(&signature, &signer, release)?;
    println!("verified a signature of {} bytes", signature.len());
    Ok(())
}
