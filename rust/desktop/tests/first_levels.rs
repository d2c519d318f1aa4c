//! The chart and `zappy_gui stats` give the same time for each team's first player at each level.

use std::ops::ControlFlow;
use std::path::Path;

use analysis::{StatsCounter, clock};
use app::{Command, Options, panels};
use demo::{Config, Dialect, Server};
use desktop::{DriverOptions, HeadlessViewer};
use files::OpenedFile;

/// Returns each time, team and level that the chart lists.
fn in_chart(path: &Path) -> Vec<[String; 3]> {
    let driver_options = DriverOptions {
        waits_for_files: true,
        ..DriverOptions::default()
    };
    let mut viewer = HeadlessViewer::new(Options::default(), driver_options);
    viewer.handle(Command::Open {
        path: path.to_owned(),
        game: None,
    });
    viewer.update(0.0);

    let rows = panels::milestones(viewer.app.game().unwrap());
    let mut firsts = Vec::new();
    // The first row is the list's heading.
    for row in &rows[1..] {
        firsts.push([0, 1, 2].map(|place| row.cells[place].text.clone()));
    }
    firsts.sort();
    firsts
}

/// Returns the same from the results of `stats`.
fn in_stats(path: &Path) -> Vec<[String; 3]> {
    let OpenedFile::Zappy(mut log) = OpenedFile::open(path).unwrap() else {
        panic!("a grid game");
    };
    let mut firsts = Vec::new();
    let list = |_, tally: StatsCounter| {
        let stats = tally.finish();
        for team in &stats.teams {
            for (level, seconds) in &team.seconds_to_level {
                let time = clock(stats.on_game_clock(*seconds));
                firsts.push([time, team.name.clone(), format!("level {level}")]);
            }
        }
        ControlFlow::Continue(())
    };
    log.read_games(|_| StatsCounter::default(), None, list)
        .unwrap();
    firsts.sort();
    firsts
}

#[track_caller]
fn agreed_firsts(log: &[u8]) -> Vec<[String; 3]> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), log).unwrap();
    let firsts = in_chart(file.path());
    assert_eq!(firsts, in_stats(file.path()));
    firsts
}

#[test]
fn a_time_on_or_just_before_a_tenth_of_a_second_reads_the_same() {
    let firsts = agreed_firsts(
        b"0.000 msz 5 5\n0.000 sgt 7\n0.000 tna A\n0.100 pnw #1 0 0 1 1 A\n\
          0.397 plv #1 2\n0.700 plv #1 3\n0.801 sst 333\n1.999 plv #1 4\n2.300 plv #1 5\n",
    );
    let times: Vec<_> = firsts.iter().map(|[time, ..]| time.as_str()).collect();
    assert_eq!(times, ["0:00.2", "0:00.6", "0:01.8", "0:02.2"]);
}

#[test]
fn a_whole_game_reads_the_same() {
    let mut log = Vec::new();
    Server::play(
        Config::new(12, 24, 3),
        Dialect::REFERENCE_2025,
        20_000,
        |_, _, bytes| log.extend_from_slice(bytes),
    );
    assert!(agreed_firsts(&log).len() >= 7);
}
