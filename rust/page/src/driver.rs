//! Brings games to the app: from the page itself, from its server, or from the user's disk.

mod file;
mod folder;
mod live;
mod memory;
mod polling;

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use app::{App, Command, SystemReport, SystemRequest};
use base64::prelude::{BASE64_STANDARD, Engine};
use gloo_net::http::{Request, Response};
use js_sys::Uint8Array;
use launch::Source;
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Event, File, HtmlInputElement};
use words::{Text, tr};

use crate::dom;
use crate::system::System;
use file::{FileReader, HeldFile};
use live::LiveGames;

/// The largest recording that the page takes. Its lines need about ten times as much memory.
const MOST_FILE_BYTES: u64 = 256 << 20;

/// What the page was made for. The command writes it into the element `zappy-data`.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Purpose {
    /// A recording that is in the page, in base64.
    Embedded {
        name: String,
        recording: String,
        game: Option<usize>,
        note: Option<String>,
    },
    /// A recording that the server has.
    Fetch {
        name: String,
        url: String,
        bytes: u64,
        game: Option<usize>,
        note: Option<String>,
        /// The address of the folder's list.
        back: Option<String>,
    },
    /// The games of a server that the command watches.
    Live { name: String, url: String },
    /// The games of a folder.
    List { name: String, url: String },
}

/// A file that the browser has finished fetching or reading.
struct Arrival {
    name: String,
    /// The name to give a copy of it.
    copy_name: String,
    /// Its bytes, or why there are none.
    bytes: Result<Vec<u8>, String>,
    game: Option<usize>,
    /// What the user should know of damage to it.
    note: Option<String>,
}

/// Where a task that has waited for a file leaves it.
type Inbox = Rc<RefCell<Option<Arrival>>>;

/// The page's counterpart of the desktop's driver. It has no threads, so it works between frames.
#[derive(Default)]
pub struct Driver {
    inbox: Inbox,
    /// The file on show, which is read again for another of its games.
    file: Option<HeldFile>,
    reader: Option<FileReader>,
    live: Option<LiveGames>,
}

impl Driver {
    /// Begins on what the page was made for. `wanted_game` is the game that its address names.
    pub fn start(app: &mut App, wanted_game: Option<usize>) -> Result<Self, JsValue> {
        let mut driver = Self::default();
        listen_for_files(&driver.inbox);

        let data = dom::by_id("zappy-data");
        let json = data.text_content().unwrap_or_default();
        // The recording is about to be held as bytes, so its text can go.
        data.remove();
        // The bare page was made for nothing, and waits for a file.
        if json != "{}" {
            let purpose = serde_json::from_str(&json).map_err(|error| error.to_string())?;
            driver.begin(purpose, app, wanted_game);
        }
        Ok(driver)
    }

    /// Does what the app has asked for, and reads until there is no more or `deadline` has come.
    pub fn work(&mut self, app: &mut App, deadline: f64) {
        if let Some(arrival) = self.inbox.take() {
            self.open(arrival, app);
        }
        for request in app.take_system_requests() {
            self.carry_out(request, app);
        }
        if let Some(reader) = &mut self.reader
            && !reader.read(app, deadline)
        {
            self.reader = None;
        }
        if let Some(live) = &mut self.live {
            live.work(app, deadline);
        }
    }

    /// Returns whether all that there is of the game so far has been read.
    pub fn has_caught_up(&self) -> bool {
        self.reader.is_none() && self.live.as_ref().is_none_or(LiveGames::has_caught_up)
    }

    /// Returns the name of the file on show.
    pub fn file_name(&self) -> Option<&str> {
        Some(&self.file.as_ref()?.name)
    }

    /// Returns the file that the game on show has come from, as far as it has come.
    pub fn bytes_of_shown_game(&self, app: &App) -> Option<Uint8Array> {
        if let Some(live) = &self.live {
            return live
                .bytes_of(app.playback()?.history())
                .map(Uint8Array::from);
        }
        Some(Uint8Array::from(&self.file.as_ref()?.bytes[..]))
    }

    fn begin(&mut self, purpose: Purpose, app: &mut App, wanted_game: Option<usize>) {
        match purpose {
            Purpose::Embedded {
                name,
                recording,
                game,
                note,
            } => {
                let bytes = BASE64_STANDARD.decode(recording);
                self.inbox.replace(Some(Arrival {
                    copy_name: recording_name(&name),
                    name,
                    bytes: bytes.map_err(|_| tr!("recording-damaged")),
                    game: wanted_game.or(game),
                    note,
                }));
            }
            Purpose::Fetch {
                name,
                url,
                bytes,
                game,
                note,
                back,
            } => {
                if let Some(back) = back {
                    folder::show_links_to_list(&back);
                }
                show_waiting(&name, &tr!("loading"));
                let inbox = Rc::clone(&self.inbox);
                spawn_local(async move {
                    let bytes = fetch_file(&url, bytes).await;
                    let game = wanted_game.or(game);
                    inbox.replace(Some(Arrival {
                        copy_name: recording_name(&name),
                        name,
                        bytes,
                        game,
                        note,
                    }));
                });
            }
            Purpose::Live { name, url } => {
                show_waiting(&name, &tr!("waiting-for-game"));
                app.watch_relay(name);
                self.live = Some(LiveGames::start(url));
            }
            Purpose::List { name, url } => {
                dom::document().set_title(&name);
                spawn_local(folder::keep_list_fresh(url));
            }
        }
    }

