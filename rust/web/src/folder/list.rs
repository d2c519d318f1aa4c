//! A folder's standings and games, as the tables that the page lays out.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::Serialize;
use series::{Column, PlayedGame, Summary, Table, shown};
use words::{Language, tr};

use super::ReadFile;
use super::contents::Contents;
use crate::site::query_for_file;

#[derive(Serialize)]
struct List {
    /// How many files have not been read yet.
    pending: usize,
    sections: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    title: String,
    sentences: Vec<String>,
    columns: Vec<Column>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    cells: Vec<String>,
    /// Where a click leads.
    link: Option<String>,
}

/// The list as JSON, in each of [`Language::ALL`].
pub(super) type Lists = [Bytes; Language::ALL.len()];

/// Returns the list of the files that have been read, while `pending` more are still to be.
pub(super) fn in_each_language(files: &BTreeMap<String, ReadFile>, pending: usize) -> Lists {
    Language::ALL.map(|language| words::in_language(language, || json(files, pending)))
}

fn json(files: &BTreeMap<String, ReadFile>, pending: usize) -> Bytes {
    let mut sections = standings(files);
    sections.push(games(files, pending));
    let list = List { pending, sections };
    serde_json::to_vec(&list)
        .expect("the list is only text and numbers")
        .into()
}

fn standings(files: &BTreeMap<String, ReadFile>) -> Vec<Section> {
    let mut games = Vec::new();
    for file in files.values() {
        if let Contents::Zappy(results) = &file.contents {
            games.extend(results.games_that_count());
        }
    }
    let summary = Summary::of(games);
    if !summary.is_worth_showing() {
        return Vec::new();
    }
    let mut sections: Vec<Section> = summary.tables().into_iter().map(Section::from).collect();
    sections[0].sentences.push(summary.word_verdict());
    sections
}

fn games(files: &BTreeMap<String, ReadFile>, pending: usize) -> Section {
    let mut columns = vec![Column::text(&tr!("list-column-game"))];
    columns.extend(PlayedGame::columns());

    let mut rows = Vec::new();
    for (name, file) in files {
        rows.extend(rows_of_file(name, &file.contents));
    }
    for row in &mut rows {
        row.cells.resize(columns.len(), String::new());
    }

    let mut sentences = Vec::new();
    if rows.is_empty() && pending == 0 {
        sentences.push(tr!("list-empty"));
    }
    Section {
        title: tr!("list-games"),
        sentences,
        columns,
        rows,
    }
}

fn rows_of_file(name: &str, contents: &Contents) -> Vec<Row> {
    let link = query_for_file(name);
    let games = match contents {
        Contents::Nothing => return Vec::new(),
        Contents::GridGame => {
            return vec![Row {
                cells: vec![shown(name), tr!("list-grid-game")],
                link: Some(link),
            }];
        }
        Contents::Zappy(results) => &results.games,
    };

    let mut rows = Vec::new();
    for (number, game) in (1..).zip(games) {
        let mut title = shown(name);
        if games.len() > 1 {
            title = tr!("list-numbered-game", file = title, number = number);
        }
        let mut cells = vec![title];
        cells.extend(game.cells());
        let link = Some(format!("{link}&game={number}"));
        rows.push(Row { cells, link });
    }
    rows
}

impl From<Table> for Section {
    fn from(table: Table) -> Self {
        let unlinked = |cells| Row { cells, link: None };
        Self {
            title: table.title,
            sentences: Vec::new(),
            columns: table.columns,
            rows: table.rows.into_iter().map(unlinked).collect(),
        }
    }
}
