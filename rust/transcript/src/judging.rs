//! Holds what bots were told against what the observer was told, to find the server's faults.
//!
//! One odd reply proves nothing: a line may be very late, or an operator may have changed the game.
//! So each check counts its [`Trials`], and reports only a fault that keeps coming back.

mod durations;
mod evidence;
mod trials;

use foldhash::HashMap;
use protocol::bot::SeenTile;
use protocol::{Level, Position, Stock};
use world::told::Viewpoint;
use world::{Code, Findings};

use crate::observation::{Observation, Observed};
pub(crate) use durations::{Durations, Timing};
pub(crate) use evidence::Evidence;
use trials::{Quote, Threshold, Trials};

/// A fault in a check that allows for all that may truly have happened.
const RECURRING: Threshold = Threshold {
    faults: 3,
    share: 0.05,
};
/// A fault in a check that a server's odd order of lines can set off now and then.
const FREQUENT: Threshold = Threshold {
    faults: 10,
    share: 0.25,
};
/// A fault that another one, which has been found, can imitate now and then.
const BESIDE_ANOTHER: Threshold = Threshold {
    faults: 10,
    share: 0.15,
};
/// If players are this often elsewhere than their bots' moves say, the observer's lines are too
/// late or too few to judge anything by.
const UNFAITHFUL: Threshold = Threshold {
    faults: 5,
    share: 0.1,
};

/// The checks of one game, but for those of time.
#[derive(Debug, Default)]
pub(crate) struct Judge {
    places: Trials,
    look_sizes: Trials,
    look_orders: Trials,
    look_contents: Trials,
    /// Whether what a `Look` showed was still there when its tile was next told.
    sightings: Trials,
    inventories: Trials,
    directions: Trials,
    /// What has been seen on each tile since it was last told or taken from.
    seen: HashMap<Position, Sighting>,
}

#[derive(Debug)]
struct Sighting {
    stock: Stock,
    quote: Quote,
}

impl Judge {
    /// Notes whether a player stood where its bot's moves say.
    pub fn note_place(&mut self, is_confirmed: bool) {
        self.places.add(is_confirmed, Quote::default);
    }

    /// Judges one reply. The first of the `viewpoints` is where the bot's own moves put it.
    pub fn judge(
        &mut self,
        observation: &Observation,
        evidence: &Evidence<'_>,
        viewpoints: &[Viewpoint],
    ) {
        let quote = |line: &[u8], truth: String| Quote::new(observation.at.line, line, &truth);
        let place = viewpoints[0].position;
        match &observation.what {
            Observed::Saw { tiles, level, line } => {
                let level = evidence.level_of_look(tiles, *level);
                let quote = || quote(line, format!("at level {level} on {place}"));
                self.judge_look(tiles, level, evidence, viewpoints, quote);
            }
            Observed::Holds { stock, line } => {
                if let Some(is_right) = evidence.holds(stock) {
                    let quote = || quote(line, evidence.inventory_in_words());
                    self.inventories.add(is_right, quote);
                }
            }
            Observed::Heard {
                direction,
                text,
                line,
            } => {
                if let Some(is_right) = evidence.hears(*direction, *text, viewpoints) {
                    let quote = || quote(line, evidence.direction_in_words(*text, viewpoints[0]));
                    self.directions.add(is_right, quote);
                }
            }
            _ => {}
        }
    }

    /// Hears that the server has told a tile.
    pub fn tile_told(&mut self, tile: Position, stock: &Stock) {
        if let Some(sighting) = self.seen.remove(&tile) {
            self.sightings
                .add(stock.covers(&sighting.stock), || sighting.quote);
        }
    }

    /// Hears that something has been taken from a tile.
    pub fn tile_lessened(&mut self, tile: Position) {
        self.seen.remove(&tile);
    }

    /// Adds what has been found so far.
    pub fn report(&self, findings: &mut Findings) {
        self.look_sizes.report(Code::LookSize, RECURRING, findings);
        if self.places.is_past(UNFAITHFUL) {
            // Late lines make answers look wrong, but they do not make one in four look mirrored.
            self.look_orders.report(Code::LookOrder, FREQUENT, findings);
            return;
        }
        self.inventories
            .report(Code::WrongInventory, FREQUENT, findings);
        self.directions
            .report(Code::SoundDirection, RECURRING, findings);
        self.report_looks(findings);
    }

    /// Either fault of a `Look` now and then passes for the other. So the rarer of the two is
    /// reported only past a higher threshold.
    fn report_looks(&self, findings: &mut Findings) {
        let orders = &self.look_orders;
        let contents = &self.look_contents;
        if orders.is_past(RECURRING) && orders.faults > contents.faults {
            orders.report(Code::LookOrder, RECURRING, findings);
            contents.report(Code::LookContents, BESIDE_ANOTHER, findings);
        } else if contents.is_past(RECURRING) {
            contents.report(Code::LookContents, RECURRING, findings);
            orders.report(Code::LookOrder, BESIDE_ANOTHER, findings);
        } else {
            self.sightings
                .report(Code::LookContents, FREQUENT, findings);
        }
    }

    fn judge_look(
        &mut self,
        seen: &[SeenTile],
        level: Level,
        evidence: &Evidence<'_>,
        viewpoints: &[Viewpoint],
        quote: impl Fn() -> Quote,
    ) {
        let tiles = viewpoints[0].tiles_in_view(level);
        self.look_sizes.add(seen.len() == tiles.len(), &quote);
        if seen.len() != tiles.len() {
            return;
        }
        let fits_from =
            |viewpoint: &Viewpoint| evidence.sees(seen, &viewpoint.tiles_in_view(level));
        let is_right = viewpoints.iter().any(fits_from);
        let is_misordered = !is_right && evidence.sees_in_another_order(seen, &tiles);
        self.look_orders.add(!is_misordered, &quote);
        self.look_contents.add(is_right || is_misordered, &quote);

        // One tile of each answer is enough, and the farthest is the least likely to be taken from.
        if is_right
            && viewpoints.len() == 1
            && let (Some(tile), Some(last_seen)) = (tiles.last(), seen.last())
            && evidence.is_tile_quiet(*tile)
        {
            self.seen.entry(*tile).or_insert_with(|| Sighting {
                stock: last_seen.stock,
                quote: quote(),
            });
        }
    }
}
