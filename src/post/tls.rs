//! Which certificates are trusted, for IMAP and SMTP alike.

use crate::config::Server;
use anyhow::{Context, Result, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime, pem::PemObject};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use std::path::Path;
use std::sync::{Arc, LazyLock};
use tokio_rustls::rustls;

/// The system's store, or what `SSL_CERT_FILE` and `SSL_CERT_DIR` name in its place.
static SYSTEM: LazyLock<Vec<CertificateDer<'static>>> = LazyLock::new(|| {
    let store = rustls_native_certs::load_native_certs();
    for error in store.errors {
        tracing::debug!("the system's certificate store: {error}");
    }
    store.certs
});

pub fn configuration(server: &Server, folder: &Path) -> Result<Arc<ClientConfig>> {
    let own = server.ca_file.as_ref().map(|file| read_ca_file(&folder.join(file))).transpose()?;
    let config = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(Verifier::new(own.unwrap_or_default())?))
        .with_no_client_auth();
    Ok(Arc::new(config))
}

#[allow(deprecated, reason = "ring is the one provider that is built in")]
fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

fn read_ca_file(path: &Path) -> Result<Vec<CertificateDer<'static>>> {
    let found: Vec<_> = CertificateDer::pem_file_iter(path)
        .and_then(Iterator::collect)
        .with_context(|| format!("cannot read the `ca_file` {}", path.display()))?;
    ensure!(!found.is_empty(), "the `ca_file` {} holds no certificate; it must be PEM", path.display());
    Ok(found)
}

/// Trusts a certificate that an authority issued, and one that is itself in `ca_file` or the system's store.
#[derive(Debug)]
struct Verifier {
    authorities: Arc<WebPkiServerVerifier>,
    own: Vec<CertificateDer<'static>>,
}

impl Verifier {
    fn new(own: Vec<CertificateDer<'static>>) -> Result<Self> {
        // The built-in authorities serve a machine that has no store.
        let mut roots = RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
        roots.add_parsable_certificates(SYSTEM.iter().cloned());
        for certificate in &own {
            roots.add(certificate.clone()).context("the `ca_file` holds a broken certificate")?;
        }
        let authorities = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider()).build()?;
        Ok(Self { authorities, own })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let is_pinned = || self.own.iter().chain(SYSTEM.iter()).any(|known| known == certificate);
        match self.authorities.verify_server_cert(certificate, intermediates, name, ocsp, now) {
            // Proton Bridge's is marked as an authority, which webpki refuses. It checks the dates before that.
            Err(rustls::Error::InvalidCertificate(fault)) if !is_out_of_date(&fault) && is_pinned() => {
                check_listed_names(certificate, name).map(|()| ServerCertVerified::assertion())
            }
            verdict => verdict,
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.authorities.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.authorities.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.authorities.supported_verify_schemes()
    }
}

/// A home-made certificate often lists no names, and then its pin says whose it is.
fn check_listed_names(pinned: &CertificateDer, name: &ServerName) -> Result<(), rustls::Error> {
    match verify_server_name(&ParsedCertificate::try_from(pinned)?, name) {
        Err(rustls::Error::InvalidCertificate(CertificateError::NotValidForNameContext {
            presented,
            ..
        })) if presented.is_empty() => Ok(()),
        verdict => verdict,
    }
}

fn is_out_of_date(fault: &CertificateError) -> bool {
    use CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext};
    matches!(fault, Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. })
}

/// For a failed handshake.
pub fn remedy(error: &std::io::Error) -> &'static str {
    use CertificateError::{NotValidForName, NotValidForNameContext};
    match error.get_ref().and_then(|cause| cause.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(NotValidForName | NotValidForNameContext { .. })) => {
            "connect by a host name that the certificate lists"
        }
        Some(rustls::Error::InvalidCertificate(fault)) if is_out_of_date(fault) => {
            "renew the server's certificate, or check this machine's clock"
        }
        Some(rustls::Error::InvalidCertificate(_)) => {
            "if the server is your own, name a PEM file of its certificate, or of its issuer's, in `ca_file`"
        }
        _ => "check the scheme: imaps:// and smtps:// start with TLS, imap:// and smtp:// use STARTTLS",
    }
}

#[test]
fn a_pin_holds_for_its_own_certificate_names_and_dates() {
    let self_signed = |extension: &str| {
        let request =
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN=x -days 2";
        let mut openssl = std::process::Command::new("openssl");
        let made = openssl.args(request.split(' ')).args(["-addext", extension]).output().unwrap();
        CertificateDer::from_pem_slice(&made.stdout).unwrap()
    };
    let [named, other, nameless] =
        ["subjectAltName=IP:127.0.0.1", "subjectAltName=IP:127.0.0.1", "keyUsage=digitalSignature"]
            .map(self_signed);
    let verifier = Verifier::new(vec![named.clone(), nameless.clone()]).unwrap();
    let accepts = |certificate: &CertificateDer, host: &str, days_on: u64| {
        let time = std::time::Duration::from_secs(UnixTime::now().as_secs() + days_on * 86_400);
        let (name, time) = (host.try_into().unwrap(), UnixTime::since_unix_epoch(time));
        verifier.verify_server_cert(certificate, std::slice::from_ref(&named), &name, &[], time).is_ok()
    };
    assert!(accepts(&named, "127.0.0.1", 0) && accepts(&nameless, "mail.example.org", 0));
    assert!(!accepts(&other, "127.0.0.1", 0));
    assert!(!accepts(&named, "mail.example.org", 0));
    assert!(!accepts(&named, "127.0.0.1", 3));
}
