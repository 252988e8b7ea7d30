//! Asks GitHub's REST interface for a folder's files.

use super::sources::Source;
use crate::base::{Outcome, Problem};
use crate::report::format;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use ureq::http::Response;
use ureq::tls::TlsConfig;
use ureq::{Agent, Body, Error};

const GITHUB: &str = "https://api.github.com";
/// How long the host may stay silent.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long one file may take, however steadily it trickles in.
const LONGEST_FILE: Duration = Duration::from_secs(15 * 60);
/// The host lists at most 1,000 files of a folder, in about a megabyte.
const LARGEST_ANSWER: u64 = 8 << 20;

/// The address to download from: `WARGAUGE_DATA_HOST` if set, for a mirror, or else GitHub's.
pub fn usual_address() -> String {
    std::env::var("WARGAUGE_DATA_HOST").unwrap_or_else(|_| GITHUB.to_owned())
}

pub(super) struct Host {
    address: String,
    agent: Agent,
}

/// The files of a source, all as they were at one moment.
pub(super) struct Snapshot {
    pub(super) date: String,
    pub(super) files: Vec<RemoteFile>,
}

#[derive(Deserialize)]
pub(super) struct RemoteFile {
    pub(super) name: String,
    pub(super) sha: String,
    pub(super) size: u64,
    /// A folder has none.
    download_url: Option<String>,
}

#[derive(Deserialize)]
struct Commit {
    sha: String,
    commit: Details,
}

#[derive(Deserialize)]
struct Details {
    committer: Signature,
}

#[derive(Deserialize)]
struct Signature {
    date: String,
}

impl Host {
    pub(super) fn new(address: &str) -> Self {
        #[expect(
            deprecated,
            reason = "it lacks post-quantum secrecy, which public files do not need"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .https_only(!address.starts_with("http://"))
            .http_status_as_error(false)
            .user_agent(concat!("wargauge/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(PATIENCE))
            .timeout_connect(Some(PATIENCE))
            .timeout_per_read(Some(PATIENCE))
            .timeout_global(Some(LONGEST_FILE));
        Self {
            address: address.trim_end_matches('/').to_owned(),
            agent: config.build().new_agent(),
        }
    }

    /// It takes two of the 60 questions that the host answers in an hour.
    pub(super) fn snapshot(&self, source: &Source) -> Outcome<Snapshot> {
        let Source {
            repository, folder, ..
        } = *source;
        let start = format!("{}/repos/{repository}", self.address);
        let (of_folder, below) = if folder.is_empty() {
            (String::new(), String::new())
        } else {
            (format!("&path={folder}"), format!("/{folder}"))
        };
        let commits: Vec<Commit> = self.ask(
            &format!("{start}/commits?per_page=1{of_folder}"),
            repository,
        )?;
        let newest = commits.first().ok_or_else(|| gone(repository))?;
        let listing = format!("{start}/contents{below}?ref={}", newest.sha);
        let mut files: Vec<RemoteFile> = self.ask(&listing, repository)?;
        files.retain(|file| file.download_url.is_some());
        let day = newest.commit.committer.date.chars().take(10);
        Ok(Snapshot {
            date: day.filter(|letter| letter.is_ascii_graphic()).collect(),
            files,
        })
    }

    fn ask<T: DeserializeOwned>(&self, url: &str, about: &str) -> Outcome<T> {
        let mut bytes = Vec::new();
        self.get(url, about)?
            .take(LARGEST_ANSWER)
            .read_to_end(&mut bytes)
            .map_err(|_| cut_off(about))?;
        serde_json::from_slice(&bytes).map_err(|_| {
            Problem::new(format!(
                "the answer about {about} is not GitHub's. Does this network want you to sign in first?"
            ))
        })
    }

    /// A file's bytes. `arrived` hears of each piece, and can stop the rest.
    pub(super) fn fetch(
        &self,
        file: &RemoteFile,
        mut arrived: impl FnMut(usize) -> Outcome<()>,
    ) -> Outcome<Vec<u8>> {
        let url = file.download_url.as_deref().unwrap_or_default();
        let mut body = self.get(url, &file.name)?.take(file.size + 1);
        let mut bytes = Vec::new();
        let mut piece = vec![0; 1 << 16];
        while let count @ 1.. = body.read(&mut piece).map_err(|_| cut_off(&file.name))? {
            bytes.extend_from_slice(&piece[..count]);
            arrived(count)?;
        }
        if bytes.len() as u64 > file.size {
            let cause = format!("{} is larger than the host said", file.name);
            return Err(Problem::new(cause));
        }
        if (bytes.len() as u64) < file.size {
            return Err(cut_off(&file.name));
        }
        Ok(bytes)
    }

    fn get(&self, url: &str, about: &str) -> Outcome<impl Read + use<>> {
        let response = self.agent.get(url).call().map_err(|error| match error {
            Error::HostNotFound | Error::ConnectionFailed | Error::Timeout(_) | Error::Io(_) => {
                Problem::new(format!(
                    "cannot reach {} ({error}). Are you online?",
                    self.address
                ))
            }
            other => Problem::new(format!("{about} cannot be fetched: {other}")),
        })?;
        match response.status().as_u16() {
            200 => Ok(response.into_body().into_reader()),
            403 | 429 => Err(rate_limit(&response)),
            404 | 410 => Err(gone(about)),
            _ => Err(Problem::new(format!(
                "the host answered \"{}\" about {about}. Try again later",
                response.status()
            ))),
        }
    }
}

fn gone(what: &str) -> Problem {
    Problem::new(format!(
        "{what} is no longer where it was. A newer Wargauge may know its new place"
    ))
}

fn cut_off(what: &str) -> Problem {
    Problem::new(format!("the connection was cut during {what}. Try again"))
}

/// GitHub says how long to wait, or when its hour ends, and otherwise asks for a minute.
fn rate_limit(response: &Response<Body>) -> Problem {
    let header = |name: &str| -> Option<u64> {
        let value = response.headers().get(name)?;
        value.to_str().ok()?.trim().parse().ok()
    };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let until_reset = header("x-ratelimit-reset")
        .filter(|_| header("x-ratelimit-remaining") == Some(0))
        .map(|reset| reset.saturating_sub(now.as_secs()));
    let seconds = header("retry-after").or(until_reset).unwrap_or(60);
    let minutes = seconds.div_ceil(60).clamp(1, 24 * 60);
    Problem::new(format!(
        "GitHub is limiting downloads from your address. Try again in {}",
        format::plural(minutes as usize, "minute")
    ))
}
