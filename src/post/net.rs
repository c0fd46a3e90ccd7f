//! A connection to a mail server. It gives up on silence, however long the whole exchange takes.

use super::tls;
use crate::config::Server;
use anyhow::{Error, Result, anyhow, ensure};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::pin::Pin;
use std::time::Duration;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_io_timeout::TimeoutStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::pki_types::ServerName;

pub const CLOSED: &str = "the server closed the connection";

/// Silence is timed beneath TLS, so that part of a record counts as a sign of life.
type Socket = Pin<Box<TimeoutStream<TcpStream>>>;

/// A socket, bare or under TLS.
trait Stream: AsyncRead + AsyncWrite + Unpin + Send {
    fn socket(&mut self) -> &mut Socket;
}

impl Stream for Socket {
    fn socket(&mut self) -> &mut Socket {
        self
    }
}

impl Stream for TlsStream<Box<dyn Stream>> {
    fn socket(&mut self) -> &mut Socket {
        self.get_mut().0.socket()
    }
}

pub struct Wire {
    stream: BufReader<Box<dyn Stream>>,
    /// The longest that the server may go without giving or taking a byte.
    pub patience: Duration,
}

impl Wire {
    /// Under TLS, unless the server is one for STARTTLS.
    pub async fn connect(server: &Server, folder: &Path) -> Result<Self> {
        let patience = server.timeout;
        let connecting = timeout(patience, TcpStream::connect((server.host.as_str(), server.port))).await;
        let socket = connecting.unwrap_or_else(|elapsed| Err(elapsed.into())).map_err(|error| {
            let error = plainly(error, patience);
            anyhow!("cannot connect: {error}; check the host and port, and that the server is running")
        })?;
        // Nagle's algorithm would hold the end of a long write back for 40 ms.
        socket.set_nodelay(true)?;
        let socket: Socket = Box::pin(TimeoutStream::new(socket));
        let wire = Self { stream: BufReader::new(Box::new(socket)), patience };
        if server.starttls { Ok(wire) } else { wire.secure(server, folder).await }
    }

    /// Starts TLS. What was sent in the clear and is still unread is dropped (RFC 3207 4.2).
    pub async fn secure(mut self, server: &Server, folder: &Path) -> Result<Self> {
        let connector = TlsConnector::from(tls::configuration(server, folder)?);
        let (name, patience) = (ServerName::try_from(server.host.clone())?, self.patience);
        self.restart_timers(Some(patience));
        match connector.connect(name, self.stream.into_inner()).await {
            Ok(secured) => Ok(Self { stream: BufReader::new(Box::new(secured)), patience }),
            Err(error) => {
                let remedy = tls::remedy(&error);
                Err(anyhow!("TLS failed: {}; {remedy}", plainly(error, patience)))
            }
        }
    }

    pub async fn send(&mut self, bytes: &[u8]) -> Result<()> {
        self.restart_timers(Some(self.patience));
        self.stream.write_all(bytes).await.map_err(|error| plainly(error, self.patience))?;
        self.stream.flush().await.map_err(|error| plainly(error, self.patience))
    }

    pub async fn send_line(&mut self, line: &str) -> Result<()> {
        self.send(format!("{line}\r\n").as_bytes()).await
    }

    /// Without its line end.
    pub async fn line(&mut self, longest: usize) -> Result<Vec<u8>> {
        self.restart_timers(Some(self.patience));
        let (mut line, mut limited) = (Vec::new(), (&mut self.stream).take(longest as u64));
        limited.read_until(b'\n', &mut line).await.map_err(|error| plainly(error, self.patience))?;
        ensure!(line.len() < longest, "the server's answer is too long to be one");
        ensure!(line.pop() == Some(b'\n'), CLOSED);
        line.pop_if(|last| *last == b'\r');
        Ok(line)
    }

    /// Reads `length` bytes, and gives the first `kept` of them.
    pub async fn bytes(&mut self, length: u64, kept: usize) -> Result<Vec<u8>> {
        self.restart_timers(Some(self.patience));
        let (mut bytes, mut all) = (Vec::new(), (&mut self.stream).take(length));
        let reading = async {
            (&mut all).take(kept as u64).read_to_end(&mut bytes).await?;
            tokio::io::copy_buf(&mut all, &mut tokio::io::sink()).await
        };
        reading.await.map_err(|error| plainly(error, self.patience))?;
        ensure!(all.limit() == 0, CLOSED);
        Ok(bytes)
    }

    /// Waits for a server that has no need to speak, and reads nothing.
    pub async fn speaks_before(&mut self, deadline: Instant) -> Result<bool> {
        self.restart_timers(None);
        match timeout_at(deadline, self.stream.fill_buf()).await {
            Ok(Err(error)) => Err(plainly(error, self.patience)),
            outcome => Ok(outcome.is_ok() && Instant::now() < deadline),
        }
    }

    fn restart_timers(&mut self, limit: Option<Duration>) {
        let socket = self.stream.get_mut().socket();
        socket.as_mut().set_read_timeout_pinned(limit);
        socket.as_mut().set_write_timeout_pinned(limit);
    }
}

fn plainly(error: io::Error, patience: Duration) -> Error {
    match error.kind() {
        ErrorKind::TimedOut => anyhow!("no answer in {} s", patience.as_secs()),
        ErrorKind::UnexpectedEof => anyhow!(CLOSED),
        _ => error.into(),
    }
}

/// A server that waits for TLS never greets in the clear.
pub fn no_greeting(server: &Server, protocol: &str, error: &Error) -> Error {
    match server.starttls {
        true => anyhow!("no greeting: {error}; if this port starts with TLS, write {protocol}s://"),
        false => anyhow!("no greeting: {error}; check that this is the server's port for {protocol}"),
    }
}
