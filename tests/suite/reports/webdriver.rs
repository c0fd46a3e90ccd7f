//! Headless Chromium, driven over WebDriver, and a web server for it to read. Both are on loopback.

use crate::ports;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// The key of an element's reference, from the WebDriver standard.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";

/// Serves a folder below the root, as GitHub Pages does, and gives its URL.
pub fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/game/", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let folder = folder.clone();
            std::thread::spawn(move || answer(stream, &folder));
        }
    });
    url
}

fn answer(mut stream: TcpStream, folder: &Path) {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head
        .first()
        .and_then(|line| line.split(' ').nth(1)?.strip_prefix("/game/")?.split('?').next())
        .unwrap_or_default();
    let kind = match path.rsplit('.').next() {
        Some("css") => "css",
        Some("js") => "javascript",
        _ => "html",
    };
    let (status, body) = std::fs::read(folder.join(path)).map_or((404, Vec::new()), |body| (200, body));
    let head = format!(
        "HTTP/1.1 {status} \r\nContent-Type: text/{kind}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
        body.len()
    );
    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
}

pub struct Browser {
    driver: Child,
    agent: ureq::Agent,
    session: String,
    _profile: TempDir,
    _ports: File,
}

impl Browser {
    /// Pages can run no script in it.
    pub fn start() -> Self {
        Self::launch(false)
    }

    pub fn with_scripts() -> Self {
        Self::launch(true)
    }

    fn launch(runs_scripts: bool) -> Self {
        // Left to choose, the driver takes a port that is free for IPv6, and dies if IPv4 has it in use.
        let (port, ports) = ports::reserve();
        let started =
            Command::new("chromedriver").arg(format!("--port={port}")).stdout(Stdio::piped()).spawn();
        let mut driver =
            started.map_err(|error| format!("chromedriver, which tests/run installs: {error}")).unwrap();
        let mut said = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        assert!(said.any(|line| line.contains("started successfully")), "chromedriver did not start");
        std::thread::spawn(move || said.count());
        let profile = TempDir::new().unwrap();
        let flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
                     --disable-component-update --disable-sync --disable-dev-shm-usage";
        let mut flags: Vec<String> = flags.split_whitespace().map(String::from).collect();
        flags.push(format!("--user-data-dir={}", profile.path().display()));
        // Chromium's sandbox does not start for root.
        flags.extend((profile.path().metadata().unwrap().uid() == 0).then(|| "--no-sandbox".into()));
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().into();
        let mut browser = Self {
            driver,
            agent,
            session: format!("http://127.0.0.1:{port}/session"),
            _profile: profile,
            _ports: ports,
        };
        let options = json!({ "args": flags, "prefs": { "profile.managed_default_content_settings.javascript": if runs_scripts { 1 } else { 2 } } });
        let opened =
            browser.post("", json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } }));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    #[track_caller]
    fn post(&self, command: &str, body: Value) -> Value {
        let mut response =
            self.agent.post(format!("{}{command}", self.session)).send(body.to_string()).unwrap();
        let answer: Value = serde_json::from_str(&response.body_mut().read_to_string().unwrap()).unwrap();
        assert!(response.status().is_success(), "{command} {body}: {}", answer["value"]["message"]);
        answer["value"].clone()
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    #[track_caller]
    fn element(&self, xpath: &str) -> String {
        let element = self.post("/element", json!({ "using": "xpath", "value": xpath }));
        format!("/element/{}", element[ELEMENT].as_str().unwrap())
    }

    #[track_caller]
    pub fn click(&self, xpath: &str) {
        self.post(&format!("{}/click", self.element(xpath)), json!({}));
    }

    #[track_caller]
    pub fn type_in(&self, xpath: &str, text: &str) {
        self.post(&format!("{}/value", self.element(xpath)), json!({ "text": text }));
    }

    /// Waits for the page that a form was sent to, which a click does not.
    #[track_caller]
    pub fn await_page(&self, name: &str) {
        let is_there = format!("location.pathname.endsWith({name:?}) && document.readyState === 'complete'");
        let has_opened = |_| {
            let is_open = self.evaluate(&is_there) == true;
            std::thread::sleep(std::time::Duration::from_millis(if is_open { 0 } else { 50 }));
            is_open
        };
        assert!((0..600).any(has_opened), "{name} did not open");
    }

    /// The driver's own scripts still run.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Only what is shown.
    #[track_caller]
    pub fn seen(&self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector({selector:?}).innerText")).as_str().unwrap().into()
    }

    #[track_caller]
    pub fn text(&self, selector: &str) -> String {
        self.evaluate(&format!("document.querySelector({selector:?}).textContent")).as_str().unwrap().into()
    }

    /// `scheme` is "light" or "dark".
    pub fn emulate(&self, width: u32, scheme: &str) {
        let screen = json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        let media = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        for (command, params) in [("setDeviceMetricsOverride", screen), ("setEmulatedMedia", media)] {
            self.post(
                "/goog/cdp/execute",
                json!({ "cmd": format!("Emulation.{command}"), "params": params }),
            );
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.agent.delete(&self.session).call();
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