    fn open(&mut self, arrival: Arrival, app: &mut App) {
        dom::document().set_title(&arrival.name);
        dom::show_text(&dom::by_id("waiting"), None);
        match arrival.bytes {
            Ok(bytes) => {
                app.handle(Command::Open {
                    path: arrival.name.clone().into(),
                    game: arrival.game,
                });
                self.file = Some(HeldFile {
                    name: arrival.name,
                    copy_name: arrival.copy_name,
                    bytes: bytes.into(),
                });
            }
            // A file that cannot be had does not take the place of the game on show.
            Err(cause) if app.game().is_some() => {
                app.receive(SystemReport::Notice(Text::of(cause)));
            }
            Err(cause) => app.receive(SystemReport::FileFailed(Text::of(cause))),
        }
        if let Some(note) = arrival.note {
            app.receive(SystemReport::Notice(Text::of(note)));
        }
    }

    fn carry_out(&mut self, request: SystemRequest, app: &mut App) {
        match request {
            SystemRequest::Start(Source::File { game, .. }) => {
                if let Some(file) = &self.file {
                    self.reader = FileReader::start(file, game, app);
                }
            }
            SystemRequest::Stop => {
                self.reader = None;
                self.live = None;
            }
            SystemRequest::SaveSettings(settings) => System::save_settings(&settings),
            // A visitor sends a server nothing, and has no folder of recordings.
            _ => {}
        }
    }
}

/// The command makes a recording of any file, so a copy must not keep an ending such as `.log`.
fn recording_name(name: &str) -> String {
    Path::new(name)
        .with_extension(files::EXTENSION)
        .display()
        .to_string()
}

fn show_waiting(name: &str, words: &str) {
    dom::document().set_title(name);
    dom::show_text(&dom::by_id("waiting"), Some(words));
}

/// Asks the page's own server for something. The error is for the user to read.
async fn get(url: &str) -> Result<Response, String> {
    let response = Request::get(url).send().await.map_err(unreachable)?;
    if response.ok() {
        return Ok(response);
    }
    // The server says in a sentence what is wrong.
    Err(response
        .text()
        .await
        .map_err(unreachable)?
        .trim()
        .to_owned())
}

fn unreachable(_: gloo_net::Error) -> String {
    tr!("server-unreachable")
}

async fn fetch_file(url: &str, bytes: u64) -> Result<Vec<u8>, String> {
    if bytes > MOST_FILE_BYTES {
        return Err(tr!("too-large"));
    }
    get(url).await?.binary().await.map_err(unreachable)
}

/// Has a file that is dropped on the page, or picked in the browser's dialog, left in the inbox.
fn listen_for_files(inbox: &Inbox) {
    // Without this, the browser would leave the page for the file.
    dom::listen(&dom::window(), "dragover", Event::prevent_default);
    let on_drop = Rc::clone(inbox);
    dom::listen(&dom::window(), "drop", move |event: &DragEvent| {
        event.prevent_default();
        let files = event.data_transfer().and_then(|transfer| transfer.files());
        if let Some(file) = files.and_then(|files| files.get(0)) {
            spawn_local(read_users_file(file, Rc::clone(&on_drop)));
        }
    });

    let on_pick = Rc::clone(inbox);
    let field: HtmlInputElement = dom::by_id("file").unchecked_into();
    dom::listen(&field.clone(), "change", move |_: &Event| {
        if let Some(file) = field.files().and_then(|files| files.get(0)) {
            spawn_local(read_users_file(file, Rc::clone(&on_pick)));
        }
        // Picking the same file again must count as a change.
        field.set_value("");
    });
}

async fn read_users_file(file: File, inbox: Inbox) {
    let name = file.name();
    let bytes = if file.size() > MOST_FILE_BYTES as f64 {
        Err(tr!("too-large"))
    } else {
        match JsFuture::from(file.array_buffer()).await {
            Ok(buffer) => Ok(Uint8Array::new(&buffer).to_vec()),
            Err(_) => Err(tr!("file-unreadable", name = &name)),
        }
    };
    inbox.replace(Some(Arrival {
        copy_name: name.clone(),
        name,
        bytes,
        game: None,
        note: None,
    }));
}
