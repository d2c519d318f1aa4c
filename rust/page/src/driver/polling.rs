//! Asks the page's server for more of its live game, again and again.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Weak;

use gloo_timers::future::TimeoutFuture;
use words::tr;

use super::{MOST_FILE_BYTES, get, unreachable};

const RETRY_MILLIS: u32 = 1000;

/// The answers that wait to be read. An error says why the server gave none.
pub type Answers = RefCell<VecDeque<Result<Answer, String>>>;

/// The next frames of a game's recording, with how that game stands.
pub struct Answer {
    /// What the server calls the game. It is empty while there is none.
    pub game: String,
    /// Whole frames. Those of another game than the last start at its beginning.
    pub frames: Vec<u8>,
    /// How many bytes of the recording have been given, these included.
    next: u64,
    /// How many bytes the recording has by now.
    length: u64,
    /// Whether the recording will grow no more.
    is_final: bool,
    /// What is wrong with the game's own server, in a sentence.
    pub trouble: Option<String>,
}

impl Answer {
    /// Returns whether this holds the newest bytes that the server had.
    pub fn is_newest(&self) -> bool {
        self.next >= self.length
    }

    /// Returns whether this holds the game's last bytes.
    pub fn is_last(&self) -> bool {
        self.is_final && self.is_newest()
    }

    /// Returns whether the game is more than the page takes.
    pub fn is_too_large(&self) -> bool {
        self.length > MOST_FILE_BYTES
    }
}

/// Leaves answers in a queue, until the queue is dropped. After a failure it asks for the same
/// bytes again, so nothing is missed.
pub async fn poll(url: String, answers: Weak<Answers>) {
    let mut query = String::new();
    let mut has_failed = false;
    loop {
        let language = words::language().tag();
        let answer = ask(&format!("{url}?language={language}{query}")).await;
        let Some(answers) = answers.upgrade() else {
            return;
        };
        match answer {
            Ok(answer) => {
                has_failed = false;
                query = format!("&game={}&from={}", answer.game, answer.next);
                let is_too_large = answer.is_too_large();
                answers.borrow_mut().push_back(Ok(answer));
                if is_too_large {
                    return;
                }
            }
            Err(cause) => {
                // In a tab that is out of sight, nothing empties the queue.
                if !has_failed {
                    answers.borrow_mut().push_back(Err(cause));
                }
                has_failed = true;
                TimeoutFuture::new(RETRY_MILLIS).await;
            }
        }
    }
}

async fn ask(url: &str) -> Result<Answer, String> {
    let response = get(url).await?;
    let header = |name: &str| response.headers().get(name).unwrap_or_default();
    let number = |name: &str| header(name).parse().map_err(|_| tr!("another-program"));
    let status = js_sys::decode_uri_component(&header("Zappy-Status")).map(String::from);
    Ok(Answer {
        game: header("Zappy-Game"),
        next: number("Zappy-Next")?,
        length: number("Zappy-Length")?,
        is_final: header("Zappy-State") == "ended",
        trouble: status.ok().filter(|status| !status.is_empty()),
        frames: response.binary().await.map_err(unreachable)?,
    })
}
