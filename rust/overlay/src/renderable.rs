//! One thing that has been drawn.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Anchor, Change, Color, Id, Kind, STEP_TICKS, State, Template};

/// When a change happens, and what its lifetime counts.
#[derive(Clone, Copy)]
pub(crate) struct Clock {
    /// The tick.
    pub now: f64,
    pub ticks_per_lifetime: f64,
}

impl Clock {
    /// Returns the clock at a grid game's step. The first has the number 0.
    pub fn at_step(number: usize) -> Self {
        Self {
            now: number as f64 * STEP_TICKS,
            ticks_per_lifetime: STEP_TICKS,
        }
    }
}

/// One thing on the grid. Its `Serialize` is what `zappy_gui state` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Renderable {
    /// What seldom changes. It is kept apart so that keyframes can share it.
    #[serde(flatten)]
    pub look: Arc<Look>,
    /// Its top left corner, in tiles.
    #[serde(serialize_with = "without_needless_fractions")]
    pub position: [f32; 2],
    /// How far it is turned clockwise, in degrees.
    pub rotation: f32,
    /// Where its latest move began.
    #[serde(skip)]
    pub move_start: MoveStart,
    /// When its lifetime runs out. Without a lifetime this is infinite.
    #[serde(skip)]
    pub(crate) expires_at: f64,
}

/// Where and when a renderable began a move, which is drawn as a glide from there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoveStart {
    /// Its top left corner before the move.
    pub position: [f32; 2],
    /// Its rotation before the move.
    pub rotation: f32,
    /// The time of the change that moved it.
    pub time: f64,
}

/// All of a renderable but its place. The fields are those of a [`Change`].
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// Its name among the renderables of its sender.
    pub id: Id,
    /// The bot that drew it.
    pub sender: Option<Arc<str>>,
    /// The id of the player whom it follows. Its position then counts from that player's tile.
    pub player: Option<u32>,
    /// Its width and height, in tiles.
    #[serde(serialize_with = "without_needless_fractions")]
    pub size: [f32; 2],
    /// The tile on which a `line` ends.
    pub to: Option<[f32; 2]>,
    /// Higher layers are drawn on top.
    pub layer: i32,
    /// Its part in the game.
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The name of its template or its image.
    pub asset_path: Arc<str>,
    /// The colour of its shapes, or the tint of its image.
    pub color: Option<Color>,
    /// The words of its label.
    pub text: Option<Arc<str>>,
    /// How long it stays after each change.
    pub lifetime: Option<f64>,
    /// What its template calls it.
    pub display_name: Option<Arc<str>>,
    /// The attributes that its template and its changes have given it.
    pub state: Option<State>,
    /// Whether its template has it drawn for one step only.
    #[serde(skip)]
    pub(crate) is_shown_once: bool,
    /// Its place in the order of creation, which breaks ties within a layer.
    #[serde(skip)]
    pub(crate) order: u64,
}

/// Prints whole numbers as they were typed: `3`, and not `3.0`.
fn without_needless_fractions<S: Serializer>(
    pair: &[f32; 2],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if pair.iter().all(|value| value.fract() == 0.0) {
        pair.map(|value| value as i32).serialize(serializer)
    } else {
        pair.serialize(serializer)
    }
}

impl Renderable {
    pub(crate) const DEFAULT_TEMPLATE: &str = "dot";

    /// Returns whether its lifetime has not yet run out at `time`.
    pub fn is_shown_at(&self, time: f64) -> bool {
        time < self.expires_at
    }

    pub(crate) fn new(
        sender: Option<Arc<str>>,
        template: Option<&Template>,
        change: Change,
        order: u64,
        clock: Clock,
    ) -> Self {
        let look = Look {
            id: change.id.clone(),
            sender,
            player: None,
            size: [1.0; 2],
            to: None,
            layer: 0,
            kind: Kind::default(),
            asset_path: Self::DEFAULT_TEMPLATE.into(),
            color: None,
            text: None,
            lifetime: None,
            display_name: None,
            state: None,
            is_shown_once: false,
            order,
        };
        let mut renderable = Self {
            look: Arc::new(look),
            position: [0.0; 2],
            rotation: 0.0,
            move_start: MoveStart::default(),
            expires_at: f64::INFINITY,
        };
        if let Some(template) = template {
            renderable.change(template.start.clone(), clock);
            Arc::make_mut(&mut renderable.look).name_after(template);
        }
        renderable.change(change, clock);
        // It appears in its place, and does not glide there from the origin.
        renderable.move_start = MoveStart {
            position: renderable.position,
            rotation: renderable.rotation,
            time: clock.now,
        };
        renderable
    }

    /// Takes on another template, or an image. It keeps its state, and gains what that lacks.
    pub(crate) fn take_template(&mut self, template: Option<&Template>) {
        let plain = Template::default();
        let template = template.unwrap_or(&plain);
        let look = Arc::make_mut(&mut self.look);
        look.name_after(template);
        look.state = State::merged(template.start.state.clone(), look.state.take());
    }

    pub(crate) fn change(&mut self, change: Change, clock: Clock) {
        let position = change.position.unwrap_or(self.position);
        let rotation = change.rotation.unwrap_or(self.rotation);
        if position != self.position || rotation != self.rotation {
            self.move_start = MoveStart {
                position: self.position,
                rotation: self.rotation,
                time: clock.now,
            };
            self.position = position;
            self.rotation = rotation;
        }

        // Changing a look copies it, if a keyframe shares it.
        if touches_look(&change) {
            Arc::make_mut(&mut self.look).change(change);
        }
        self.expires_at = match self.look.lifetime {
            Some(lifetime) => clock.now + lifetime * clock.ticks_per_lifetime,
            None if self.look.is_shown_once => clock.now + STEP_TICKS,
            None => f64::INFINITY,
        };
    }
}

fn touches_look(change: &Change) -> bool {
    change.anchor.is_some()
        || change.size.is_some()
        || change.to.is_some()
        || change.layer.is_some()
        || change.kind.is_some()
        || change.asset_path.is_some()
        || change.color.is_some()
        || change.text.is_some()
        || change.lifetime.is_some()
        || change.state.is_some()
}

impl Look {
    fn name_after(&mut self, template: &Template) {
        self.display_name = template.display_name.clone();
        self.is_shown_once = template.display_once;
    }

    fn change(&mut self, change: Change) {
        match change.anchor {
            Some(Anchor::Player(id)) => self.player = Some(id),
            Some(Anchor::Board | Anchor::FromBot(_)) => self.player = None,
            None => {}
        }
        self.size = change.size.unwrap_or(self.size);
        self.to = change.to.or(self.to);
        self.layer = change.layer.unwrap_or(self.layer);
        self.kind = change.kind.unwrap_or(self.kind);
        self.color = change.color.or(self.color);
        self.lifetime = change.lifetime.or(self.lifetime);
        self.state = State::merged(self.state.take(), change.state);
        if let Some(text) = change.text {
            self.text = Some(text);
        }
        if let Some(asset_path) = change.asset_path {
            self.asset_path = asset_path;
        }
    }

    /// Returns the part of its memory that has no fixed size: its strings and its state.
    pub(crate) fn text_bytes(&self) -> usize {
        let id_bytes = match &self.id {
            Id::Number(_) => 0,
            Id::Name(name) => name.len(),
        };
        let label_bytes = self.text.as_deref().map_or(0, str::len);
        let state_bytes = self.state.as_ref().map_or(0, State::bytes);
        id_bytes + label_bytes + state_bytes + self.asset_path.len()
    }
}
