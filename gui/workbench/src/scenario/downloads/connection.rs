//! Reaches the host with the system's certificates and proxy, and says why that failed.

use crate::base::{Outcome, Problem};
use crate::files;
use hyper_util::client::proxy::matcher::Matcher;
use reqwest::blocking::Client;
use reqwest::{Certificate, Url};
use std::error::Error;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

/// How long the host may stay silent.
const PATIENCE: Duration = Duration::from_secs(20);
const CERTIFICATES_LIMIT_MB: u64 = 8;

pub(super) fn client(address: &str) -> Outcome<Client> {
    #[expect(
        deprecated,
        reason = "it lacks post-quantum secrecy, which public files do not need"
    )]
    // This fails only if an earlier download has done it.
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .tls_certs_merge(own_certificates()?)
        .https_only(!address.starts_with("http://"))
        .user_agent(concat!("wargauge/", env!("CARGO_PKG_VERSION")))
        .timeout(PATIENCE)
        .build()
        .map_err(|error| {
            let cause = deepest(&error);
            Problem::new(format!(
                "the system's certificates cannot be used ({cause})"
            ))
        })
}

/// Those in `SSL_CERT_FILE`, which Windows and macOS would not look at.
fn own_certificates() -> Outcome<Vec<Certificate>> {
    let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else {
        return Ok(Vec::new());
    };
    files::read_bytes(Path::new(&path), CERTIFICATES_LIMIT_MB)
        .and_then(|pem| Certificate::from_pem_bundle(&pem).map_err(|it| Problem::new(deepest(&it))))
        .map_err(|problem| {
            let cause = problem.cause;
            Problem::new(format!(
                "the certificate file that SSL_CERT_FILE names is of no use ({cause})"
            ))
        })
}

/// Why a request got no answer.
pub(super) fn no_answer(error: &reqwest::Error) -> Problem {
    let detail = deepest(error);
    let Some(url) = error.url().filter(|_| !error.is_builder()) else {
        return Problem::new(format!(
            "the address cannot be used ({detail}). Is WARGAUGE_DATA_HOST right?"
        ));
    };
    let host = url.authority().rsplit('@').next().unwrap_or_default();
    let proxy = proxy_for(url);
    let through = proxy
        .as_ref()
        .map(|proxy| format!(" through the proxy {proxy}"));
    let through = through.unwrap_or_default();
    let tls = causes(error).find_map(|cause| cause.downcast_ref::<rustls::Error>());
    let mut io_errors = causes(error).filter_map(|cause| cause.downcast_ref::<io::Error>());
    let is_refused = io_errors.any(|cause| cause.kind() == ErrorKind::ConnectionRefused);

    Problem::new(if let Some(rustls::Error::InvalidCertificate(_)) = tls {
        format!(
            "the certificate of {host} is not trusted ({detail}). Check this computer's date. \
             If your network has a root certificate of its own, install it, or name its file in SSL_CERT_FILE"
        )
    } else if tls.is_some() {
        format!("no secure connection to {host} could be made{through} ({detail})")
    } else if error.is_redirect() {
        format!("the redirects of {host} cannot be followed ({detail})")
    } else if error.is_timeout() {
        let seconds = PATIENCE.as_secs();
        format!("the connection to {host}{through} timed out after {seconds} seconds of silence")
    } else if proxy.is_some() {
        format!("cannot reach {host}{through} ({detail}). Check the proxy's settings")
    } else if error.is_dns() {
        format!("the name {host} was not found in the DNS ({detail}). Are you online?")
    } else if is_refused {
        format!("{host} refused the connection")
    } else {
        format!("cannot reach {host} ({detail}). Are you online?")
    })
}

/// Why an answer ended early.
pub(super) fn broken_off(error: &io::Error, about: &str) -> Problem {
    let mut errors = causes(error).filter_map(|cause| cause.downcast_ref::<reqwest::Error>());
    if errors.any(reqwest::Error::is_timeout) {
        return timed_out(about);
    }
    cut_off(about)
}

pub(super) fn timed_out(about: &str) -> Problem {
    Problem::new(format!(
        "the connection timed out during {about}. Try again"
    ))
}

pub(super) fn cut_off(about: &str) -> Problem {
    Problem::new(format!("the connection was cut during {about}. Try again"))
}

/// The proxy that the client takes for an address, without its password.
fn proxy_for(url: &Url) -> Option<String> {
    let proxy = Matcher::from_system().intercept(&url.as_str().parse().ok()?)?;
    Some(proxy.uri().authority()?.to_string())
}

/// An error, and those that led to it.
fn causes<'a>(error: &'a (dyn Error + 'static)) -> impl Iterator<Item = &'a (dyn Error + 'static)> {
    // The `source` of an I/O error passes over the error that it wraps.
    std::iter::successors(Some(error), |&cause| {
        match cause.downcast_ref::<io::Error>() {
            Some(wrapper) => wrapper.get_ref().map(|inner| inner as &dyn Error),
            None => cause.source(),
        }
    })
}

fn deepest(error: &reqwest::Error) -> String {
    causes(error).last().unwrap_or(error).to_string()
}
