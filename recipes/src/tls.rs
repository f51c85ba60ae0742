//! A TLS 1.3 client and server by `rustls`, each of which proves who it is.

use std::net::TcpStream;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::version::TLS13;
use rustls::{
    ClientConfig, ClientConnection, RootCertStore, ServerConfig, ServerConnection, StreamOwned,
};

use crate::Result;

/// What one end needs. `from_pem_file`, of `rustls::pki_types::pem::PemObject`, reads each part.
pub struct Party {
    /// The root that it trusts for the other end.
    pub root: CertificateDer<'static>,
    /// Its own certificate, then any intermediates.
    pub chain: Vec<CertificateDer<'static>>,
    /// Its private key.
    pub key: PrivateKeyDer<'static>,
}

/// Any provider will do. This one needs no C compiler, and has a post-quantum key exchange.
pub fn provider() -> Arc<CryptoProvider> {
    Arc::new(pqseal_rustls::with_ml_dsa(
        rustls_graviola::default_provider(),
    ))
}

/// The settings for all of a server's connections.
pub fn server(party: Party) -> Result<Arc<ServerConfig>> {
    let clients = WebPkiClientVerifier::builder_with_provider(store(party.root)?, provider());
    let config = ServerConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&TLS13])?
        .with_client_cert_verifier(clients.build()?)
        .with_single_cert(party.chain, party.key)?;
    Ok(Arc::new(config))
}

/// The settings for all of a client's connections.
pub fn client(party: Party) -> Result<Arc<ClientConfig>> {
    let config = ClientConfig::builder_with_provider(provider())
        .with_protocol_versions(&[&TLS13])?
        .with_root_certificates(store(party.root)?)
        .with_client_auth_cert(party.chain, party.key)?;
    Ok(Arc::new(config))
}

/// Answers a client. The handshake runs with the first read or write.
pub fn accept(
    config: Arc<ServerConfig>,
    socket: TcpStream,
) -> Result<StreamOwned<ServerConnection, TcpStream>> {
    Ok(StreamOwned::new(ServerConnection::new(config)?, socket))
}

/// Calls a server that must be `host`. The handshake runs with the first read or write.
pub fn connect(
    config: Arc<ClientConfig>,
    host: &str,
    socket: TcpStream,
) -> Result<StreamOwned<ClientConnection, TcpStream>> {
    let connection = ClientConnection::new(config, host.to_owned().try_into()?)?;
    Ok(StreamOwned::new(connection, socket))
}

/// A store that trusts `root` alone.
pub fn store(root: CertificateDer<'_>) -> Result<Arc<RootCertStore>> {
    let mut roots = RootCertStore::empty();
    roots.add(root)?;
    Ok(Arc::new(roots))
}
