//! HTTP: the page's files, and the guards that keep other sites out.

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use oxhttp::Server;
use oxhttp::model::{Body, Method, Request, Response, StatusCode};

use super::api::Explorer;

/// The most bytes in the body of a request.
const MAX_BODY: u64 = 256 << 10;

const MAX_CONNECTIONS: usize = 256;

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The page may load only its own files, and no other page may frame it.
const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

macro_rules! files {
    ($($name:literal: $kind:expr),*) => {
        [$(($name, $kind, include_str!(concat!("../../../explorer/page/", $name)))),*]
    };
}

/// Each with its name, its media type and its text.
const FILES: &[(&str, &str, &str)] = &files![
    "index.html": "text/html; charset=utf-8",
    "style.css": "text/css; charset=utf-8",
    "icon.svg": "image/svg+xml",
    "main.js": SCRIPT,
    "address.js": SCRIPT,
    "dom.js": SCRIPT,
    "explorer.js": SCRIPT,
    "lines.js": SCRIPT,
    "panels.js": SCRIPT,
    "picture.js": SCRIPT,
    "server.js": SCRIPT
];

/// Listens on threads of its own, and gives the page's address. Port 0 is any that is free.
pub(super) fn start(port: u16, explorer: Arc<Explorer>) -> Result<String> {
    let refusal = || format!("cannot listen on port {port}; give another --port, or none");
    // The server does not tell which port it was given, so one is found first.
    let free = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).and_then(|it| it.local_addr());
    let address = free.with_context(refusal)?;
    // A page that outlives its server must not mix its old graph with the next one's values.
    let started = UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string();
    let server = Server::new(move |request| {
        let (status, kind, body) = match answer(request, address.port(), &explorer) {
            Ok((kind, body)) => (StatusCode::OK, kind, body),
            Err((status, cause)) => (status, "text/plain; charset=utf-8", cause),
        };
        Response::builder()
            .status(status)
            .header("content-type", kind)
            .header("content-security-policy", POLICY)
            .header("cross-origin-resource-policy", "same-origin")
            .header("x-content-type-options", "nosniff")
            .header("cache-control", "no-store")
            .header("dotbox-started", &started)
            .body(Body::from(body))
            .expect("the headers are valid")
    });
    let server = server.with_max_concurrent_connections(MAX_CONNECTIONS);
    server.bind(address).spawn().with_context(refusal)?;
    Ok(format!("http://{address}/"))
}

/// Any site can give its own name the address 127.0.0.1, so the host is checked, and any site can
/// send a request there, so the origin is too.
fn is_ours(request: &Request<Body>, port: u16) -> bool {
    let Some(host) = request.uri().authority() else { return false };
    let mut origins = request.headers().get_all("origin").iter();
    ["127.0.0.1", "localhost"].contains(&host.host())
        && host.port_u16().unwrap_or(80) == port
        && origins.all(|origin| *origin == format!("http://{host}"))
}

/// The media type and the body, or the status and the cause of a refusal.
fn answer(
    request: &mut Request<Body>,
    port: u16,
    explorer: &Explorer,
) -> Result<(&'static str, String), (StatusCode, String)> {
    if !is_ours(request, port) {
        let cause = format!("dotbox answers only its own page, http://127.0.0.1:{port}/");
        return Err((StatusCode::FORBIDDEN, cause));
    }
    let path = request.uri().path().trim_start_matches('/');
    let path = if path.is_empty() { "index.html" } else { path };
    match (request.method(), FILES.iter().find(|file| file.0 == path)) {
        (&Method::GET, Some(&(_, kind, text))) => return Ok((kind, text.to_owned())),
        (&Method::POST, _) if path == "api" => {}
        _ => return Err((StatusCode::NOT_FOUND, "there is no such page".to_owned())),
    }
    let mut body = Vec::new();
    let read = request.body_mut().take(MAX_BODY + 1).read_to_end(&mut body);
    if body.len() as u64 > MAX_BODY {
        let cause = format!("a request may hold at most {} KiB", MAX_BODY >> 10);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    let reply = || -> Result<_> { explorer.answer(read.and(Ok(serde_json::from_slice(&body)?))?) };
    let reply = reply().map_err(|error| (StatusCode::BAD_REQUEST, format!("{error:#}")))?;
    Ok(("application/json", reply.to_string()))
}
