//! The web page, and the block of data that tells it what to show.

use bytes::Bytes;
use serde::Serialize;

use crate::WebError;

/// The page that `build.rs` has found or built. It is empty if there was none.
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));
/// The environment variable that names a page to use in place of the built-in one.
const PAGE_VARIABLE: &str = "ZAPPY_PAGE";

const DATA_TAG: &str = r#"<script id="zappy-data" type="application/json">"#;
const NO_DATA: &str = "{}";

/// The page, cut where its data goes. Clones share their bytes.
#[derive(Clone, Debug)]
pub struct Page {
    before_data: Bytes,
    after_data: Bytes,
}

/// What the page is to show. Each `name` is its title, and each `url` is relative to the page.
#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum PageData<'a> {
    /// The recording is in the page itself, in base64.
    Embedded {
        name: &'a str,
        recording: &'a str,
        game: Option<usize>,
        note: Option<&'a str>,
    },
    /// The recording has so many `bytes`, and is at `url`. `back` leads to the folder's list.
    Fetch {
        name: &'a str,
        url: &'a str,
        bytes: u64,
        game: Option<usize>,
        note: Option<&'a str>,
        back: Option<&'a str>,
    },
    /// Live games are at `url`.
    Live { name: &'a str, url: &'a str },
    /// A folder's list is at `url`.
    List { name: &'a str, url: &'a str },
}

impl Page {
    /// Returns the page that is built into this program, unless `ZAPPY_PAGE` names another.
    pub fn load() -> Result<Self, WebError> {
        if let Some(path) = std::env::var_os(PAGE_VARIABLE) {
            let html = std::fs::read_to_string(path).map_err(WebError::UnreadablePage)?;
            return Self::from_html(&html);
        }
        Self::from_html(BUILT_IN)
    }

    /// Makes the page from its text, which must have an empty block for the data.
    pub fn from_html(html: &str) -> Result<Self, WebError> {
        if html.is_empty() {
            return Err(WebError::NoPage);
        }
        let empty_block = format!("{DATA_TAG}{NO_DATA}");
        let (before, after) = html.split_once(&empty_block).ok_or(WebError::NotThePage)?;
        Ok(Self {
            before_data: format!("{before}{DATA_TAG}").into(),
            after_data: after.to_owned().into(),
        })
    }

    /// Returns the pieces of the page with this data in it.
    pub(crate) fn filled_with(&self, data: &PageData<'_>) -> [Bytes; 3] {
        let json = serde_json::to_string(data).expect("the data is only text and numbers");
        // With no `<` in it, no name can close the block or open a comment.
        let json = json.replace('<', r"\u003c");
        [
            self.before_data.clone(),
            json.into(),
            self.after_data.clone(),
        ]
    }
}
