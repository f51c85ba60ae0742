//! The recipes against themselves, OpenSSL 3.5 and other vendors' files.

mod cms;
mod cose;
mod openssl;
mod pki;
mod tls;
mod vendors;
mod x509;

/// Asserts that `result` is an error whose message has `cause` in it.
#[track_caller]
fn refused<T>(result: pqseal_recipes::Result<T>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "{message}");
}
