//! What a gamepad's sticks and buttons do, which is the same in every front.
//!
//! A front tells a [`Gamepad`] which buttons are down and where the sticks are, and asks it once a
//! frame what the user wants.

use geometry::Vec2;

use crate::steering::{self, PAN_SPEED, TURN_SPEED};
use crate::{Action, App, CameraMove, Command};

/// A stick that leans less than this is at rest. Few of them return to exactly 0.
const DEAD_ZONE: f32 = 0.2;
/// In a menu, a stick that leans further than this counts as the pad's arrow.
const LEAN_OF_ARROW: f32 = 0.6;
/// At full lean, the zoom grows by a factor of e this many times a second.
const ZOOM_SPEED: f32 = 1.4;
/// A held button acts again after the first of these times, and then at each of the second.
const REPEAT_DELAY_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.12;

/// A button, by its place on the usual pad. They are in the order of the Gamepad API's standard layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum PadButton {
    /// The lowest of the four face buttons: A on an Xbox pad.
    South,
    /// The right one: B.
    East,
    /// The left one: X.
    West,
    /// The top one: Y.
    North,
    /// The button on the left shoulder.
    LeftShoulder,
    /// The button on the right shoulder.
    RightShoulder,
    /// The left trigger, once it is pulled half way.
    LeftTrigger,
    /// The right trigger.
    RightTrigger,
    /// The small button left of the middle.
    Select,
    /// The small button right of the middle.
    Start,
    /// The left stick, pressed in.
    LeftStick,
    /// The right stick, pressed in.
    RightStick,
    /// The cross's upper arm.
    Up,
    /// Its lower arm.
    Down,
    /// Its left arm.
    Left,
    /// Its right arm.
    Right,
}

impl PadButton {
    /// Every button, in the order of declaration.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// Returns the name of the action that it has while no menu is open.
    pub fn action_on_board(self) -> &'static str {
        match self {
            Self::South => "select_aimed",
            Self::East => "deselect",
            Self::West => "play_pause",
            Self::North => "ride",
            Self::LeftShoulder => "previous_player",
            Self::RightShoulder => "next_player",
            Self::LeftTrigger => "skip_back",
            Self::RightTrigger => "skip_forward",
            Self::Select => "next_shape",
            Self::Start => "back",
            Self::LeftStick => "frame",
            Self::RightStick => "tab_inspect",
            Self::Up => "faster",
            Self::Down => "slower",
            Self::Left => "marker_back",
            Self::Right => "marker_forward",
        }
    }

    fn wish(self, screen: PadScreen) -> Option<PadWish> {
        if screen == PadScreen::Board {
            let action = Action::named(self.action_on_board())?;
            return Some(PadWish::Command(action.command.clone()));
        }
        Some(match self {
            Self::Up => PadWish::Menu(MenuMove::PreviousControl),
            Self::Down => PadWish::Menu(MenuMove::NextControl),
            Self::Left => PadWish::Menu(MenuMove::PreviousRow),
            Self::Right => PadWish::Menu(MenuMove::NextRow),
            Self::South => PadWish::Menu(MenuMove::Press),
            Self::East | Self::Start => PadWish::Command(Command::Back),
            _ => return None,
        })
    }
}

/// What the gamepad drives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadScreen {
    /// The camera, the playhead and the selection.
    #[default]
    Board,
    /// The controls of a menu.
    Menu,
}

impl PadScreen {
    /// Returns what is on top in a viewer.
    pub fn of(app: &App) -> Self {
        if app.menu().is_some() || app.shows_start_menu() {
            Self::Menu
        } else {
            Self::Board
        }
    }
}

/// Something that the user has asked for with the gamepad.
#[derive(Clone, Debug, PartialEq)]
pub enum PadWish {
    /// It is for the app.
    Command(Command),
    /// It is for the front, which alone knows the menu's controls.
    Menu(MenuMove),
}

impl PadWish {
    fn repeats(&self) -> bool {
        match self {
            Self::Command(command) => steering::repeats(command),
            Self::Menu(movement) => *movement != MenuMove::Press,
        }
    }
}

/// A step through a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuMove {
    /// Goes to the control before the focused one.
    PreviousControl,
    /// Goes to the control after it.
    NextControl,
    /// Goes up in the focused list.
    PreviousRow,
    /// Goes down in it.
    NextRow,
    /// Presses the focused control.
    Press,
}

