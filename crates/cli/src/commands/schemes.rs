//! `pqseal schemes`.

use crate::failure::Result;
use crate::schemes::TABLE;
use crate::terminal::print;

pub fn run() -> Result<()> {
    let width = TABLE.iter().map(|row| row.name.len()).max().unwrap_or(0);
    let line = |[name, public, private, signature, status]: [&str; 5]| {
        format!("{name:width$}  {public:>10}  {private:>11}  {signature:>9}  {status}\n")
    };
    let mut text = line(["name", "public key", "private key", "signature", "status"]);
    for row in TABLE {
        let (private, limit) = match &row.signer {
            Some(signer) => (signer.secret_len.to_string(), ""),
            None => ("-".into(), "; verifies only"),
        };
        text += &line([
            row.name,
            &row.public_len.to_string(),
            &private,
            &row.signature_len.to_string(),
            &format!("{}{limit}", row.status),
        ]);
    }
    print(text)
}
