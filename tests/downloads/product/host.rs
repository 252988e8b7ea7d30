//! A stand-in for GitHub on this computer, which answers as its REST documentation says.

use crate::samples::{CATALOGUE, DATACARDS, SYSTEM, UNIT_TABLE};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub const WARDENS: &str = "BSData/wh40k-11e/Sample - Wardens.json";

#[derive(Clone)]
pub enum Fault {
    /// A status, and header lines.
    Status(u16, String),
    /// The connection ends halfway through the body.
    Cut,
    /// The same, with no length stated, so that it looks like the end.
    CutQuietly,
    Body(String),
    /// The body comes a byte at a time.
    Trickle,
    /// It redirects to itself.
    Loop,
}

#[derive(Default)]
pub struct State {
    /// By owner, repository and path.
    pub files: BTreeMap<String, String>,
    pub date: &'static str,
    /// What happens to the requests that have this text in them.
    pub fault: Option<(&'static str, Fault)>,
    /// The size to claim for every file.
    pub claimed_size: Option<u64>,
    /// How many more files it sends before it limits the rate.
    pub files_left: Option<usize>,
    pub requests: Vec<String>,
}

pub struct Host {
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Host {
    pub fn start() -> Self {
        Self::with_tls(None)
    }

    /// A host that speaks TLS, and the private root certificate that vouches for it, as PEM.
    pub fn start_secure() -> (Self, String) {
        let mut root = rcgen::CertificateParams::default();
        root.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
        root.distinguished_name
            .push(rcgen::DnType::CommonName, "A test's own root");
        let root_key = rcgen::KeyPair::generate().unwrap();
        let root = rcgen::CertifiedIssuer::self_signed(root, root_key).unwrap();
        let key = rcgen::KeyPair::generate().unwrap();
        let own = rcgen::CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        let chain = vec![own.signed_by(&key, &root).unwrap().der().clone()];
        let key = PrivatePkcs8KeyDer::from(key.serialize_der()).into();
        #[expect(deprecated, reason = "the only provider that is built in will do")]
        let config = ServerConfig::builder().with_no_client_auth();
        let config = config.with_single_cert(chain, key).unwrap();
        (Self::with_tls(Some(Arc::new(config))), root.pem())
    }

    fn with_tls(tls: Option<Arc<ServerConfig>>) -> Self {
        let files = [
            (WARDENS, CATALOGUE),
            ("BSData/wh40k-11e/system.gst", SYSTEM),
            ("BSData/wh40k-11e/README.md", "Not wanted"),
            ("BSData/wh40k-10e/wardens.json", CATALOGUE),
            (
                "game-datacards/datasources/11th/gdc/lamplighters.json",
                DATACARDS,
            ),
            ("larzm42/dom6inspector/gamedata/BaseU.csv", UNIT_TABLE),
            ("larzm42/dom6inspector/gamedata/events.csv", "Not wanted"),
            ("larzm42/dom5inspector/gamedata/BaseU.csv", UNIT_TABLE),
        ];
        let state = Arc::new(Mutex::new(State {
            files: files
                .map(|(path, text)| (path.to_owned(), text.to_owned()))
                .into(),
            date: "2026-07-22",
            ..State::default()
        }));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let address = format!("{scheme}://{}", listener.local_addr().unwrap());
        let (own_address, own_state) = (address.clone(), Arc::clone(&state));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (address, state) = (own_address.clone(), Arc::clone(&own_state));
                let tls = tls.clone().map(|tls| ServerConnection::new(tls).unwrap());
                std::thread::spawn(move || match tls {
                    Some(tls) => serve(StreamOwned::new(tls, stream), &address, &state),
                    None => serve(stream, &address, &state),
                });
            }
        });
        Self { address, state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    /// How many files were asked for since the last call.
    pub fn files_asked_for(&self) -> usize {
        let requests = std::mem::take(&mut self.state().requests);
        requests.iter().filter(|it| it.starts_with("/raw")).count()
    }

    pub fn publish(&self, path: &str, text: &str) {
        self.state().files.insert(path.to_owned(), text.to_owned());
    }

    /// Publishes a new version of the Wardens.
    pub fn change(&self, old: &str, new: &str) {
        assert!(CATALOGUE.contains(old));
        let mut state = self.state();
        state
            .files
            .insert(WARDENS.to_owned(), CATALOGUE.replacen(old, new, 1));
        state.date = "2026-09-01";
    }
}

fn serve(
    mut stream: impl Read + Write,
    address: &str,
    state: &Mutex<State>,
) -> std::io::Result<()> {
    let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(target) = head.first().and_then(|line| line.split(' ').nth(1)) else {
        return Ok(());
    };
    let mut state = state.lock().unwrap();
    state.requests.push(target.to_owned());
    let (mut status, mut headers, mut body) = answer(target, address, &state);
    // GitHub refuses a request that does not name its program.
    if !head
        .iter()
        .any(|line| line.to_lowercase().starts_with("user-agent: wargauge"))
    {
        status = 403;
    }
    if let Some(left) = &mut state.files_left
        && target.starts_with("/moved/raw")
    {
        match left {
            0 => status = 429,
            _ => *left -= 1,
        }
    }
    let fault = state.fault.clone();
    drop(state);
    let fault = fault.filter(|(part, _)| status == 200 && target.contains(part));
    let mut length = format!("Content-Length: {}\r\n", body.len());
    match fault.as_ref().map(|(_, fault)| fault) {
        Some(Fault::Status(own, lines)) => (status, headers) = (*own, lines.clone()),
        Some(Fault::Loop) => (status, headers) = (302, format!("Location: {target}\r\n")),
        Some(Fault::Cut) => body.truncate(body.len() / 2),
        Some(Fault::CutQuietly) => {
            body.truncate(body.len() / 2);
            length.clear();
        }
        Some(Fault::Body(text)) => {
            body = text.clone().into_bytes();
            length.clear();
        }
        Some(Fault::Trickle) | None => {}
    }
    write!(
        stream,
        "HTTP/1.1 {status} Status\r\nConnection: close\r\n{headers}{length}\r\n"
    )?;
    if let Some((_, Fault::Trickle)) = fault {
        for byte in body {
            stream.write_all(&[byte])?;
            std::thread::sleep(Duration::from_millis(20));
        }
        return Ok(());
    }
    stream.write_all(&body)
}

/// The status, the header lines and the body. Every request is first redirected, as for a renamed repository.
fn answer(target: &str, address: &str, state: &State) -> (u16, String, Vec<u8>) {
    let Some(moved) = target.strip_prefix("/moved") else {
        let status = if target.starts_with("/raw") { 302 } else { 301 };
        return (
            status,
            format!("Location: {address}/moved{target}\r\n"),
            Vec::new(),
        );
    };
    let path = moved.split('?').next().unwrap().replace("%20", " ");
    let body = if let Some(file) = path.strip_prefix("/raw/") {
        state.files.get(file).cloned()
    } else if path.ends_with("/commits") {
        let committer = json!({ "date": format!("{}T09:30:00Z", state.date) });
        Some(json!([{ "sha": "54c189f", "commit": { "committer": committer } }]).to_string())
    } else {
        let folder = path.replacen("/repos/", "", 1).replacen("/contents", "", 1) + "/";
        Some(listing(&folder, address, state).to_string())
    };
    match body {
        Some(body) => (200, String::new(), body.into_bytes()),
        None => (404, String::new(), Vec::new()),
    }
}

pub fn git_hash(text: &str) -> String {
    let blob = format!("blob {}\0{text}", text.len());
    let hash = digest(&SHA1_FOR_LEGACY_USE_ONLY, blob.as_bytes());
    hash.as_ref()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

fn listing(folder: &str, address: &str, state: &State) -> Value {
    let entry = |(path, text): (&String, &String)| {
        Some(json!({
            "name": path.strip_prefix(folder)?,
            "type": "file",
            "sha": git_hash(text),
            "size": state.claimed_size.unwrap_or(text.len() as u64),
            "download_url": format!("{address}/raw/{}", path.replace(' ', "%20")),
        }))
    };
    let below =
        json!({ "name": "old.json", "type": "dir", "sha": "0", "size": 0, "download_url": null });
    state
        .files
        .iter()
        .filter_map(entry)
        .chain([below])
        .collect()
}