#[derive(Debug)]
struct HeldButton {
    button: PadButton,
    /// How long it is until it acts again.
    seconds_to_repeat: f32,
}

/// The state of the gamepad. If there are several, they act as one.
#[derive(Debug, Default)]
pub struct Gamepad {
    /// Where the left stick leans, from -1 to 1 rightwards and downwards.
    pub left_stick: Vec2,
    /// The same for the right stick.
    pub right_stick: Vec2,
    held: Vec<HeldButton>,
    /// The buttons that have gone down since the last frame, even if they are up again.
    pressed: Vec<PadButton>,
    /// The arrow that the left stick stood for in the last frame.
    leaned_arrow: Option<PadButton>,
}

impl Gamepad {
    /// Notes whether a button is down. Telling the same again does nothing.
    pub fn set_button(&mut self, button: PadButton, is_down: bool) {
        let was_down = self.held.iter().any(|held| held.button == button);
        if !is_down {
            self.held.retain(|held| held.button != button);
        } else if !was_down {
            self.pressed.push(button);
            self.held.push(HeldButton {
                button,
                seconds_to_repeat: REPEAT_DELAY_SECONDS,
            });
        }
    }

    /// Lets a frame of some length pass, and returns what the user has asked for in it.
    pub fn update(&mut self, seconds: f32, screen: PadScreen) -> Vec<PadWish> {
        let mut wishes = self.repeated_wishes(seconds, screen);
        for button in self.pressed.drain(..) {
            wishes.extend(button.wish(screen));
        }
        let arrow = arrow_of(self.left_stick);
        match screen {
            PadScreen::Board => wishes.extend(
                self.stick_commands(seconds)
                    .into_iter()
                    .map(PadWish::Command),
            ),
            PadScreen::Menu if arrow != self.leaned_arrow => {
                wishes.extend(arrow.and_then(|arrow| arrow.wish(screen)));
            }
            PadScreen::Menu => {}
        }
        self.leaned_arrow = arrow;
        wishes
    }

    fn repeated_wishes(&mut self, seconds: f32, screen: PadScreen) -> Vec<PadWish> {
        let mut wishes = Vec::new();
        for held in &mut self.held {
            // However long a frame took, a button that went down in it acts once.
            if self.pressed.contains(&held.button) {
                continue;
            }
            held.seconds_to_repeat -= seconds;
            if held.seconds_to_repeat <= 0.0 {
                held.seconds_to_repeat = REPEAT_SECONDS;
                wishes.extend(held.button.wish(screen).filter(PadWish::repeats));
            }
        }
        wishes
    }

    /// The left stick pans. The right one turns and zooms.
    fn stick_commands(&self, seconds: f32) -> Vec<Command> {
        let mut commands = Vec::new();
        let pan = self.left_stick.normalize_or_zero() * strength(self.left_stick.length());
        if pan != Vec2::ZERO {
            // To look to the right, the board is dragged to the left.
            commands.push(Command::Camera(CameraMove::Pan(-pan * PAN_SPEED * seconds)));
        }
        let turn = strength(self.right_stick.x);
        if turn != 0.0 {
            commands.push(Command::Camera(CameraMove::Turn(
                -turn * TURN_SPEED * seconds,
            )));
        }
        let zoom = strength(self.right_stick.y);
        if zoom != 0.0 {
            commands.push(Command::Camera(CameraMove::Zoom {
                factor: (-zoom * ZOOM_SPEED * seconds).exp(),
                pointer: None,
            }));
        }
        if !commands.is_empty() {
            commands.push(Command::Aim);
        }
        commands
    }
}

/// Turns a stick's lean into a share of the full speed. It starts gently, for fine aiming.
fn strength(lean: f32) -> f32 {
    let share = ((lean.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
    (share * share).copysign(lean)
}

fn arrow_of(stick: Vec2) -> Option<PadButton> {
    if stick.y < -LEAN_OF_ARROW {
        Some(PadButton::Up)
    } else if stick.y > LEAN_OF_ARROW {
        Some(PadButton::Down)
    } else if stick.x < -LEAN_OF_ARROW {
        Some(PadButton::Left)
    } else if stick.x > LEAN_OF_ARROW {
        Some(PadButton::Right)
    } else {
        None
    }
}
