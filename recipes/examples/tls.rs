//! A client and a server greet each other on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use pqseal::pkcs8::EncodePrivateKey;
use pqseal::{SigningKey, SysRng, ml_dsa::MlDsa65};
use pqseal_recipes::{Result, tls, x509};
use rustls::pki_types::PrivatePkcs8KeyDer;
use x509_cert::der::Encode;
use x509_cert::der::oid::db::rfc5280::{ID_KP_CLIENT_AUTH, ID_KP_SERVER_AUTH};

fn main() -> Result<()> {
    let root_key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
    let root = x509::root(&root_key, "CN=Example Root,O=Example,C=DE")?;
    let party = |name: &str, host, purpose| -> Result<tls::Party> {
        let key = SigningKey::<MlDsa65>::try_generate(&mut SysRng)?;
        let granted = x509::Leaf {
            subject: name.parse()?,
            host,
            purposes: &[purpose],
        };
        let leaf = x509::issue(&root_key, &root, &x509::request(&key, name)?, granted)?;
        Ok(tls::Party {
            root: root.to_der()?.into(),
            chain: vec![leaf.to_der()?.into()],
            key: PrivatePkcs8KeyDer::from(key.to_pkcs8_der()?.as_bytes().to_vec()).into(),
        })
    };
    let server = tls::server(party("CN=Server", Some("localhost"), ID_KP_SERVER_AUTH)?)?;
    let client = tls::client(party("CN=Client", None, ID_KP_CLIENT_AUTH)?)?;

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let address = listener.local_addr()?;
    let serving = thread::spawn(move || -> Result<()> {
        let mut stream = tls::accept(server, listener.accept()?.0)?;
        stream.write_all(b"hello")?;
        stream.conn.send_close_notify();
        Ok(stream.flush()?)
    });

    let mut greeting = String::new();
    let mut stream = tls::connect(client, "localhost", TcpStream::connect(address)?)?;
    stream.read_to_string(&mut greeting)?;
    let group = stream
        .conn
        .negotiated_key_exchange_group()
        .ok_or("no key exchange")?;
    println!("the server says {greeting}, after {:?}", group.name());
    serving.join().or(Err("the server panicked"))?
}
