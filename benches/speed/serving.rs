//! The running daemon on real Postfix and Dovecot: how soon it answers, and what it uses while idle.

use crate::archive::Letter;
use crate::game::{Game, output};
use crate::{median, row};
use chrono::{TimeDelta, Utc};
use lettre::{SmtpTransport, Transport, address::Envelope};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread::sleep;
use std::time::{Duration, Instant};

const MAILSTACK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mailstack/mailstack");
const PASSWORD: &str = "open-sesame";
/// Outside the range that the tests use.
const BASE: u16 = 23_900;
const IMAPS: u16 = BASE + 1;
const SUBMISSION: u16 = BASE + 2;
const SMTP: u16 = BASE + 3;
const MESSAGES: usize = 21;
const IDLE: Duration = Duration::from_secs(20);

struct Servers(tempfile::TempDir);

impl Servers {
    fn script(&self, verb: &str) {
        assert!(
            Command::new(MAILSTACK)
                .arg(verb)
                .arg(self.0.path())
                .arg(BASE.to_string())
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Servers {
    fn drop(&mut self) {
        self.script("stop-all");
    }
}

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The moment of each line that holds `word`.
fn moments(stream: impl Read + Send + 'static, word: &'static str) -> Receiver<Instant> {
    let (sender, receiver) = channel();
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.contains(word)).try_for_each(|_| sender.send(Instant::now()))
    });
    receiver
}

/// A second client in IDLE, which hears of new mail when the daemon does.
fn watch_inbox() -> (Running, Receiver<Instant>) {
    let mut client = Command::new("openssl");
    client.args(["s_client", "-quiet", "-connect", &format!("127.0.0.1:{IMAPS}")]);
    let mut client =
        client.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    write!(
        client.stdin.as_mut().unwrap(),
        "a LOGIN nomicd@example.org {PASSWORD}\r\nb EXAMINE INBOX\r\nc IDLE\r\n"
    )
    .unwrap();
    let notices = moments(client.stdout.take().unwrap(), "EXISTS");
    next(&notices);
    (Running(client), notices)
}

fn next(moments: &Receiver<Instant>) -> Instant {
    moments.recv_timeout(Duration::from_secs(60)).unwrap()
}

fn status(daemon: &Running, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", daemon.0.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn measure(scratch: &Path) {
    let servers = Servers(tempfile::Builder::new().prefix("nomicd-mail").tempdir_in("/tmp").unwrap());
    servers.script("init");
    // The tests' Dovecot wakes an idle client every second. Left to itself, it does so every two minutes.
    let settings = std::fs::OpenOptions::new().append(true).open(servers.0.path().join("dovecot.conf"));
    writeln!(settings.unwrap(), "imap_idle_notify_interval = 2 mins").unwrap();
    servers.script("start");
    for port in [IMAPS, SMTP] {
        assert!((0..600).any(|_| {
            TcpStream::connect(("127.0.0.1", port)).inspect_err(|_| sleep(Duration::from_millis(100))).is_ok()
        }));
    }
    let game = Game::new(scratch.join("game"), 40, Utc::now() - TimeDelta::minutes(1));
    std::fs::write(game.folder.join("mail.secret"), PASSWORD).unwrap();
    let login = format!(
        "user = 'nomicd@example.org'\npassword_file = 'mail.secret'\nca_file = {:?}",
        servers.0.path().join("ca.pem")
    );
    let (inbox, outbox) =
        (format!("imap = 'imaps://localhost:{IMAPS}'"), format!("smtp = 'smtp://localhost:{SUBMISSION}'"));
    game.configure(&format!(
        "[inbox]\n{inbox}\n{login}\n[outbox]\n{outbox}\n{login}\n[trust]\nunauthenticated = true"
    ));
    // The servers have a mailbox for Ada.
    game.import([Letter::public("Ada", Utc::now(), "ada".into(), "I register. I join The Grid.")]);
    output(&mut game.command(&["run", "--once"]));

    let mut daemon = Running(game.command(&["run"]).stderr(Stdio::piped()).spawn().unwrap());
    let receipts = moments(daemon.0.stderr.take().unwrap(), "purpose=\"receipt");
    let (_client, notices) = watch_inbox();
    let smtp = SmtpTransport::builder_dangerous("127.0.0.1").port(SMTP).build();
    let envelope =
        Envelope::new("list@example.org".parse().ok(), vec!["nomicd@example.org".parse().unwrap()]).unwrap();
    let exchange = |number: usize| {
        sleep(Duration::from_secs(1));
        let letter = Letter::public("Ada", Utc::now(), number.to_string(), "I move north.")
            .text()
            .replace('\n', "\r\n");
        let posted = Instant::now();
        smtp.send_raw(&envelope, letter.as_bytes()).unwrap();
        let (noticed, answered) = (next(&notices), next(&receipts));
        [noticed - posted, answered.saturating_duration_since(noticed)].map(|span| span.as_secs_f64() * 1e3)
    };
    let samples: Vec<[f64; 2]> = (0..MESSAGES).map(exchange).collect();
    let [delivery, answer] = [0, 1].map(|side| median(samples.iter().map(|pair| pair[side])));
    let figures =
        format!("{answer:.0} ms; the servers' delivery {delivery:.0} ms; {:.2}x", answer / delivery);
    row("IMAP's notice to receipt accepted", figures, Some(("0.25x", answer < delivery / 4.0)));

    // It is not idle until it has hung up on the SMTP server.
    sleep(IDLE);
    let before = status(&daemon, "voluntary_ctxt_switches:");
    sleep(IDLE);
    let (wakings, mib) =
        (status(&daemon, "voluntary_ctxt_switches:") - before, status(&daemon, "VmRSS:") / 1024.0);
    let figures = format!("{mib:.0} MiB; woke {wakings} times in {} s", IDLE.as_secs());
    row("idle daemon", figures, Some(("30 MiB, no busy polling", mib < 30.0 && wakings < 5.0)));
}
