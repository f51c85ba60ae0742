//! Prints a new root, a request and the leaf that answers it.

use pqseal::ml_dsa::{MlDsa65, MlDsa87};
use pqseal::{SigningKey, SysRng};
use pqseal_recipes::{Result, x509};
use x509_cert::der::oid::db::rfc5280::ID_KP_SERVER_AUTH;
use x509_cert::der::{EncodePem, pem::LineEnding::LF};

fn main() -> Result<()> {
    let root_key = SigningKey::<MlDsa87>::try_generate(&mut SysRng)?;
    let root = x509::root(&root_key, "CN=Example Root,O=Example,C=DE")?;

    let key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
    let request = x509::request(&key, "CN=www.example.com")?;

    let granted = x509::Leaf {
        subject: "CN=www.example.com".parse()?,
        host: Some("www.example.com"),
        purposes: &[ID_KP_SERVER_AUTH],
    };
    let leaf = x509::issue(&root_key, &root, &request, granted)?;
    x509::check_signature(&leaf, &root)?;
    print!(
        "{}{}{}",
        root.to_pem(LF)?,
        request.to_pem(LF)?,
        leaf.to_pem(LF)?
    );
    Ok(())
}
