//! Asks GitHub's REST interface for a folder's files.

use super::connection::{self, broken_off, cut_off, no_answer, timed_out};
use super::sources::Source;
use crate::base::{Outcome, Problem};
use crate::report::format;
use itertools::Itertools;
use reqwest::blocking::{Client, Response};
use ring::digest::{Context, SHA1_FOR_LEGACY_USE_ONLY};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::io::Read;
use std::time::{Duration, Instant, SystemTime};

const GITHUB: &str = "https://api.github.com";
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
    client: Client,
}

/// The files of a source, all as they were at one moment.
pub(super) struct Snapshot {
    pub(super) date: String,
    pub(super) files: Vec<RemoteFile>,
}

#[derive(Deserialize)]
pub(super) struct RemoteFile {
    pub(super) name: String,
    /// Git's hash of its bytes.
    pub(super) sha: String,
    pub(super) size: u64,
    /// A folder has none.
    download_url: Option<String>,
}

impl RemoteFile {
    /// Whether these are its bytes.
    pub(super) fn is(&self, bytes: &[u8]) -> bool {
        let mut hash = Context::new(&SHA1_FOR_LEGACY_USE_ONLY);
        hash.update(format!("blob {}\0", bytes.len()).as_bytes());
        hash.update(bytes);
        let hash = hash.finish();
        format!("{:02x}", hash.as_ref().iter().format("")).eq_ignore_ascii_case(&self.sha)
    }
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
    pub(super) fn new(address: &str) -> Outcome<Self> {
        Ok(Self {
            address: address.trim_end_matches('/').to_owned(),
            client: connection::client(address)?,
        })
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
        let bytes = self.get(url, about, LARGEST_ANSWER, |_| Ok(()))?;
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
        arrived: impl FnMut(usize) -> Outcome<()>,
    ) -> Outcome<Vec<u8>> {
        let url = file.download_url.as_deref().unwrap_or_default();
        let bytes = self.get(url, &file.name, file.size + 1, arrived)?;
        if bytes.len() as u64 > file.size {
            let cause = format!("{} is larger than the host said", file.name);
            return Err(Problem::new(cause));
        }
        if (bytes.len() as u64) < file.size {
            return Err(cut_off(&file.name));
        }
        if !file.is(&bytes) {
            return Err(Problem::new(format!(
                "{} does not have the hash that the host lists, so it was changed on its way. Try again",
                file.name
            )));
        }
        Ok(bytes)
    }

    /// The answer to a request, up to `most` bytes of it.
    fn get(
        &self,
        url: &str,
        about: &str,
        most: u64,
        mut arrived: impl FnMut(usize) -> Outcome<()>,
    ) -> Outcome<Vec<u8>> {
        let start = Instant::now();
        let response = self
            .client
            .get(url)
            .send()
            .map_err(|error| no_answer(&error))?;
        check_status(&response, about)?;
        let mut body = response.take(most);
        let mut bytes = Vec::new();
        let mut piece = vec![0; 1 << 16];
        while let count @ 1.. = body
            .read(&mut piece)
            .map_err(|error| broken_off(&error, about))?
        {
            bytes.extend_from_slice(&piece[..count]);
            arrived(count)?;
            if start.elapsed() > LONGEST_FILE {
                return Err(timed_out(about));
            }
        }
        Ok(bytes)
    }
}

fn check_status(response: &Response, about: &str) -> Outcome<()> {
    let status = response.status();
    let cause = match (status.as_u16(), stated_wait(response)) {
        (200, _) => return Ok(()),
        (404 | 410, _) => return Err(gone(about)),
        (429, wait) | (403, wait @ Some(_)) => {
            let minutes = wait.unwrap_or(60).div_ceil(60).clamp(1, 24 * 60);
            format!(
                "GitHub is limiting downloads from your address. Try again in {}, and it goes on from where it was",
                format::plural(minutes as usize, "minute")
            )
        }
        (403, None) => format!(
            "the answer about {about} was \"{status}\". Either a proxy or a firewall bars it, or GitHub is limiting downloads. Try again in 1 minute"
        ),
        (407, _) => "the proxy wants a user name and a password".to_owned(),
        _ => format!("the host answered \"{status}\" about {about}. Try again later"),
    };
    Err(Problem::new(cause))
}

fn gone(what: &str) -> Problem {
    Problem::new(format!(
        "{what} is no longer where it was. A newer Wargauge may know its new place"
    ))
}

/// The seconds that GitHub asks a client to wait, or those until its hour ends.
fn stated_wait(response: &Response) -> Option<u64> {
    let header = |name: &str| -> Option<u64> {
        let value = response.headers().get(name)?;
        value.to_str().ok()?.trim().parse().ok()
    };
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let until_reset = header("x-ratelimit-reset")
        .filter(|_| header("x-ratelimit-remaining") == Some(0))
        .map(|reset| reset.saturating_sub(now.as_secs()));
    header("retry-after").or(until_reset)
}
