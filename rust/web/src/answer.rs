//! The answers to requests. A body is made piece by piece, as fast as its visitor takes it.

use std::io;
use std::ops::Range;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use bytes::Bytes;
use hyper::body::{Body, Frame, SizeHint};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::{Response, StatusCode};

use crate::Page;
use crate::page::PageData;
use crate::stored_recording::StoredRecording;

/// The headers of every answer. They keep other sites from framing it, loading it as a script or a
/// picture, or learning its address.
const GUARDS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];

/// The answer to one request.
pub(crate) type Answer = Response<Pieces>;

/// The body of an [`Answer`].
pub(crate) struct Pieces {
    pieces: Box<dyn Iterator<Item = io::Result<Bytes>> + Send>,
    bytes_left: u64,
}

/// Why a request gets no answer but a sentence.
#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    sentence: String,
}

impl Refusal {
    /// Makes a refusal, whose sentence the visitor will read.
    pub fn new(status: StatusCode, sentence: impl Into<String>) -> Self {
        Self {
            status,
            sentence: sentence.into(),
        }
    }

    /// Makes the refusal of an address that leads nowhere.
    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is no such page or game here.")
    }

    /// Returns the sentence as plain text.
    pub fn into_answer(self) -> Answer {
        let mut answer = of_bytes("text/plain; charset=utf-8", vec![self.sentence.into()]);
        *answer.status_mut() = self.status;
        answer
    }
}

/// Returns the page with this data in it.
pub(crate) fn page(page: &Page, data: &PageData<'_>) -> Answer {
    of_bytes("text/html; charset=utf-8", page.filled_with(data).into())
}

/// Returns JSON.
pub(crate) fn json(json: Bytes) -> Answer {
    of_bytes("application/json", vec![json])
}

/// Returns a part of a recording.
pub(crate) fn recording(recording: Arc<StoredRecording>, range: Range<u64>) -> Answer {
    let body = Pieces {
        bytes_left: range.end - range.start,
        pieces: Box::new(recording.pieces(range)),
    };
    of_body("application/octet-stream", body)
}

fn of_bytes(content_type: &'static str, pieces: Vec<Bytes>) -> Answer {
    let body = Pieces {
        bytes_left: pieces.iter().map(|piece| piece.len() as u64).sum(),
        pieces: Box::new(pieces.into_iter().map(Ok)),
    };
    of_body(content_type, body)
}

fn of_body(content_type: &'static str, body: Pieces) -> Answer {
    let mut answer = Response::new(body);
    let headers = answer.headers_mut();
    headers.insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    for (name, value) in GUARDS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    answer
}

impl Body for Pieces {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let Some(piece) = self.pieces.next().transpose()? else {
            return Poll::Ready(None);
        };
        self.bytes_left -= piece.len() as u64;
        Poll::Ready(Some(Ok(Frame::data(piece))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.bytes_left)
    }
}
