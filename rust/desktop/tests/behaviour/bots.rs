//! The bots' side in the panels and on the board.

use app::panels::{self, Listing, Row};
use app::{Command, Selection, Tab};
use geometry::Stroke;
use history::{Direction, Transport};

use crate::{TestViewer, text_of};

/// Player #1 looks, hears #2, is refused a ritual, overfills its queue and then hangs.
const RECORDING: &str = include_str!("../../../transcript/tests/hung_bot.zappy");

fn viewer_in_bots_tab() -> TestViewer {
    let mut viewer = TestViewer::with_log(RECORDING);
    viewer.send(Command::Tab(Tab::Bots));
    viewer
}

fn row_with(mut listing: Listing<'_>, words: &str) -> Row {
    let mut rows = (0..listing.len).map(|place| (listing.row)(place));
    rows.find(|row| row.text().contains(words)).expect(words)
}

fn summary(viewer: &TestViewer) -> String {
    text_of(panels::bots(viewer.game()))
}

fn transcript(viewer: &TestViewer) -> String {
    text_of(panels::transcript(viewer.game()).unwrap())
}

#[track_caller]
fn expect(said: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(said.contains(phrase), "{phrase} is not in {said}");
    }
}

#[test]
fn one_click_names_each_fault_and_a_second_goes_to_its_moment_and_explains_it() {
    let mut viewer = viewer_in_bots_tab();
    expect(
        &summary(&viewer),
        &["refused-ritual  ×1", "queue-overflow  ×5", "stalled  ×1"],
    );
    assert_eq!(panels::bots_badge(viewer.game()).unwrap().text, "3");

    viewer.send(
        row_with(panels::bots(viewer.game()), "0:00.5")
            .command
            .unwrap(),
    );
    assert_eq!(viewer.game().playback.now().tick, 50.0);
    assert_eq!(viewer.app().tab(), Some(Tab::Bots));
    expect(
        &summary(&viewer),
        &["The tile lacked 1 linemate. #2 took a linemate."],
    );
    expect(
        &transcript(&viewer),
        &["Incantation  ko", "Left  dropped", "plan: rise"],
    );
}

#[test]
fn the_selected_bot_shows_what_it_saw_and_heard_and_waits_for_at_the_playhead() {
    let mut viewer = viewer_in_bots_tab();
    viewer.send(Command::RevealBot {
        bot: transcript::BotId(0),
        tick: Some(12.0),
    });
    expect(
        &summary(&viewer),
        &["Queue  1: Look", "Last Look  none yet"],
    );

    viewer.go_to_tick(35.0);
    let phrases = [
        "Queue  empty",
        "18 ticks ago, 1 tile changed",
        "K = 3 (the left)",
        "#2 on",
        "Its note  so hungry",
    ];
    expect(&summary(&viewer), &phrases);
    viewer.update(5.0);
    viewer.send(Command::Camera(app::CameraMove::Zoom {
        factor: 1.2,
        pointer: None,
    }));
    viewer.update(5.0);
    let mut on_board = String::new();
    for stroke in viewer.app().lay_out_drawings().strokes {
        if let Stroke::Text(text) = stroke {
            on_board += &format!("{}\n", text.words);
        }
    }
    expect(
        &on_board,
        &[
            "food: 2, now 1",
            "linemate",
            "K = 3",
            "Look, 18 ticks ago",
            "so hungry",
        ],
    );

    viewer.go_to_tick(881.0);
    expect(&summary(&viewer), &["Queue  10: Left"]);
}

#[test]
fn the_transcript_is_searched_and_a_click_goes_to_the_reply() {
    let mut viewer = viewer_in_bots_tab();
    viewer.send(Command::RevealBot {
        bot: transcript::BotId(0),
        tick: None,
    });
    viewer.send(Command::TranscriptSearch("RISE".into()));
    assert_eq!(transcript(&viewer), "plan: rise");
    viewer.send(Command::TranscriptSearch("linemate".into()));
    let look = row_with(panels::transcript(viewer.game()).unwrap(), "Look");
    assert_eq!(look.cells.last().unwrap().text, "7");
    viewer.send(look.command.unwrap());
    assert_eq!(viewer.game().playback.now().tick, 17.0);
}

#[test]
fn a_refused_ritual_has_a_marker_and_a_death_says_what_came_before() {
    let mut viewer = TestViewer::with_log(RECORDING);
    viewer.send(Command::Transport(Transport::Start));
    viewer.send(Command::Transport(Transport::Marker(Direction::Forward)));
    assert!(matches!(
        viewer.game().selection,
        Some(Selection::Refusal(_))
    ));
    viewer.expect_in_inspector(&[
        "Refused ritual for level 2",
        "#2 took a linemate",
        "linemate  1  0",
    ]);

    viewer.send(Command::Transport(Transport::Marker(Direction::Forward)));
    viewer.expect_in_inspector(&[
        "Sent nothing after 0:08.8; 5 commands were dropped from a full queue",
    ]);
}

#[test]
fn drawn_texts_are_found_by_the_logs_search_and_do_not_fill_the_log() {
    let mut viewer = TestViewer::with_log(RECORDING);
    viewer.send(Command::Tab(Tab::Log));
    assert!(!text_of(panels::log(viewer.game())).contains("hungry"));
    viewer.send(Command::LogSearch("hungry".into()));
    assert_eq!(text_of(panels::log(viewer.game())), "#1 wrote: so hungry");
}

#[test]
fn a_game_without_the_bots_side_says_how_to_get_it() {
    let viewer = TestViewer::with_log("msz 5 5\n");
    expect(&summary(&viewer), &["--tap PORT"]);
    assert!(panels::bots_badge(viewer.game()).is_none());
}

#[test]
fn a_recording_that_an_editor_has_given_crlf_has_the_same_findings() {
    let edited = TestViewer::with_log(RECORDING.replace('\n', "\r\n"));
    assert_eq!(summary(&edited), summary(&TestViewer::with_log(RECORDING)));
}
