use std::net::Ipv4Addr;

use web::{Site, WebServer};

use crate::visitor::{ask, get};
use crate::{GAME, game_file, page, serve};

fn site() -> Site {
    Site::File(game_file(GAME).prepare().unwrap())
}

fn status_for_host(server: &WebServer, host: &str) -> u16 {
    ask(server, "GET /recording", &[&format!("Host: {host}")]).status
}

#[test]
fn a_name_that_a_stranger_could_own_is_refused() {
    let server = serve(site());
    for host in [
        "localhost:1",
        "LOCALHOST",
        "127.0.0.1:80",
        "[::1]:80",
        "a.localhost",
    ] {
        assert_eq!(status_for_host(&server, host), 200, "{host}");
    }
    for host in [
        "other.example",
        "localhost.example",
        "127.0.0.1.example",
        "laptop",
    ] {
        assert_eq!(status_for_host(&server, host), 403, "{host}");
    }
    assert_eq!(ask(&server, "GET /recording", &[]).status, 400);
    let refusal = ask(&server, "GET /", &["Host: other.example"]);
    assert!(refusal.text().ends_with("--allow-host other.example"));
}

#[test]
fn on_a_network_local_names_and_allowed_ones_are_answered() {
    let everywhere = (Ipv4Addr::UNSPECIFIED, 0).into();
    let allowed = ["Games.example".to_owned()];
    let server = WebServer::start(everywhere, &allowed, page(), site()).unwrap();
    for host in ["laptop:8080", "laptop.local", "games.example:8080"] {
        assert_eq!(status_for_host(&server, host), 200, "{host}");
    }
    assert_eq!(status_for_host(&server, "other.example"), 403);
}

#[test]
fn another_site_may_link_to_the_page_but_not_read_or_frame_it() {
    let server = serve(site());
    let status_with = |headers: &[&str]| {
        let headers = [&["Host: localhost:8080"], headers].concat();
        ask(&server, "GET /", &headers).status
    };
    assert_eq!(status_with(&["Origin: http://localhost:8080"]), 200);
    assert_eq!(status_with(&["Origin: http://localhost:3000"]), 403);
    assert_eq!(status_with(&["Origin: https://other.example"]), 403);
    assert_eq!(status_with(&["Origin: null"]), 403);
    let foreign = "Sec-Fetch-Site: cross-site";
    assert_eq!(status_with(&[foreign, "Sec-Fetch-Dest: document"]), 200);
    assert_eq!(status_with(&[foreign, "Sec-Fetch-Dest: script"]), 403);
    assert_eq!(status_with(&[foreign, "Sec-Fetch-Dest: iframe"]), 403);

    let reply = get(&server, "recording");
    assert_eq!(reply.header("cross-origin-resource-policy"), "same-origin");
    assert_eq!(
        reply.header("content-security-policy"),
        "frame-ancestors 'none'"
    );
    assert!(!reply.head.contains("access-control"));
}

#[test]
fn nothing_can_be_sent() {
    let server = serve(site());
    for method in ["POST", "PUT", "DELETE", "OPTIONS"] {
        let reply = ask(
            &server,
            &format!("{method} /recording"),
            &["Host: localhost"],
        );
        assert_eq!(reply.status, 405);
    }
}

#[test]
fn a_port_that_is_taken_is_named_and_is_free_again_afterwards() {
    let first = serve(site());
    let address = first.address();
    assert_eq!(get(&first, "").status, 200);
    let error = WebServer::start(address, &[], page(), site()).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with(&format!("cannot listen on {address}"))
    );
    drop(first);
    assert_eq!(web::free_address(address).unwrap(), address);
}
