//! What a server shows, and which address leads to what.

use std::sync::Arc;

use hyper::{StatusCode, Uri};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use words::Language;

use crate::answer::{self, Answer, Refusal};
use crate::page::PageData;
use crate::{Folder, LiveGames, Page, ServedFile};

/// The addresses, relative to the page, which is at the root.
const PAGE: &str = "";
const RECORDING: &str = "recording";
const LIST: &str = "list";
const LIVE: &str = "live";

/// What a server shows.
#[derive(Debug)]
pub enum Site {
    /// The games of one file.
    File(ServedFile),
    /// A list of a folder's games, and each of them.
    Folder(Arc<Folder>),
    /// Whichever game is being played.
    Live {
        /// The page's title.
        name: String,
        /// The games.
        games: LiveGames,
    },
}

/// The part of an address that picks one of a folder's games.
#[derive(Deserialize)]
struct GameQuery {
    file: Option<String>,
    game: Option<usize>,
}

/// The part of an address that picks the language of a folder's list.
#[derive(Deserialize)]
struct ListQuery {
    #[serde(default)]
    language: Language,
}

impl Site {
    pub(crate) async fn answer(&self, page: &Page, address: &Uri) -> Result<Answer, Refusal> {
        let path = address.path().trim_start_matches('/');
        match (self, path) {
            (Self::File(file), PAGE) => {
                let data = fetch_data(file, RECORDING, file.game, None);
                Ok(answer::page(page, &data))
            }
            (Self::File(file), RECORDING) => Ok(whole_recording(file)),
            (Self::Folder(folder), PAGE) => folder_page(folder, page, query_of(address)?).await,
            (Self::Folder(folder), LIST) => {
                let query: ListQuery = query_of(address)?;
                Ok(answer::json(folder.list(query.language)))
            }
            (Self::Folder(folder), RECORDING) => {
                let query: GameQuery = query_of(address)?;
                let name = query.file.ok_or_else(Refusal::not_found)?;
                let file = folder.served_file(name).await?;
                Ok(whole_recording(&file))
            }
            (Self::Live { name, .. }, PAGE) => {
                Ok(answer::page(page, &PageData::Live { name, url: LIVE }))
            }
            (Self::Live { games, .. }, LIVE) => Ok(games.answer(query_of(address)?).await),
            _ => Err(Refusal::not_found()),
        }
    }
}

/// Returns the page of the game that the query picks, or else the page of the list.
async fn folder_page(
    folder: &Arc<Folder>,
    page: &Page,
    query: GameQuery,
) -> Result<Answer, Refusal> {
    let Some(name) = query.file else {
        let name = &folder.name();
        return Ok(answer::page(page, &PageData::List { name, url: LIST }));
    };
    let url = format!("{RECORDING}{}", query_for_file(&name));
    let file = folder.served_file(name).await?;
    let data = fetch_data(&file, &url, query.game, Some("./"));
    Ok(answer::page(page, &data))
}

/// Returns the query that picks one of a folder's files.
pub(crate) fn query_for_file(name: &str) -> String {
    let query = serde_urlencoded::to_string([("file", name)]).expect("any text can be encoded");
    format!("?{query}")
}

fn fetch_data<'a>(
    file: &'a ServedFile,
    url: &'a str,
    game: Option<usize>,
    back: Option<&'a str>,
) -> PageData<'a> {
    PageData::Fetch {
        name: &file.name,
        url,
        bytes: file.recording.length(),
        game,
        note: file.note.as_deref(),
        back,
    }
}

fn whole_recording(file: &ServedFile) -> Answer {
    answer::recording(Arc::clone(&file.recording), 0..file.recording.length())
}

fn query_of<Query: DeserializeOwned>(address: &Uri) -> Result<Query, Refusal> {
    serde_urlencoded::from_str(address.query().unwrap_or_default()).map_err(|_| {
        let sentence = "The part of the address after its question mark has a mistake in it.";
        Refusal::new(StatusCode::BAD_REQUEST, sentence)
    })
}
