//! Which requests are answered. Visitors only read, and no other site may read through their browser.

use std::net::IpAddr;

use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;
use hyper::{HeaderMap, Method, StatusCode};

use crate::answer::Refusal;

/// The names by which the server may be called.
#[derive(Debug)]
pub(crate) struct Access {
    /// Whether other machines can reach the server.
    pub is_on_network: bool,
    /// The names that the user has allowed.
    pub allowed_hosts: Vec<String>,
}

impl Access {
    /// Fails for a request that must not be answered.
    pub fn check(&self, method: &Method, headers: &HeaderMap) -> Result<(), Refusal> {
        if !matches!(*method, Method::GET | Method::HEAD) {
            let sentence = "Visitors only watch, so nothing can be sent here.";
            return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, sentence));
        }
        let Some(host) = header(headers, HOST.as_str()).and_then(|host| host.parse().ok()) else {
            let sentence = "The request does not name a host.";
            return Err(Refusal::new(StatusCode::BAD_REQUEST, sentence));
        };
        self.check_host(&host)?;
        if is_from_another_site(headers, &host) {
            let sentence = "Other sites may link to this one, but may not read it.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, sentence));
        }
        Ok(())
    }

    /// Any site can point its own name at this machine, and the browser then lets it read whatever
    /// answers. So only names that no stranger can own are accepted.
    fn check_host(&self, host: &Authority) -> Result<(), Refusal> {
        let name = host.host().trim_end_matches('.').to_ascii_lowercase();
        let is_address = name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok();
        let is_this_machine = name == "localhost" || name.ends_with(".localhost");
        let is_local_name = !name.contains('.') || name.ends_with(".local");
        let is_allowed = |allowed: &String| allowed.eq_ignore_ascii_case(&name);
        if is_address
            || is_this_machine
            || (is_local_name && self.is_on_network)
            || self.allowed_hosts.iter().any(is_allowed)
        {
            return Ok(());
        }
        let sentence = format!(
            "This zappy_gui does not answer to the name {name}. Use its IP address, or start it with --allow-host {name}"
        );
        Err(Refusal::new(StatusCode::FORBIDDEN, sentence))
    }
}

fn is_from_another_site(headers: &HeaderMap, host: &Authority) -> bool {
    if let Some(origin) = headers.get(ORIGIN) {
        let is_own = |scheme| {
            origin
                .as_bytes()
                .eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes())
        };
        // A proxy in front of the server may have added TLS.
        return !is_own("http") && !is_own("https");
    }
    // A browser names no origin when a site loads a script or a picture, but it does say this.
    let is_foreign = matches!(
        header(headers, "sec-fetch-site"),
        Some("cross-site" | "same-site")
    );
    let is_followed_link = header(headers, "sec-fetch-dest") == Some("document");
    is_foreign && !is_followed_link
}

fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}
