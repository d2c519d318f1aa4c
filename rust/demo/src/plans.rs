//! Draws where some of the bots are going, as a real bot would on the overlay port.

use std::collections::HashMap;

use protocol::{MapSize, PlayerId, Position};
use serde_json::{Value, json};
use server::Server;

/// The team whose bots draw.
const DRAWING_TEAM: usize = 0;

/// How many of its bots draw, so that a large game stays legible.
const DRAWING_BOTS: usize = 6;

const COLOR: &str = "#ffb347";

/// A little over two actions, so that a drawing stays while its bot turns, and goes when it arrives.
const LIFETIME_TICKS: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Walk {
    from: Position,
    to: Position,
}

/// Remembers what each bot has drawn, so that it draws again only when its plan changes.
#[derive(Debug, Default)]
pub(crate) struct PlanDrawer {
    drawn: HashMap<PlayerId, Walk>,
}

impl PlanDrawer {
    /// Gives `on_plan` the team's name and a line of JSON, for each plan that has changed.
    pub fn draw(&mut self, server: &Server, on_plan: &mut impl FnMut(&str, &str)) {
        let Some(bots) = server.built_in_bots() else {
            return;
        };
        let game = server.game();
        let team = game.players().filter(|player| player.team == DRAWING_TEAM);
        for player in team.take(DRAWING_BOTS) {
            let Some(target) = bots.target_of(player.id) else {
                continue;
            };
            let walk = Walk {
                from: player.position,
                to: target,
            };
            if walk.from == walk.to || self.drawn.get(&player.id) == Some(&walk) {
                continue;
            }
            self.drawn.insert(player.id, walk);
            let line = changes(player.id, walk, game.size()).to_string();
            on_plan(&game.teams()[DRAWING_TEAM], &line);
        }
    }
}

/// Returns a dot on the target, and a line to it.
fn changes(id: PlayerId, walk: Walk, size: MapSize) -> Value {
    let Walk { from, to } = walk;
    let dot = json!({
        "id": format!("goal {}", id.0),
        "assetPath": "dot",
        "position": [to.x, to.y],
        "color": COLOR,
        "lifetime": LIFETIME_TICKS,
    });
    // Where the short way is round the map's edge, a straight line would cross the whole board.
    let straight_steps = u32::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y));
    if size.distance(from, to) < straight_steps {
        return json!([dot]);
    }
    let line = json!({
        "id": format!("way {}", id.0),
        "assetPath": "line",
        "position": [from.x, from.y],
        "to": [to.x, to.y],
        "color": COLOR,
        "lifetime": LIFETIME_TICKS,
    });
    json!([dot, line])
}
