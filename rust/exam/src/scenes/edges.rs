//! What happens across the edges of the map.

use protocol::bot::Command;
use protocol::{Heading, Position, Resource};

use super::ejecting::expect_push;
use super::looking::expect_resources_in_view;
use super::sound::expect_direction;
use crate::Check;
use crate::stage::{Bot, Side, Stage};
use crate::step::{Step, ensure};

/// A corner of the map.
struct Corner {
    tile: Position,
    /// The way off the map along x, and then along y.
    outward: [Heading; 2],
}

fn nearest_corner(stage: &Stage<'_>, bot: Bot) -> Step<Corner> {
    let size = stage.size()?;
    let position = stage.position(bot)?;
    let mut corner = Corner {
        tile: Position::new(0, 0),
        outward: [Heading::MinusX, Heading::MinusY],
    };
    if position.x >= size.width() / 2 {
        corner.tile.x = size.width() - 1;
        corner.outward[0] = Heading::PlusX;
    }
    if position.y >= size.height() / 2 {
        corner.tile.y = size.height() - 1;
        corner.outward[1] = Heading::PlusY;
    }
    Ok(corner)
}

/// From a corner, a bot walks a square that crosses all four edges.
pub fn walking_off(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let corner = nearest_corner(stage, ann)?;
    stage.walk(&[ann], corner.tile)?;

    stage.check(Check::Wrap, |stage| {
        let [along_x, along_y] = corner.outward;
        for heading in [along_x, along_y, along_x.opposite(), along_y.opposite()] {
            stage.face(ann, heading)?;
            stage.note_place(ann)?;
            let opposite_edge = stage.size()?.offset(stage.position(ann)?, heading.step());
            let after = stage.move_bot(ann, &Command::Forward)?;
            ensure(
                after.position == opposite_edge,
                opposite_edge,
                after.position,
            )?;
        }
        Ok(())
    })
}

/// Ann stands in a corner. Bob calls from across the edges, drops food there, and is pushed across.
pub fn across(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let ann = stage.bot(Side::First)?;
    let bob = stage.bot(Side::Second)?;
    let size = stage.size()?;
    let corner = nearest_corner(stage, ann)?;
    let [along_x, along_y] = corner.outward;
    let far_corner = size.offset(corner.tile, along_x.step() + along_y.step());
    stage.walk(&[ann, bob], corner.tile)?;

    stage.check_or_start_over(Check::EjectEdge, |stage| {
        stage.face(ann, along_x)?;
        expect_push(stage, ann, bob)
    })?;
    stage.check(Check::SoundEdge, |stage| {
        for tile in [size.offset(corner.tile, along_x.step()), far_corner] {
            stage.walk(&[bob], tile)?;
            expect_direction(stage, bob, ann)?;
        }
        Ok(())
    })?;
    stage.check(Check::LookEdge, |stage| {
        // This makes sure that there is something to see over there.
        stage.walk(&[bob], far_corner)?;
        stage.prepare(|stage| stage.perform(bob, &Command::Set(Resource::Food)))?;
        for heading in corner.outward {
            stage.face(ann, heading)?;
            expect_resources_in_view(stage, ann)?;
        }
        Ok(())
    })
}
