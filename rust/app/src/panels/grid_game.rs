//! What is said of a grid game: what is pointed at, how it ended, and who has the keyboard.

use geometry::Vec2;
use history::Mode;
use overlay::Renderable;
use protocol::printable;
use serde_json::Value;
use session::Status;
use words::tr;
use world::Ending;

use super::findings::sentence;
use super::{Caption, Tone};
use crate::{App, ShownGame};

/// How much is shown of a name, an id or one value.
const WORD_CHARS: usize = 40;

/// How many of a renderable's attributes are shown.
const MOST_ATTRIBUTES: usize = 12;

/// How much is shown of the words with which a program has ended its game.
const RESULT_CHARS: usize = 200;

/// Names the tile at a place on the board, and describes the top renderable there.
pub(super) fn describe_place(game: &ShownGame, place: Vec2) -> Option<String> {
    let tile = place.floor().as_ivec2();
    let tile_name = format!("({}, {})", tile.x, tile.y);
    if let Some(renderable) = game.renderable_at(place) {
        return Some(format!("{tile_name}  {}", describe_renderable(renderable)));
    }
    let board = game.history().board.as_ref()?.zones().board;
    board.contains(place.to_array()).then_some(tile_name)
}

/// Gives a renderable's display name, its id and its state.
pub(super) fn describe_renderable(renderable: &Renderable) -> String {
    let look = &renderable.look;
    let name = look.display_name.as_ref().unwrap_or(&look.asset_path);
    let title = format!("{} (id {})", word(name), word(&look.id.to_string()));
    let Some(state) = &look.state else {
        return title;
    };
    let mut attributes = Vec::new();
    for (name, value) in state.iter() {
        if attributes.len() == MOST_ATTRIBUTES {
            attributes.push("…".to_owned());
            break;
        }
        let value = match value {
            Value::String(text) => word(text),
            other => word(&other.to_string()),
        };
        attributes.push(format!("{} {value}", word(name)));
    }
    if attributes.is_empty() {
        return title;
    }
    format!("{title}: {}", attributes.join(", "))
}

fn word(text: &str) -> String {
    printable(text.as_bytes(), WORD_CHARS)
}

/// Says how a grid game has ended, once the playhead has come to its last step.
pub(super) fn outcome(app: &App) -> Option<Caption> {
    let game = app.game()?;
    let board = game.history().board.as_ref()?;
    if game.playback.steps() < game.history().drawings.end().line {
        return None;
    }
    let ending = game.history().index().ending?;
    if let Some(result) = board.result() {
        return Some(Caption {
            text: printable(result.as_bytes(), RESULT_CHARS),
            tone: Tone::Good,
        });
    }
    // A program that sends its picture and quits has done nothing that needs saying.
    if ending == Ending::ProgramLeft || app.is_rendering() {
        return None;
    }
    Some(Caption {
        text: sentence(&ending.explanation_in_grid_game()),
        tone: Tone::Normal,
    })
}

/// Returns the heading of a game that comes from a program, on the port of this name.
pub(super) fn program_heading(app: &App, game: &ShownGame, name: &str) -> Caption {
    if app.connection() != Some(&Status::Ready) {
        return Caption {
            text: tr!("heading-waiting-for-game", name = name),
            tone: Tone::Muted,
        };
    }
    let text = if game.playback.playhead().mode != Mode::Live {
        tr!("heading-behind-live", name = name)
    } else if app.do_keys_go_to_game() {
        tr!("heading-keys-to-game")
    } else if app.could_keys_go_to_game() {
        tr!("heading-keys-to-viewer")
    } else {
        tr!("heading-live", name = name)
    };
    Caption {
        text,
        tone: Tone::Good,
    }
}
