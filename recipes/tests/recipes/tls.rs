use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use pqseal::OidScheme;
use pqseal::ml_dsa::{MlDsa44, MlDsa65, MlDsa87};
use pqseal_recipes::{Result, tls};
use rustls::NamedGroup;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use rustls::server::WebPkiClientVerifier;
use rustls::sign::CertifiedKey;
use x509_cert::der::Encode;
use x509_cert::der::oid::db::rfc5280::{ID_KP_CLIENT_AUTH, ID_KP_SERVER_AUTH};

use crate::openssl::OpenSsl;
use crate::pki::{HOST, Holder, pem};
use crate::{refused, vendors};

const PATIENCE: Option<Duration> = Some(Duration::from_secs(120));

/// `own` is the PEM of a certificate and its key.
fn party<S: OidScheme>(root: &Holder<S>, own: impl AsRef<[u8]>) -> tls::Party {
    tls::Party {
        root: root.certificate.to_der().unwrap().into(),
        chain: vec![CertificateDer::from_pem_slice(own.as_ref()).unwrap()],
        key: PrivateKeyDer::from_pem_slice(own.as_ref()).unwrap(),
    }
}

fn line(stream: impl Read) -> Result<String> {
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line)?;
    Ok(line)
}

/// Sends a line, and expects it reversed.
fn ask(client: tls::Party, host: &str, address: SocketAddr) -> Result<()> {
    let socket = TcpStream::connect(address)?;
    socket.set_read_timeout(PATIENCE)?;
    let mut stream = tls::connect(tls::client(client)?, host, socket)?;
    stream.write_all(b"ping\n")?;
    assert_eq!(line(&mut stream)?, "gnip\n");
    let group = stream.conn.negotiated_key_exchange_group().unwrap();
    assert_eq!(group.name(), NamedGroup::X25519MLKEM768);
    stream.conn.send_close_notify();
    // The server may have gone already.
    let _ = stream.flush();
    Ok(())
}

/// Reverses one line for `client`, and returns the server's result and the client's.
fn serve<T>(server: tls::Party, client: impl FnOnce(SocketAddr) -> T) -> (Result<()>, T) {
    let config = tls::server(server).unwrap();
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let (address, spare) = (
        listener.local_addr().unwrap(),
        listener.try_clone().unwrap(),
    );
    let serving = thread::spawn(move || {
        let socket = listener.accept()?.0;
        socket.set_read_timeout(PATIENCE)?;
        let mut stream = tls::accept(config, socket)?;
        let reversed: String = line(&mut stream)?.trim_end().chars().rev().collect();
        stream.write_all(format!("{reversed}\n").as_bytes())?;
        stream.conn.send_close_notify();
        Ok(stream.flush()?)
    });
    let result = client(address);
    // Wakes the server if the client never came. `spare` keeps the port ours until then.
    drop((TcpStream::connect(address), spare));
    (serving.join().unwrap(), result)
}

#[test]
fn a_handshake_needs_the_right_root_name_and_purpose_at_both_ends() {
    let [root, stranger] = [1, 2].map(Holder::<MlDsa44>::root);
    let [server, false_server] = [&root, &stranger].map(|by| by.leaf(3, ID_KP_SERVER_AUTH));
    let [client, false_client] = [&root, &stranger].map(|by| by.leaf(4, ID_KP_CLIENT_AUTH));
    let meet = |server: &Holder<_>, client: &Holder<_>, host| {
        serve(party(&root, server.pem()), |address| {
            ask(party(&root, client.pem()), host, address)
        })
    };
    let (served, asked) = meet(&server, &client, HOST);
    served.and(asked).unwrap();
    refused(meet(&false_server, &client, HOST).1, "BadSignature");
    refused(meet(&server, &false_client, HOST).0, "BadSignature");
    refused(
        meet(&server, &client, "example.com").1,
        "not valid for name",
    );
    refused(meet(&server, &server, HOST).0, "extended key usage");

    let mixed = Holder {
        key: client.key,
        certificate: server.certificate,
    };
    refused(tls::server(party(&root, mixed.pem())), "KeyMismatch");
}

#[test]
fn a_certificate_without_its_key_proves_nothing() {
    use rustls::sign::SingleCertAndKey;

    let root = Holder::<MlDsa44>::root(1);
    let certificate = root.leaf(2, ID_KP_CLIENT_AUTH).certificate;
    let key = root.leaf(3, ID_KP_CLIENT_AUTH).key;
    let mixed = party(&root, Holder { key, certificate }.pem());
    let key = tls::provider()
        .key_provider
        .load_private_key(mixed.key)
        .unwrap();
    let config = rustls::ClientConfig::builder_with_provider(tls::provider())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(tls::store(mixed.root).unwrap())
        .with_client_cert_resolver(std::sync::Arc::new(SingleCertAndKey::from(
            CertifiedKey::new(mixed.chain, key),
        )));
    let (served, _) = serve(
        party(&root, root.leaf(4, ID_KP_SERVER_AUTH).pem()),
        |address| {
            line(tls::connect(
                config.into(),
                HOST,
                TcpStream::connect(address)?,
            )?)
        },
    );
    refused(served, "BadSignature");
}

/// Ends the process if a test fails before it does.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

