//! Runs ChromeDriver, the program through which Chromium is driven.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// ChromeDriver prints this before the port that it has picked.
const BEFORE_PORT: &str = "started successfully on port ";

/// ChromeDriver picks a port that is free on IPv6, and then wants the same number on IPv4. If
/// another program has that one, it prints this and ends. Started again, it picks another port.
const PORT_IS_TAKEN: &str = "port not available";

/// So many starts do not all meet a taken port, even on a machine with half of its ports in use.
const MOST_STARTS: usize = 30;

/// A running ChromeDriver. Dropping it ends the program, and deletes what it left on the disk.
pub(crate) struct ChromeDriver {
    process: Child,
    port: u16,
    /// Chromium's profile is made in here.
    _temporary_folder: TempDir,
}

/// How one start of ChromeDriver went.
#[derive(Debug, PartialEq, Eq)]
enum Start {
    Listening { port: u16 },
    PortIsTaken,
    Failed { output: String },
}

impl ChromeDriver {
    /// Starts the `chromedriver` that is on the PATH, and waits until it listens.
    pub(crate) fn start() -> Self {
        let temporary_folder = TempDir::new().unwrap();
        for _ in 0..MOST_STARTS {
            let mut process = Command::new("chromedriver")
                .arg("--port=0")
                .env("TMPDIR", temporary_folder.path())
                .stdout(Stdio::piped())
                .spawn()
                .expect("chromedriver is installed");
            let mut output = BufReader::new(process.stdout.take().unwrap());
            let start = read_start(&mut output);
            if let Start::Listening { port } = start {
                // It must be able to go on printing.
                std::thread::spawn(move || io::copy(&mut output, &mut io::sink()));
                return Self {
                    process,
                    port,
                    _temporary_folder: temporary_folder,
                };
            }

            let status = process.wait().unwrap();
            if let Start::Failed { output } = start {
                panic!("chromedriver ended before it listened ({status}):\n{output}");
            }
        }
        panic!("chromedriver found no free port in {MOST_STARTS} starts");
    }

    /// Returns where it takes requests.
    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }
}

impl Drop for ChromeDriver {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Reads what ChromeDriver prints, until it listens or ends.
fn read_start(printed: impl BufRead) -> Start {
    let mut output = String::new();
    for line in printed.lines() {
        let line = line.unwrap();
        if let Some((_, after)) = line.split_once(BEFORE_PORT) {
            let port = after.trim_end_matches('.').parse().unwrap();
            return Start::Listening { port };
        }
        output.push_str(&line);
        output.push('\n');
    }
    if output.contains(PORT_IS_TAKEN) {
        Start::PortIsTaken
    } else {
        Start::Failed { output }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GREETING: &str = "Starting ChromeDriver 156.0 on port 0\n";

    fn start_that_ends_with(line: &str) -> Start {
        read_start(format!("{GREETING}{line}\n").as_bytes())
    }

    #[test]
    fn the_port_is_the_one_picked_and_not_the_one_asked_for() {
        let start = start_that_ends_with("ChromeDriver was started successfully on port 40123.");
        assert_eq!(start, Start::Listening { port: 40123 });
    }

    #[test]
    fn only_a_taken_port_is_worth_another_start() {
        let start = start_that_ends_with("IPv4 port not available. Exiting...");
        assert_eq!(start, Start::PortIsTaken);

        let start = start_that_ends_with("Invalid port. Exiting...");
        let output = format!("{GREETING}Invalid port. Exiting...\n");
        assert_eq!(start, Start::Failed { output });
    }
}
