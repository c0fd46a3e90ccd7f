//! Servers that do what Dovecot and Postfix cannot be made to.

use super::office::Office;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;
use tokio_rustls::rustls;

/// Writes NAME.pem and NAME.key. Like Proton Bridge's, the certificate is marked as an authority.
pub fn self_sign(folder: &Path, name: &str) {
    let request = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost \
         -addext subjectAltName=DNS:localhost -keyout {name}.key -out {name}.pem"
    );
    let made = Command::new("openssl").args(request.split_whitespace()).current_dir(folder).output().unwrap();
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
}

pub struct Client {
    stream: BufReader<StreamOwned<ServerConnection, TcpStream>>,
    heard: Arc<Mutex<String>>,
}

impl Client {
    pub fn hear(&mut self) -> Option<String> {
        let mut line = String::new();
        self.stream.read_line(&mut line).ok().filter(|length| *length > 0)?;
        self.heard.lock().unwrap().push_str(&line);
        Some(line.trim_end().into())
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let _ = self.stream.get_mut().write_all(bytes).and_then(|()| self.stream.get_mut().flush());
    }

    pub fn say(&mut self, lines: &str) {
        self.write(format!("{lines}\n").replace('\n', "\r\n").as_bytes());
    }
}

pub struct Scripted {
    pub port: u16,
    heard: Arc<Mutex<String>>,
}

impl Scripted {
    /// With TLS from the first byte, by `server.pem` and `server.key` in `folder`, whether or not they match.
    pub fn start(folder: &Path, talk: impl Fn(&mut Client) + Send + 'static) -> Self {
        #[allow(deprecated, reason = "ring is the one provider that is built in")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let key = PrivateKeyDer::from_pem_file(folder.join("server.key")).unwrap();
        let chain = vec![CertificateDer::from_pem_file(folder.join("server.pem")).unwrap()];
        let identity = CertifiedKey::new(chain, provider.key_provider.load_private_key(key).unwrap());
        let config =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let config =
            config.with_no_client_auth().with_cert_resolver(Arc::new(SingleCertAndKey::from(identity)));
        let (config, listener) = (Arc::new(config), TcpListener::bind("127.0.0.1:0").unwrap());
        let server = Self { port: listener.local_addr().unwrap().port(), heard: Arc::default() };
        let heard = server.heard.clone();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                socket.set_nodelay(true).unwrap();
                let stream = StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
                talk(&mut Client { stream: BufReader::new(stream), heard: heard.clone() });
            }
        });
        server
    }

    /// Becomes the office's inbox. `answer` gives a command's untagged responses, or an error for NO.
    pub fn imap(
        office: &Office,
        keys: &str,
        answer: impl Fn(&str, &mut Client) -> Result<(), ()> + Send + 'static,
    ) -> Self {
        self_sign(&office.folder, "server");
        let server = Self::start(&office.folder, move |client| {
            client.say("* OK [CAPABILITY X-ODD[1]] ready");
            while let Some(line) = client.hear() {
                let (tag, command) = line.split_once(' ').unwrap();
                let status = answer(command, client).map_or("NO", |()| "OK");
                client.say(&format!("{tag} {status} [X-CODE (1] done {{3}}"));
            }
        });
        let login = "user = 'nomicd'\npassword_command = 'echo secret'\nca_file = 'server.pem'";
        office.configure("inbox", &format!("imap = 'imaps://localhost:{}'\n{login}\n{keys}", server.port));
        office.configure("trust", "unauthenticated = true");
        server
    }

    /// Becomes the office's outbox. `answer` may replace the usual reply to a command, or to the final ".".
    pub fn smtp(
        office: &Office,
        keys: &str,
        answer: impl Fn(&str) -> Option<String> + Send + 'static,
    ) -> Self {
        self_sign(&office.folder, "server");
        let server = Self::start(&office.folder, move |client| {
            client.say("220 ready");
            while let Some(line) = client.hear() {
                match answer(&line) {
                    None if line == "DATA" => {
                        client.say("354 go on");
                        while client.hear().is_some_and(|line| line != ".") {}
                        client.say(&answer(".").unwrap_or("250".into()));
                    }
                    reply => client.say(&reply.unwrap_or("250 ok".into())),
                }
            }
        });
        let address = format!("smtp = 'smtps://localhost:{}'", server.port);
        office.configure("outbox", &format!("{address}\nca_file = 'server.pem'\n{keys}"));
        server
    }

    /// All that clients have sent since the last call.
    pub fn heard(&self) -> String {
        std::mem::take(&mut self.heard.lock().unwrap())
    }
}
