//! Riding with a player, the shapes of the board, and the gamepad.

use app::gamepad::{Gamepad, MenuMove, PadButton, PadScreen, PadWish};
use app::{Action, CameraMove, Changes, Command, Menu, Selection};
use geometry::{BoardShape, Vec2};
use history::{Direction, Transport};
use world::{PlayerId, Position};

use crate::TestViewer;

const GAME: &str = "msz 20 20\npnw #1 3 3 1 1 A\npnw #2 19 5 2 4 A\n";
const FRAME_SECONDS: f32 = 1.0 / 60.0;

impl TestViewer {
    fn is_riding(&self) -> bool {
        self.app().camera().is_riding()
    }

    /// Returns the tile that the camera is aimed at.
    fn aimed_tile(&mut self) -> Position {
        self.send(Command::Aim);
        self.game().hovered.unwrap()
    }

    /// Runs frames in which a gamepad is as it is. Returns the steps that it asks of a menu.
    fn play_with(&mut self, gamepad: &mut Gamepad, frames: u32) -> Vec<MenuMove> {
        let mut moves = Vec::new();
        for _ in 0..frames {
            for wish in gamepad.update(FRAME_SECONDS, PadScreen::of(self.app())) {
                match wish {
                    PadWish::Command(command) => self.headless.handle(command),
                    PadWish::Menu(movement) => moves.push(movement),
                }
            }
            self.update(FRAME_SECONDS.into());
        }
        moves
    }
}

#[test]
fn a_ride_starts_with_the_highest_player_looks_across_the_edge_and_follows_the_selection() {
    let mut viewer = TestViewer::with_log(GAME);
    viewer.update(5.0);
    viewer.send(Command::Ride);
    assert_eq!(viewer.game().selected_player().unwrap().id, PlayerId(2));
    assert!(viewer.app().control(&Command::Ride).active);
    let ahead = viewer.aimed_tile();
    assert!(ahead.y == 5 && ahead.x < 4, "{ahead}");

    // A click on the ground ahead inspects it, and the ride goes on.
    viewer.send(Command::PickAimed);
    assert_eq!(viewer.game().selection, Some(Selection::Tile(ahead)));
    assert!(viewer.is_riding());

    viewer.send(Command::StepPlayer(Direction::Forward));
    assert_eq!(viewer.aimed_tile().x, 3);
    viewer.update(60.0);
    viewer.update(60.0);
    assert_eq!(viewer.update(1.0), Changes::empty());

    viewer.send(Command::Camera(CameraMove::Frame));
    assert!(!viewer.is_riding());
}

#[test]
fn a_ride_waits_out_its_players_death_until_the_playhead_goes_back() {
    let mut viewer = TestViewer::with_log(format!("{GAME}pdi #2\n"));
    viewer.send(Command::Transport(Transport::Line(3)));
    viewer.send(Command::Ride);
    viewer.send(Command::Transport(Transport::Line(4)));
    assert!(!viewer.is_riding());
    viewer.send(Command::Transport(Transport::Line(3)));
    assert!(viewer.is_riding());
    viewer.send(Command::Select(None));
    assert!(!viewer.is_riding());
}

#[test]
fn the_torus_folds_over_time_and_the_start_menu_gets_the_island_back() {
    let mut viewer = TestViewer::with_log(GAME);
    viewer.send(Command::Shape(BoardShape::Torus));
    assert!(viewer.update(0.5).contains(Changes::VIEW));
    assert!(viewer.app().camera().is_moving());
    for _ in 0..10 {
        viewer.update(0.5);
    }
    assert!(!viewer.app().camera().is_moving());

    viewer.send(Command::StepPlayer(Direction::Forward));
    viewer.update(5.0);
    assert_eq!(viewer.aimed_tile(), Position::new(3, 3));

    viewer.send(Command::Leave);
    assert!(!viewer.app().camera().wraps());
}

#[test]
fn every_button_of_the_gamepad_has_an_action() {
    for button in PadButton::ALL {
        assert!(
            Action::named(button.action_on_board()).is_some(),
            "{button:?}"
        );
    }
}

#[test]
fn a_stick_pans_only_past_its_dead_zone_and_a_button_selects_what_it_aims_at() {
    let mut viewer = TestViewer::with_log(GAME);
    let mut gamepad = Gamepad::default();
    gamepad.left_stick = Vec2::new(0.1, -0.1);
    viewer.play_with(&mut gamepad, 30);
    assert!(viewer.app().camera().is_framed());

    let before = viewer.aimed_tile();
    gamepad.left_stick = Vec2::X;
    viewer.play_with(&mut gamepad, 15);
    let after = viewer.game().hovered.unwrap();
    assert!(after.x > before.x + 2, "from {before} to {after}");

    gamepad.left_stick = Vec2::ZERO;
    gamepad.set_button(PadButton::South, true);
    viewer.play_with(&mut gamepad, 1);
    assert_eq!(viewer.game().selection, Some(Selection::Tile(after)));
}

#[test]
fn in_a_menu_a_held_arrow_repeats_and_the_board_is_left_alone() {
    let mut viewer = TestViewer::with_log(GAME);
    let mut gamepad = Gamepad::default();
    gamepad.set_button(PadButton::Start, true);
    viewer.play_with(&mut gamepad, 90);
    assert_eq!(viewer.app().menu(), Some(Menu::Pause));

    gamepad.set_button(PadButton::Down, true);
    assert_eq!(viewer.play_with(&mut gamepad, 10), [MenuMove::NextControl]);
    assert!(viewer.play_with(&mut gamepad, 50).len() > 3);
    gamepad.set_button(PadButton::Down, false);

    gamepad.left_stick = Vec2::NEG_Y;
    gamepad.set_button(PadButton::North, true);
    assert_eq!(
        viewer.play_with(&mut gamepad, 10),
        [MenuMove::PreviousControl]
    );
    assert!(viewer.app().camera().is_framed() && !viewer.is_riding());
}