const STRICT: &str = "-tls1_3 -CAfile root -no-CApath -no-CAstore -verify_return_error -cert own";

fn openssl_calls_us<S: OidScheme>(
    openssl: &OpenSsl,
    root: &Holder<S>,
    ours: &[u8],
    signature: &str,
) {
    openssl.write("root", pem(&root.certificate));
    openssl.write("own", root.leaf(3, ID_KP_CLIENT_AUTH).pem());
    let (served, output) = serve(party(root, ours), |address| {
        let call =
            format!("s_client -connect {address} {STRICT} -verify_hostname {HOST} -brief -ign_eof");
        let mut command = openssl.command(&call);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(b"ping\n").unwrap();
        child.wait_with_output().unwrap()
    });
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && served.is_ok(),
        "{served:?}\n{report}"
    );
    assert_eq!(output.stdout, b"gnip\n");
    assert!(report.contains("Verification: OK"), "{report}");
    assert!(
        report.contains(&format!("Signature type: {signature}")),
        "{report}"
    );
}

fn we_call_openssl<S: OidScheme>(openssl: &OpenSsl, root: &Holder<S>, theirs: &[u8]) {
    openssl.write("root", pem(&root.certificate));
    openssl.write("own", theirs);
    let listen = format!("s_server -accept 127.0.0.1:0 -naccept 1 -rev -Verify 1 {STRICT}");
    let mut command = openssl.command(&listen);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut server = Running(command.spawn().unwrap());
    let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let address = lines.find_map(|line| line.unwrap().strip_prefix("ACCEPT ")?.parse().ok());
    let client = party(root, root.leaf(3, ID_KP_CLIENT_AUTH).pem());
    ask(client, HOST, address.expect("OpenSSL did not listen")).unwrap();
}

#[test]
fn openssl_shakes_hands_with_us_in_both_directions() {
    fn check<S: OidScheme>(openssl: &OpenSsl) {
        let root = Holder::<S>::root(1);
        let server = root.leaf(2, ID_KP_SERVER_AUTH).pem();
        openssl_calls_us(openssl, &root, server.as_bytes(), &S::NAME.replace('-', ""));
        we_call_openssl(openssl, &root, server.as_bytes());
    }
    if let Some(openssl) = OpenSsl::find() {
        check::<MlDsa44>(&openssl);
        check::<MlDsa65>(&openssl);
        check::<MlDsa87>(&openssl);
    }
}

#[test]
fn keys_that_openssl_made_serve_too_whether_ml_dsa_or_the_providers_own() {
    let Some(openssl) = OpenSsl::find() else {
        return;
    };
    let root: Holder = Holder::root(1);
    openssl.write("issuer", root.pem());
    for (key, signature) in [
        ("ML-DSA-44", "mldsa44"),
        ("ec -pkeyopt group:P-256", "ecdsa"),
    ] {
        openssl
            .run(&format!(
                "req -x509 -CA issuer -newkey {key} -noenc -keyout key -out leaf -subj /CN=Leaf \
             -addext subjectAltName=DNS:{HOST} -addext basicConstraints=CA:FALSE"
            ))
            .unwrap();
        let server = [openssl.read("leaf"), openssl.read("key")].concat();
        openssl_calls_us(&openssl, &root, &server, signature);
        we_call_openssl(&openssl, &root, &server);
    }
}

#[test]
fn the_vendors_private_keys_load_and_fit_their_certificates() {
    for case in vendors::cases(&["private-key"]) {
        let mut der = case.read("file");
        // rustls takes one key, not a file.
        if case.0["form"]
            .as_str()
            .unwrap()
            .ends_with("the whole file repeated")
        {
            der.truncate(der.len() / 2);
        }
        let key = PrivateKeyDer::Pkcs8(der.into());
        let loaded = CertifiedKey::from_der(
            vec![case.read("issuer_or_key").into()],
            key,
            &tls::provider(),
        );
        assert_eq!(
            loaded.is_ok(),
            case.is_valid(),
            "{}: {loaded:?}",
            case.name()
        );
    }
}

#[test]
fn the_vendors_chains_get_their_verdicts_but_where_rustls_departs() {
    let now = UnixTime::since_unix_epoch(Duration::from_secs(vendors::JUDGED_AT));
    // Neither is about a signature: rustls compares names byte for byte, and reads no key usage.
    let departures = ["NameChainingWhitespace", "keyCertSignFalse"];
    for case in vendors::cases(&["chain"]) {
        let roots = tls::store(case.read("issuer_or_key").into()).unwrap();
        let verifier = WebPkiClientVerifier::builder_with_provider(roots, tls::provider());
        let names = case.0["intermediates"].as_array().into_iter().flatten();
        let intermediates: Vec<_> = names.map(|name| vendors::read(name).into()).collect();
        let verdict = (verifier.build().unwrap()).verify_client_cert(
            &case.read("file").into(),
            &intermediates,
            now,
        );
        let departs = departures.iter().any(|name| case.name().contains(name));
        assert_eq!(
            verdict.is_ok(),
            case.is_valid() != departs,
            "{}: {verdict:?}",
            case.name()
        );
        let blames_signature = verdict.err() == Some(rustls::CertificateError::BadSignature.into());
        assert_eq!(
            blames_signature,
            case.0["reason"] == "certificate signature failure"
        );
    }
}
