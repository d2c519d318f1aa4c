//! A screen for the engine to draw on. A virtual one comes first: it has the exact size, and no window pops up.

use std::io::{BufRead, BufReader, ErrorKind};
use std::process::{Child, Command, Stdio};

use crate::Failure;

pub enum Screen {
    Real,
    Virtual { server: Child, display: String },
}

impl Screen {
    pub fn find([width, height]: [u32; 2]) -> Result<Self, Failure> {
        // Xvfb picks a free display and prints its number once it is ready. It ends with its last client.
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-terminate",
            "2",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let mut server = match xvfb
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
        {
            Ok(server) => server,
            Err(_) if crate::engine::has_display() => return Ok(Self::Real),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(
                    "there is no display, and no Xvfb to stand in (apt-get install xvfb libgl1)"
                        .into(),
                );
            }
            Err(error) => return Err(format!("cannot start Xvfb: {error}").into()),
        };
        let number = server
            .stdout
            .take()
            .and_then(|out| BufReader::new(out).lines().next()?.ok());
        let screen = Self::Virtual {
            server,
            display: format!(":{}", number.as_deref().unwrap_or_default()),
        };
        number
            .map(|_| screen)
            .ok_or_else(|| "Xvfb did not start".into())
    }

    pub fn show_on(&self, command: &mut Command) {
        if let Self::Virtual { display, .. } = self {
            command.env("DISPLAY", display);
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Self::Virtual { server, .. } = self {
            drop(server.kill().and_then(|()| server.wait()));
        }
    }
}
