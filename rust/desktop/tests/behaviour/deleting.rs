//! The size of the recordings, and deleting them.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use app::{Command, DeletionScope, Options, panels};
use desktop::{DriverOptions, Folders, HeadlessViewer};

use crate::{TestViewer, recordings, serve, width};

const OLD: &str = "2020-01-01_10-00-00_demo.zappy";
const RECENT: &str = "2020-01-09_10-00-00_demo.zappy";
const FILE_BYTES: usize = 2_000;

/// Writes a file of [`FILE_BYTES`] that was last changed some days ago.
fn write_file(path: &Path, start: &str, days_old: u64) {
    fs::write(path, format!("{start:\n<FILE_BYTES$}")).unwrap();
    let changed = SystemTime::now() - Duration::from_hours(24 * days_old);
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(changed).unwrap();
}

/// Starts a viewer on two automatic recordings, and on three old files that are the user's own.
fn viewer_with_recordings() -> TestViewer {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("recordings");
    fs::create_dir(&folder).unwrap();
    let recording =
        "zappy-recording 2 {\"started\":\"2020-01-01T10:00:00Z\",\"server\":\"demo\"}\n0 < msz 5 5";
    write_file(&folder.join(OLD), recording, 8);
    write_file(&folder.join(RECENT), recording, 6);
    write_file(&folder.join("final.zappy"), recording, 30);
    write_file(&folder.join("2019-01-01_10-00-00_log.zappy"), "msz 5 5", 30);
    write_file(&folder.join("2019-01-01_10-00-00_notes.txt"), recording, 30);

    let mut viewer = TestViewer::in_folder(home);
    wait_for_total(&mut viewer, "4 files, 8 kB");
    viewer
}

#[track_caller]
fn wait_for_total(viewer: &mut TestViewer, total: &str) {
    viewer.wait_until(|app| panels::recordings_total(app).starts_with(total));
}

fn question(viewer: &TestViewer) -> String {
    panels::deletion_question(viewer.app()).unwrap_or_default()
}

fn names_on_disk(viewer: &TestViewer) -> Vec<String> {
    let mut names = Vec::new();
    for entry in viewer.path("recordings").read_dir().unwrap() {
        names.push(entry.unwrap().file_name().into_string().unwrap());
    }
    names.sort();
    names
}

#[test]
fn deleting_many_says_how_many_and_takes_only_automatic_recordings() {
    let mut viewer = viewer_with_recordings();
    viewer.send(Command::ProposeDeletion(DeletionScope::All));
    assert_eq!(
        question(&viewer),
        "Delete 2 automatic recordings (4 kB) for good?"
    );
    viewer.send(Command::ProposeDeletion(DeletionScope::Old));
    assert_eq!(
        question(&viewer),
        "Delete 1 automatic recording (2 kB) for good?"
    );
    viewer.send(Command::ConfirmDeletion);
    wait_for_total(&mut viewer, "3 files, 6 kB");
    assert!(names_on_disk(&viewer).contains(&RECENT.to_owned()));

    viewer.send(Command::ProposeDeletion(DeletionScope::All));
    viewer.send(Command::ConfirmDeletion);
    wait_for_total(&mut viewer, "2 files, 4 kB");
    let own_files = [
        "2019-01-01_10-00-00_log.zappy",
        "2019-01-01_10-00-00_notes.txt",
        "final.zappy",
    ];
    assert_eq!(names_on_disk(&viewer), own_files);
}

#[test]
fn only_a_yes_to_the_question_on_show_deletes() {
    let mut viewer = viewer_with_recordings();
    let pick = Command::PickRecording(viewer.path("recordings").join(OLD));
    for way_out in [Command::CancelDeletion, Command::Back, pick] {
        viewer.send(Command::ProposeDeletion(DeletionScope::All));
        viewer.send(way_out);
        assert_eq!(question(&viewer), "");
        viewer.send(Command::ConfirmDeletion);
    }

    // The command that deletes one recording when it is given twice never confirms the deletion of many.
    viewer.send(Command::ProposeDeletion(DeletionScope::All));
    viewer.send(Command::DeleteRecording);
    assert_eq!(question(&viewer), format!("Delete {OLD} (2 kB) for good?"));
    viewer.send(Command::ConfirmDeletion);
    wait_for_total(&mut viewer, "3 files");
    assert_eq!(names_on_disk(&viewer).len(), 4);
}

#[test]
fn a_game_that_another_window_is_recording_is_never_deleted() {
    let mut watcher = viewer_with_recordings();
    let _server = serve(&watcher.connect(), "msz 5 5\ntna A\n");
    watcher.wait_until(|app| width(app) == Some(5));
    let folder = watcher.path("recordings");
    watcher.wait_until(|_| folder.read_dir().unwrap().count() == 6);
    // The names begin with the date, so only the user's own comes later.
    let live_game = folder.join(&names_on_disk(&watcher)[4]);
    watcher.wait_until(|_| live_game.metadata().unwrap().len() > 0);

    let options = DriverOptions {
        folders: Folders {
            config: None,
            recordings: Some(folder),
        },
        ..DriverOptions::default()
    };
    let mut tidier = TestViewer {
        headless: HeadlessViewer::new(Options::default(), options),
        home: tempfile::tempdir().unwrap(),
    };
    wait_for_total(&mut tidier, "5 files");
    tidier.send(Command::ProposeDeletion(DeletionScope::All));
    assert!(question(&tidier).starts_with("Delete 2 automatic"));

    tidier.send(Command::PickRecording(live_game.clone()));
    tidier.send(Command::ProposeDeletion(DeletionScope::Picked));
    tidier.send(Command::ConfirmDeletion);
    tidier.wait_until(|app| recordings(app).contains("recorded"));
    assert!(live_game.exists());

    let _home = watcher.quit();
    tidier.send(Command::ProposeDeletion(DeletionScope::Picked));
    tidier.send(Command::ConfirmDeletion);
    wait_for_total(&mut tidier, "4 files");
    assert!(!live_game.exists());
}
