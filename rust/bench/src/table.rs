//! Times pieces of work, and gathers the figures into a Markdown table.

use std::fmt;
use std::time::Instant;

use indexmap::IndexMap;

/// Figures by what was measured, in one column for each input.
#[derive(Default)]
pub struct Table {
    columns: Vec<String>,
    /// In the order of their first figure. A row has no figure in a column where it was not measured.
    rows: IndexMap<String, Vec<Option<f64>>>,
}

impl Table {
    /// Makes the figures that follow go in a new column.
    pub fn start_column(&mut self, name: &str) {
        self.columns.push(name.to_owned());
    }

    /// Adds a figure. It is also printed at once, since a whole run takes minutes.
    pub fn add(&mut self, what: &str, value: f64) {
        eprintln!("{what}: {value:.3}");
        let row = self.rows.entry(what.to_owned()).or_default();
        row.resize(self.columns.len() - 1, None);
        row.push(Some(value));
    }

    /// Adds the time of one run.
    pub fn time_once(&mut self, what: &str, work: impl FnOnce()) {
        self.add(&format!("{what}, ms"), milliseconds_of(work));
    }

    /// Adds the 99th percentile of many runs: the time that only one run in a hundred exceeds.
    pub fn time_many(&mut self, what: &str, runs: usize, mut work: impl FnMut()) {
        let mut times: Vec<f64> = (0..runs).map(|_| milliseconds_of(&mut work)).collect();
        times.sort_by(f64::total_cmp);
        self.add(&format!("{what}, p99 ms"), times[runs * 99 / 100]);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_style(comfy_table::presets::ASCII_MARKDOWN);
        table.set_header([&[String::new()], &self.columns[..]].concat());
        for (what, values) in &self.rows {
            let mut cells = vec![what.clone()];
            for value in values {
                cells.push(value.map(three_digits).unwrap_or_default());
            }
            table.add_row(cells);
        }
        table.fmt(f)
    }
}

/// Returns how long some work takes.
pub fn milliseconds_of(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

/// Writes a figure with about three significant digits, which is more than timings repeat to.
fn three_digits(value: f64) -> String {
    let decimals = match value {
        100.0.. => 0,
        10.0.. => 1,
        1.0.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}
