//! The list of a folder's games and their results. The server words it, and this lays it out.

use gloo_timers::future::TimeoutFuture;
use serde::Deserialize;
use words::tr;

use super::{get, unreachable};
use crate::dom::{self, Node, View};

/// How soon the list is asked for again while the server is still reading files.
const PENDING_MILLIS: u32 = 500;
/// How soon it is asked for again after that, since games may be added.
const REFRESH_MILLIS: u32 = 5000;

#[derive(Deserialize)]
struct List {
    /// How many files have not been read yet.
    pending: usize,
    sections: Vec<Section>,
}

#[derive(Deserialize)]
struct Section {
    title: String,
    sentences: Vec<String>,
    columns: Vec<Column>,
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Column {
    heading: String,
    is_number: bool,
}

#[derive(Deserialize)]
struct Row {
    cells: Vec<String>,
    /// The address of the row's game.
    link: Option<String>,
}

/// Shows the links that lead from a game back to its folder's list.
pub fn show_links_to_list(address: &str) {
    for link in dom::all("a.to-list") {
        dom::set_attribute(&link, "href", address);
        dom::set_shown(&link, true);
    }
}

/// Fills the start screen with the list at an address, and keeps it up to date.
pub async fn keep_list_fresh(url: String) {
    let view = View::new(&dom::by_id("folder"));
    let trouble = dom::by_id("folder-trouble");
    loop {
        let mut wait = REFRESH_MILLIS;
        let list = fetch_list(&url).await;
        dom::show_text(&trouble, list.as_ref().err().map(String::as_str));
        if let Ok(list) = list {
            view.show(list.sections.iter().map(section).collect());
            if list.pending > 0 {
                wait = PENDING_MILLIS;
            }
        }
        TimeoutFuture::new(wait).await;
    }
}

async fn fetch_list(url: &str) -> Result<List, String> {
    let url = format!("{url}?language={}", words::language().tag());
    let json = get(&url).await?.text().await.map_err(unreachable)?;
    serde_json::from_str(&json).map_err(|_| tr!("list-unreadable"))
}

fn section(section: &Section) -> Node {
    let mut parts = vec![Node::new("h2").text(&section.title)];
    for sentence in &section.sentences {
        parts.push(Node::new("p").text(sentence));
    }
    if !section.rows.is_empty() {
        parts.push(Node::new("div").class("table").children([table(section)]));
    }
    Node::new("section").children(parts)
}

fn table(section: &Section) -> Node {
    let mut headings = Vec::new();
    for column in &section.columns {
        headings.push(cell("th", column).text(&column.heading));
    }
    let head = Node::new("thead").children([Node::new("tr").children(headings)]);
    let rows = section
        .rows
        .iter()
        .map(|row| table_row(row, &section.columns));
    Node::new("table").children([head, Node::new("tbody").children(rows)])
}

fn table_row(row: &Row, columns: &[Column]) -> Node {
    let mut cells = Vec::new();
    for (text, column) in row.cells.iter().zip(columns) {
        // The first cell holds the link, which the styles stretch over the row.
        let content = match &row.link {
            Some(link) if cells.is_empty() => Node::new("a").with("href", link),
            _ => Node::new("span"),
        };
        cells.push(cell("td", column).children([content.text(text)]));
    }
    Node::new("tr").children(cells)
}

fn cell(tag: &'static str, column: &Column) -> Node {
    Node::new(tag).class(if column.is_number { "number" } else { "words" })
}
