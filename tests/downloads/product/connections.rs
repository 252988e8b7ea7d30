//! Certificates and proxies, with a stand-in for each on this computer.

use crate::downloads::product::host::Host;
use crate::program::Run;
use crate::support::Folder;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::{io, thread};

fn update(folder: &Folder, address: &str, variables: &[(&str, &str)]) -> Run {
    let variables = [variables, &[("WARGAUGE_DATA_HOST", address)]].concat();
    folder.run_with_variables(&variables, &["data", "update", "dom5"])
}

fn fails_with(run: &Run, cause: &str) {
    assert!(run.errors.contains(cause), "{cause}: {}", run.errors);
    assert!(!run.errors.contains("online"), "{}", run.errors);
}

/// A proxy that leads only to one host.
struct Proxy {
    address: String,
    connections: Arc<AtomicUsize>,
}

impl Proxy {
    fn start(scheme: &str, host: &Host, greet: fn(&mut TcpStream) -> io::Result<()>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: format!("{scheme}://{}", listener.local_addr().unwrap()),
            connections: Arc::default(),
        };
        let connections = Arc::clone(&proxy.connections);
        let target = host.address.split_once("//").unwrap().1.to_owned();
        thread::spawn(move || {
            for mut client in listener.incoming().flatten() {
                connections.fetch_add(1, SeqCst);
                if greet(&mut client).is_ok() {
                    let server = TcpStream::connect(&target).unwrap();
                    relay(&client, &server);
                    relay(&server, &client);
                }
            }
        });
        proxy
    }

    fn was_used(&self) -> bool {
        self.connections.swap(0, SeqCst) > 0
    }
}

fn relay(from: &TcpStream, to: &TcpStream) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || io::copy(&mut from, &mut to).and_then(|_| to.shutdown(Shutdown::Write)));
}

fn answer_connect(client: &mut TcpStream, status: &str) -> io::Result<()> {
    let mut lines = BufReader::new(&*client).lines().map_while(Result::ok);
    lines.find(String::is_empty);
    write!(client, "HTTP/1.1 {status}\r\n\r\n")
}

/// SOCKS 5 with no login, for an IPv4 address.
fn answer_socks(client: &mut TcpStream) -> io::Result<()> {
    client.read_exact(&mut [0; 3])?;
    client.write_all(&[5, 0])?;
    client.read_exact(&mut [0; 10])?;
    client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])
}

/// An address on this computer at which nothing listens, for as long as the stream is kept.
fn closed_port() -> (String, TcpStream, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    (stream.local_addr().unwrap().to_string(), stream, listener)
}

#[test]
fn a_private_root_certificate_is_trusted_only_once_it_is_named() {
    let (host, root) = Host::start_secure();
    let folder = Folder::with("root.pem", root);
    fails_with(
        &update(&folder, &host.address, &[]),
        "certificate of 127.0.0.1",
    );
    let run = update(&folder, &host.address, &[("SSL_CERT_FILE", "absent.pem")]);
    fails_with(&run, "SSL_CERT_FILE");
    let run = update(&folder, &host.address, &[("SSL_CERT_FILE", "root.pem")]);
    assert_eq!(run.code, Some(0), "{}", run.errors);
}

#[test]
fn the_proxy_of_the_scheme_comes_before_that_for_all() {
    let (host, root) = Host::start_secure();
    let folder = Folder::with("root.pem", root);
    let web = Proxy::start("http", &host, |client| answer_connect(client, "200 OK"));
    let socks = Proxy::start("socks5", &host, answer_socks);
    let own = ("HTTPS_PROXY", web.address.as_str());
    let for_all = ("ALL_PROXY", socks.address.as_str());
    for (variables, used) in [
        (&[own, for_all][..], (true, false)),
        (&[for_all], (false, true)),
        (
            &[("http_proxy", own.1), ("all_proxy", for_all.1)],
            (false, true),
        ),
        (
            &[own, for_all, ("NO_PROXY", "a.test, 127.0.0.1")],
            (false, false),
        ),
    ] {
        let variables = [variables, &[("SSL_CERT_FILE", "root.pem")]].concat();
        let run = update(&folder, &host.address, &variables);
        assert_eq!(run.code, Some(0), "{variables:?}: {}", run.errors);
        assert_eq!((web.was_used(), socks.was_used()), used, "{variables:?}");
    }
}

#[test]
fn a_failure_names_the_proxy_or_the_host_that_caused_it() {
    let ((host, _), folder) = (Host::start_secure(), Folder::new());
    let (closed, _stream, _listener) = closed_port();
    fails_with(
        &update(&folder, &format!("http://{closed}"), &[]),
        "refused the connection",
    );
    for scheme in ["http", "socks5"] {
        let proxy = format!("{scheme}://me:secret@{closed}");
        let run = update(&folder, &host.address, &[("ALL_PROXY", &proxy)]);
        fails_with(&run, &format!("through the proxy {closed}"));
        assert!(!run.errors.contains("secret"));
    }
    let strict = Proxy::start("http", &host, |client| answer_connect(client, "407 Log in"));
    let run = update(&folder, &host.address, &[("HTTPS_PROXY", &strict.address)]);
    fails_with(&run, "proxy authorization required");
    fails_with(&update(&folder, "no address", &[]), "WARGAUGE_DATA_HOST");
}
