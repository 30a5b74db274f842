//! `forcelab serve`: the site and some labs, for a browser on this computer or in the room.
//!
//! Everything is read into memory first. A request's path is only ever looked up among those names, so no
//! path can lead to another file.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use forcelab_host::{Site, find_lab, read_site};
use forcelab_presenter::playback::Setup;
use forcelab_presenter::sharing::SERVED_LABS;
use forcelab_session::Launcher;
use forcelab_sim::Failure;
use forcelab_wording::{problem, text};
use oxhttp::Server;
use oxhttp::model::header::{CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use oxhttp::model::{Body, Method, Request, Response, StatusCode};

use crate::arguments::Serve;
use crate::output::print;
use crate::share::tried_link;

/// A browser opens up to six connections, and each has a thread. This is enough for a hall.
const MOST_CONNECTIONS: usize = 1000;

/// A connection that is silent for this long is closed.
const TIMEOUT: Duration = Duration::from_secs(30);

pub fn serve(launcher: &Launcher, Serve { labs, lan, port, practice }: &Serve) -> Result<(), Failure> {
    let (mut site, mut links) = (read_site()?, String::new());
    for lab in labs {
        links += &(tried_link(launcher, &Setup::of(find_lab(launcher, lab)?), *practice)?.0 + "\n");
    }
    site.insert(SERVED_LABS.into(), links.into());

    let server = Server::new(move |request| answer(&site, request))
        .bind((if *lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }, *port))
        .with_global_timeout(TIMEOUT)
        .with_max_concurrent_connections(MOST_CONNECTIONS);
    let failed = |error: std::io::Error| Failure::Run(problem!(cannot_serve, port = u32::from(*port), error));
    let listening = server.spawn().map_err(failed)?;
    let address = |host: IpAddr| format!("http://{host}:{port}/");
    print(&text!(serving_here, address = address(Ipv4Addr::LOCALHOST.into())))?;
    for card in if_addrs::get_if_addrs().into_iter().flatten().filter(|_| *lan) {
        if card.ip().is_ipv4() && !card.is_loopback() {
            print(&text!(serving_to_room, address = address(card.ip())))?;
        }
    }
    listening.join().map_err(failed)
}

fn answer(site: &Site, request: &Request<Body>) -> Response<Body> {
    let name = match request.uri().path() {
        "/" => "index.html",
        path => path.strip_prefix('/').unwrap_or_default(),
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("txt") => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let response =
        Response::builder().header(X_CONTENT_TYPE_OPTIONS, "nosniff").header(CACHE_CONTROL, "no-cache");
    match (request.method(), site.get(name)) {
        (&Method::GET, Some(contents)) => response.header(CONTENT_TYPE, kind).body(contents.clone().into()),
        (&Method::HEAD, Some(_)) => response.header(CONTENT_TYPE, kind).body(Body::empty()),
        (_, Some(_)) => response.status(StatusCode::METHOD_NOT_ALLOWED).body(Body::empty()),
        (_, None) => response.status(StatusCode::NOT_FOUND).body(Body::empty()),
    }
    .expect("the headers are sound")
}
