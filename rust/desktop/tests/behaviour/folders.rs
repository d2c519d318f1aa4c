//! A folder of games in the start menu.

use app::{Command, DeletionScope, Options, panels};
use desktop::{DriverOptions, HeadlessViewer};

use crate::{TestViewer, recordings, width};

#[test]
fn an_opened_folder_shows_its_standings_and_each_game_opens() {
    let home = tempfile::tempdir().unwrap();
    for side in 10..30 {
        let log = format!("msz {side} 5\npnw #1 0 0 1 1 old\npnw #2 0 0 1 1 new\nplv #2 2\n");
        std::fs::write(home.path().join(format!("{side}.log")), log).unwrap();
    }
    let options = DriverOptions {
        opened_folder: Some(home.path().to_owned()),
        ..DriverOptions::default()
    };
    let headless = HeadlessViewer::new(Options::default(), options);
    let mut viewer = TestViewer { headless, home };
    viewer.wait_until(|app| recordings(app).contains("new beats old"));
    let list = recordings(viewer.app());
    assert!(list.contains("new  20-0-0"), "{list}");
    assert!(list.contains("29  new led on levels"), "{list}");

    // The first click picks the last row, and the second opens it.
    for _ in 0..2 {
        let mut listing = panels::recordings(viewer.app());
        let click = (listing.row)(listing.len - 1).command.unwrap();
        drop(listing);
        viewer.send(click);
    }
    viewer.wait_until(|app| width(app) == Some(29));

    viewer.send(Command::Leave);
    viewer.wait_until(|app| recordings(app).contains("Standings after 20 games"));
    let delete_all = Command::ProposeDeletion(DeletionScope::All);
    assert!(!viewer.app().control(&delete_all).enabled);
    viewer.send(Command::DeleteRecording);
    viewer.send(Command::DeleteRecording);
    viewer.wait_until(|app| recordings(app).contains("Standings after 19 games"));
}
