//! Turns drawings that are placed from where a bot stands into drawings on the board.
//!
//! This is done before they are recorded, so they stay in a copy that has no transcripts.

use overlay::{Anchor, BotPlace, Change, Step};
use transcript::{Standpoint, Tracker};
use world::told::Viewpoint;
use world::{Player, WorldState};

/// A step waits this long for its bot to be matched with a player.
const PATIENCE_MILLIS: u64 = 10_000;
/// No more steps than this wait at once.
const MOST_WAITING: usize = 10_000;

/// Follows the bots of one game, in order to place their drawings.
#[derive(Debug, Default)]
pub(super) struct BotDrawings {
    pub bots: Tracker,
    waiting: Vec<WaitingStep>,
}

#[derive(Debug)]
struct WaitingStep {
    step: Step,
    millis: u64,
    now: Standpoint,
    at_look: Standpoint,
}

/// Where a bot stood, now that its player is known.
struct Placed<'a> {
    player: &'a Player,
    now: Viewpoint,
    at_look: Viewpoint,
}

impl BotDrawings {
    /// Takes a step that has just come. One that names no bot's port is dropped.
    pub fn add(&mut self, mut step: Step, millis: u64) {
        if let Some(port) = step.bot_port.take()
            && let Some(now) = self.bots.standpoint(port)
            && let Some(at_look) = self.bots.standpoint_at_look(port)
            && self.waiting.len() < MOST_WAITING
        {
            self.waiting.push(WaitingStep {
                step,
                millis,
                now,
                at_look,
            });
        }
    }

    /// Returns the steps that can be placed by now, in the order in which they came.
    pub fn take_placed(&mut self, world: &WorldState, millis: u64) -> Vec<Step> {
        let mut steps = Vec::new();
        for mut waiting in std::mem::take(&mut self.waiting) {
            if let Some(placed) = self.place(&waiting, world) {
                for change in &mut waiting.step.changes {
                    placed.put_on_board(change);
                }
                steps.push(waiting.step);
            } else if millis < waiting.millis + PATIENCE_MILLIS {
                self.waiting.push(waiting);
            }
        }
        steps
    }

    fn place<'a>(&self, waiting: &WaitingStep, world: &'a WorldState) -> Option<Placed<'a>> {
        let life = self.bots.life_at(waiting.now)?;
        Some(Placed {
            player: world.players().find(|player| player.life == life)?,
            now: self.bots.place(waiting.now, world)?,
            at_look: self.bots.place(waiting.at_look, world)?,
        })
    }
}

impl Placed<'_> {
    fn put_on_board(&self, change: &mut Change) {
        let Some(Anchor::FromBot(place)) = change.anchor else {
            return;
        };
        let tile = match place {
            BotPlace::Itself => {
                change.anchor = Some(Anchor::Player(self.player.id.0));
                change.position.get_or_insert([0.0; 2]);
                return;
            }
            BotPlace::Look(index) => self.at_look.tile_in_view(index),
            BotPlace::Offset { ahead, right } => self.now.tile_at(ahead, right),
        };

        change.anchor = Some(Anchor::Board);
        let start = self.now.position;
        if change.asset_path.as_deref() == Some("line") {
            // It leads from the bot to the tile, over the edge if that is the shorter way.
            let way = self.now.size.way(start, tile);
            let [x, y] = [start.x, start.y].map(f32::from);
            change.position = Some([x, y]);
            change.to = Some([x + way.x as f32, y + way.y as f32]);
        } else {
            let [x, y] = change.position.unwrap_or_default();
            change.position = Some([f32::from(tile.x) + x, f32::from(tile.y) + y]);
        }
    }
}
