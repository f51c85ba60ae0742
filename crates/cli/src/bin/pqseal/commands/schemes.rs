//! `pqseal schemes`.

use crate::failure::Result;
use crate::schemes;
use crate::stdout::print;

pub fn run() -> Result<()> {
    let width = schemes::all().map(|row| row.name().len()).max();
    let width = width.unwrap_or(0);
    let line = |[name, public, private, signature, status]: [&str; 5]| {
        format!("{name:width$}  {public:>10}  {private:>11}  {signature:>9}  {status}\n")
    };
    let mut text = line(["name", "public key", "private key", "signature", "status"]);
    for row in schemes::all() {
        let (private, limit) = match row.secret_key_len() {
            Some(len) => (len.to_string(), ""),
            None => ("-".into(), "; verifies only"),
        };
        text += &line([
            row.name(),
            &row.public_key_len().to_string(),
            &private,
            &row.signature_len().to_string(),
            &format!("{}{limit}", row.status()),
        ]);
    }
    print(text)
}
