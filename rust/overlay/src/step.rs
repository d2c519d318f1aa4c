//! Steps and their changes.

use std::sync::Arc;

use serde::Serialize;

use crate::{Anchor, BotPlace, Color, State, Templates};

/// Changes that happen together.
///
/// Its `Serialize` and `Deserialize` are the form in which histories and recordings keep it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Step {
    /// Its place among a file's steps. It is not stored, because stored steps are in order.
    #[serde(skip_serializing)]
    pub index: Option<i64>,
    /// The bot whose ids and templates these are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sender: Option<Arc<str>>,
    /// The port from which that bot has connected to the game. It says whose anchors these are, and
    /// is taken out with them before the step is stored.
    #[serde(rename = "botPort", skip_serializing_if = "Option::is_none")]
    pub bot_port: Option<u16>,
    /// The templates that it defines, before its changes apply.
    #[serde(skip_serializing_if = "Templates::is_empty")]
    pub templates: Templates,
    /// Its changes, in the order in which they apply.
    pub changes: Vec<Change>,
}

impl Step {
    /// Returns whether any change is placed from where a bot stands.
    pub fn has_places_from_bot(&self) -> bool {
        let mut anchors = self.changes.iter().map(|change| change.anchor);
        anchors.any(|anchor| matches!(anchor, Some(Anchor::FromBot(_))))
    }

    /// Returns the form that is stored, on one line.
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a step holds only what JSON can spell")
    }
}

impl From<Vec<Change>> for Step {
    fn from(changes: Vec<Change>) -> Self {
        Self {
            changes,
            ..Self::default()
        }
    }
}

/// A change to one renderable. A new id creates one, and a field that is left out keeps its value.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// The renderable to change.
    pub id: Id,
    /// What its position counts from.
    pub anchor: Option<Anchor>,
    /// Its top left corner, in tiles.
    pub position: Option<[f32; 2]>,
    /// Its width and height, in tiles.
    pub size: Option<[f32; 2]>,
    /// The tile on which a `line` ends.
    pub to: Option<[f32; 2]>,
    /// Higher layers are drawn on top.
    pub layer: Option<i32>,
    /// Its part in the game.
    #[serde(rename = "type")]
    pub kind: Option<Kind>,
    /// The name of its template or its image.
    pub asset_path: Option<Arc<str>>,
    /// The colour of its shapes, or the tint of its image.
    pub color: Option<Color>,
    /// The words of its label.
    pub text: Option<Arc<str>>,
    /// How far it is turned clockwise, in degrees.
    pub rotation: Option<f32>,
    /// How long it stays after each change, in the game's own unit of time.
    pub lifetime: Option<f64>,
    /// The attributes that it sets. The others keep their values.
    pub state: Option<State>,
    /// Whether the change removes it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
}

impl Change {
    /// The id of the label that holds a bot's note.
    pub const NOTE_ID: &str = "note";

    /// Returns the change that writes a note under a bot's feet. An empty note takes it away.
    pub(crate) fn note(text: Arc<str>) -> Self {
        // A label's letters follow its height, and these clear the id under a player's feet.
        const HEIGHT_TILES: f32 = 0.26;
        const TILES_BELOW_PLAYER: f32 = 1.05;
        Self {
            id: Id::Name(Self::NOTE_ID.into()),
            anchor: Some(Anchor::FromBot(BotPlace::Itself)),
            position: Some([0.0, TILES_BELOW_PLAYER]),
            size: Some([1.0, HEIGHT_TILES]),
            asset_path: Some("label".into()),
            removed: text.is_empty(),
            text: Some(text),
            ..Self::default()
        }
    }
}

/// Names a renderable among those of one sender.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Id {
    /// An id that was written as a whole number.
    Number(i64),
    /// An id that was written as a string.
    Name(Arc<str>),
}

impl std::fmt::Display for Id {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "{number}"),
            Self::Name(name) => formatter.write_str(name),
        }
    }
}

impl Default for Id {
    fn default() -> Self {
        Self::Number(0)
    }
}

/// A renderable's part in the game. Within a layer, the kinds are drawn in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::EnumString,
    strum::FromRepr,
)]
#[serde(rename_all = "UPPERCASE")]
#[strum(ascii_case_insensitive)]
pub enum Kind {
    /// It is a part of the board.
    Map = 0,
    /// It is a piece on the board.
    #[default]
    Object = 1,
    /// It may lie beside the board, as a score does.
    Decoration = 2,
}
