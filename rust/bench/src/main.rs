//! Times each feature through the crates, the command and the window, at three sizes of game, and prints a table.
//! `scripts/bench.sh` builds what it needs and runs it from the project's root.

mod commands;
mod crates;
mod games;

use std::time::Instant;

use games::{Scale, write_recording};

/// Rows in the order of their first figure, with one column for each scale.
#[derive(Default)]
struct Table {
    rows: Vec<(String, [Option<f64>; 3])>,
    column: usize,
}

impl Table {
    fn add(&mut self, what: &str, value: f64) {
        eprintln!("{what}: {value:.3}");
        let row = self
            .rows
            .iter()
            .position(|(name, _)| name == what)
            .unwrap_or_else(|| {
                self.rows.push((what.to_owned(), [None; 3]));
                self.rows.len() - 1
            });
        self.rows[row].1[self.column] = Some(value);
    }

    fn time<T>(&mut self, what: &str, work: impl FnOnce() -> T) -> T {
        let (milliseconds, result) = timed(work);
        self.add(&format!("{what}, ms"), milliseconds);
        result
    }

    /// The 99th percentile of many runs.
    fn time_each(&mut self, what: &str, runs: usize, mut work: impl FnMut()) {
        let mut times: Vec<_> = (0..runs).map(|_| timed(&mut work).0).collect();
        times.sort_by(f64::total_cmp);
        self.add(&format!("{what}, p99 ms"), times[runs * 99 / 100]);
    }

    fn print(&self) {
        println!("| | 1x | 10x | 100x |\n|---|--:|--:|--:|");
        let three_figures = |value: f64| {
            format!(
                "{value:.*}",
                (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize
            )
        };
        for (what, values) in &self.rows {
            println!(
                "| {what} | {} |",
                values
                    .map(|value| value.map_or_else(String::new, three_figures))
                    .join(" | ")
            );
        }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64() * 1e3, result)
}

fn main() -> std::io::Result<()> {
    let (folder, mut table) = (tempfile::tempdir()?, Table::default());
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let wants = |part: &str| wanted.is_empty() || wanted.iter().any(|it| it == part);
    let scales = [
        Scale {
            lines: 100_000,
            players: 40,
            side: 20,
            empty_side: 102,
            renderables: 100,
            steps: 1000,
        },
        Scale {
            lines: 1_000_000,
            players: 150,
            side: 30,
            empty_side: 324,
            renderables: 1000,
            steps: 10_000,
        },
        Scale {
            lines: 10_000_000,
            players: 500,
            side: 42,
            empty_side: 1024,
            renderables: 10_000,
            steps: 100_000,
        },
    ];
    for (column, scale) in scales.iter().enumerate() {
        table.column = column;
        let recording = folder.path().join(format!("{column}.zappy"));
        write_recording(&recording, scale)?;
        if wants("crates") {
            crates::time_zappy(&mut table, &recording);
            crates::time_joining(&mut table, scale)?;
            crates::time_grid_game(&mut table, folder.path(), scale)?;
        }
        if wants("command") {
            commands::time_verbs(&mut table, &recording)?;
        }
        if wants("window") {
            commands::time_window(&mut table, &recording)?;
        }
    }
    if wanted.iter().any(|it| it == "hour") {
        crates::play_an_hour(&folder.path().join("2.zappy"))?;
    }
    table.print();
    Ok(())
}
