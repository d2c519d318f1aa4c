//! What `Look` shows, compared with what the observer is told of the same tiles.

use protocol::bot::{Reply, SeenTile};
use protocol::{Heading, Level, Position, Stock};
use world::told::{LookFault, Viewpoint, compare_look, true_view};

use crate::Check;
use crate::stage::{Bot, Side, Stage, spelling};
use crate::step::{Step, Stop};

/// Ann looks in all four directions, and then at Bob, who stands ahead of her and then beside her.
pub fn looking_round(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let lookout = telling_tile(stage, ann)?;
    stage.walk(&[ann], lookout)?;

    stage.check(Check::LookOrder, |stage| {
        let mut heading = stage.aside(|stage| stage.viewpoint(ann))?.heading;
        for _ in Heading::ALL {
            stage.face(ann, heading)?;
            expect_resources_in_view(stage, ann)?;
            heading = heading.right();
        }
        Ok(())
    })?;
    stage.check(Check::LookPlayers, |stage| {
        // The players of earlier scenes would still be standing about.
        stage.skip_if_failed(Check::Disconnection)?;
        let bob = stage.bot(Side::Second)?;
        let ahead = stage
            .size()?
            .offset(lookout, stage.viewpoint(ann)?.heading.step());
        for tile in [ahead, lookout] {
            stage.walk(&[bob], tile)?;
            stage.note(bob, &format!("stands on {tile}"));
            let look = look_and_compare(stage, ann)?;
            if matches!(look.fault, Some(LookFault::Players(_))) {
                return Err(look.failure());
            }
        }
        Ok(())
    })
}

/// Returns the nearest tile away from the edges from which no row looks the same in another order.
fn telling_tile(stage: &mut Stage<'_>, bot: Bot) -> Step<Position> {
    let ground = stage.survey()?;
    let size = stage.size()?;
    let start = stage.viewpoint(bot)?;
    let farthest = i32::from(size.width().min(size.height()));
    for position in size.nearest_first(start.position, farthest) {
        let is_inland = (1..size.width() - 1).contains(&position.x)
            && (1..size.height() - 1).contains(&position.y);
        let is_telling = Heading::ALL.into_iter().all(|heading| {
            let view = Viewpoint {
                position,
                heading,
                ..start
            }
            .tiles_in_view(Level::FIRST);
            let row: Vec<Stock> = view[1..]
                .iter()
                .map(|tile| ground[size.index(*tile)])
                .collect();
            row[0] != row[1] && row[1] != row[2] && row[0] != row[2]
        });
        if is_inland && is_telling {
            return Ok(position);
        }
    }
    stage.inland_tile(bot, 1)
}

/// An answer to `Look`, beside the truth.
struct ComparedLook {
    tiles: Vec<Position>,
    seen: Vec<SeenTile>,
    truth: Vec<SeenTile>,
    fault: Option<LookFault>,
}

impl ComparedLook {
    fn failure(mut self) -> Stop {
        let got = match self.fault {
            Some(LookFault::Resources(index) | LookFault::Players(index)) => {
                format!(
                    "something else in entry {index}, which is the tile {}",
                    self.tiles[index]
                )
            }
            _ => format!("{} tiles, and not {}", self.seen.len(), self.truth.len()),
        };
        // Eggs need not be shown, so they are not asked for.
        for tile in &mut self.truth {
            tile.eggs = 0;
        }
        Stop::wrong(spelling(&Reply::Look(self.truth)), got)
    }
}

/// Has a bot look, and expects the right resources on each tile.
pub fn expect_resources_in_view(stage: &mut Stage<'_>, bot: Bot) -> Step {
    let look = look_and_compare(stage, bot)?;
    match look.fault {
        Some(LookFault::Size | LookFault::Resources(_)) => Err(look.failure()),
        Some(LookFault::Players(_)) | None => Ok(()),
    }
}

fn look_and_compare(stage: &mut Stage<'_>, bot: Bot) -> Step<ComparedLook> {
    let tiles = stage.viewpoint(bot)?.tiles_in_view(stage.client(bot).level);
    let before = ask_for_view(stage, &tiles)?;
    stage.begin_exchange();
    stage.note_place(bot)?;
    let seen = stage.look(bot)?;
    let truth = ask_for_view(stage, &tiles)?;
    let fault = compare_look(&seen, &before, Some(&truth)).err();
    Ok(ComparedLook {
        tiles,
        seen,
        truth,
        fault,
    })
}

/// Asks for each of these tiles, and returns what is on them.
pub fn ask_for_view(stage: &mut Stage<'_>, tiles: &[Position]) -> Step<Vec<SeenTile>> {
    for &tile in tiles {
        stage.tile(tile)?;
    }
    let reason = "the server's answers do not tell the tiles in view";
    true_view(&stage.world, tiles).ok_or_else(|| Stop::NotApplicable(reason.to_owned()))
}
