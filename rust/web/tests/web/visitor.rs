//! Makes requests exactly as they are written, which an HTTP library would tidy up.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use serde_json::Value;
use web::WebServer;

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        let start = format!("{name}:");
        let value = self.head.lines().find_map(|line| line.strip_prefix(&start));
        value
            .unwrap_or_else(|| panic!("no {name} in {}", self.head))
            .trim()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

/// Sends a request's first line and its headers, and reads nothing yet.
pub fn send(server: &WebServer, method_and_path: &str, headers: &[&str]) -> TcpStream {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.address().port())).unwrap();
    stream.set_read_timeout(Some(crate::PATIENCE)).unwrap();
    let mut request = format!("{method_and_path} HTTP/1.1\r\nConnection: close\r\n");
    for header in headers {
        request += &format!("{header}\r\n");
    }
    stream
        .write_all(format!("{request}\r\n").as_bytes())
        .unwrap();
    stream
}

pub fn read_reply(mut stream: TcpStream) -> Reply {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    let head_length = bytes
        .windows(4)
        .position(|four| four == b"\r\n\r\n")
        .unwrap();
    let head = String::from_utf8(bytes[..head_length].to_vec()).unwrap();
    Reply {
        status: head.split(' ').nth(1).unwrap().parse().unwrap(),
        body: bytes[head_length + 4..].to_vec(),
        head,
    }
}

pub fn ask(server: &WebServer, method_and_path: &str, headers: &[&str]) -> Reply {
    read_reply(send(server, method_and_path, headers))
}

pub fn get(server: &WebServer, path: &str) -> Reply {
    ask(server, &format!("GET /{path}"), &["Host: localhost"])
}
