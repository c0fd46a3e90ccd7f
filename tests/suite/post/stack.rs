//! Postfix, Dovecot and Mailman on loopback, for one test.

use super::mail::{Mail, read_maildir};
use super::wait_for;
use crate::ports::{self, is_free};
use lettre::{SmtpTransport, Transport, address::Envelope};
use std::fs::File;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mailstack/mailstack");
pub const PASSWORD: &str = "open-sesame";

#[derive(Clone, Copy)]
pub enum Port {
    Imaps = 1,
    Submission = 2,
    Smtp = 3,
    Lmtp = 4,
    Lists = 5,
    Imap = 6,
    Smtps = 7,
    /// What is sent here is proven to come from example.org.
    Vouched = 8,
}

pub struct Stack {
    folder: TempDir,
    base: u16,
    /// Stops the servers when its input closes, even if the tests are killed.
    janitor: Child,
    _ports: File,
}

impl Stack {
    pub fn start() -> Self {
        // Socket paths must be short, and the servers' own users must be able to reach them.
        let folder = tempfile::Builder::new().prefix("nomicd-mail").tempdir_in("/tmp").unwrap();
        let (base, ports) = ports::reserve();
        let mut janitor = Command::new("sh");
        janitor
            .args(["-c", r#"trap '' INT; read -r _; exec "$0" stop-all "$1" 0"#, SCRIPT])
            .arg(folder.path());
        let janitor = janitor.stdin(Stdio::piped()).spawn().unwrap();
        let stack = Self { folder, base, janitor, _ports: ports };
        stack.script("init");
        stack.resume();
        stack
    }

    fn script(&self, verb: &str) {
        let status =
            Command::new(SCRIPT).arg(verb).arg(self.folder.path()).arg(self.base.to_string()).status();
        assert!(status.unwrap().success(), "mailstack {verb} failed; tests/run installs what it needs");
    }

    fn wait_until_open(&self, port: Port) {
        wait_for("a mail server to listen", || TcpStream::connect(("127.0.0.1", self.port(port))).ok());
    }

    pub fn halt(&self) {
        self.script("stop");
        // A server's children may outlive it for a moment, and hold its ports.
        wait_for("the ports to be free", || {
            let ports = [Port::Imaps, Port::Submission, Port::Smtp, Port::Lmtp, Port::Imap, Port::Smtps];
            ports.iter().all(|port| is_free(self.port(*port))).then_some(())
        });
    }

    pub fn resume(&self) {
        self.script("start");
        [Port::Imaps, Port::Smtp].into_iter().for_each(|port| self.wait_until_open(port));
    }

    pub fn start_lists(&self) {
        self.script("start-lists");
        self.wait_until_open(Port::Lists);
    }

    pub fn port(&self, port: Port) -> u16 {
        self.base + port as u16
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The keys of `[inbox]` or `[outbox]` that log in as the daemon.
    pub fn login(&self) -> String {
        format!(
            "user = 'nomicd@example.org'\npassword_file = 'mail.secret'\nca_file = {:?}",
            self.path("ca.pem")
        )
    }

    pub fn inbox(&self) -> String {
        format!("imap = 'imaps://localhost:{}'\n{}", self.port(Port::Imaps), self.login())
    }

    pub fn outbox(&self) -> String {
        format!("smtp = 'smtp://localhost:{}'\n{}", self.port(Port::Submission), self.login())
    }

    pub fn send(&self, from: &str, to: &str, message: &str) {
        self.send_to(Port::Smtp, from, to, message);
    }

    pub fn send_to(&self, port: Port, from: &str, to: &str, message: &str) {
        let envelope = Envelope::new(Some(from.parse().unwrap()), vec![to.parse().unwrap()]).unwrap();
        let smtp = SmtpTransport::builder_dangerous("127.0.0.1").port(self.port(port)).build();
        smtp.send_raw(&envelope, message.replace('\n', "\r\n").as_bytes()).unwrap();
    }

    /// Sends a message to the daemon, and waits until Dovecot has it.
    pub fn deliver(&self, message: &str) {
        let before = self.mailbox("nomicd").len();
        self.send("list@example.org", "nomicd@example.org", message);
        wait_for("delivery", || (self.mailbox("nomicd").len() > before).then_some(()));
    }

    pub fn maildir(&self, user: &str) -> PathBuf {
        self.path(&format!("mail/{user}/Maildir"))
    }

    pub fn mailbox(&self, user: &str) -> Vec<Mail> {
        read_maildir(&self.maildir(user))
    }

    pub fn wait_for_mail(&self, user: &str, wanted: impl Fn(&Mail) -> bool) -> Mail {
        wait_for(&format!("mail to {user}"), || self.mailbox(user).into_iter().find(&wanted))
    }

    /// Runs one of Dovecot's mailbox commands on the daemon's account.
    pub fn doveadm(&self, command: &str, arguments: &[&str]) -> String {
        let mut doveadm = Command::new("doveadm");
        doveadm.arg("-c").arg(self.path("dovecot.conf")).args(command.split(' '));
        let output = doveadm.args(["-u", "nomicd@example.org"]).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        if std::thread::panicking() {
            for log in ["dovecot/log", "postfix/log", "relay.log", "mailman/logs/mailman.log"] {
                eprintln!("--- {log}\n{}", super::tail(&self.path(log)));
            }
        }
        let _ = self.janitor.wait();
    }
}
