//! Puts into words, for the board, what the selected bot last saw and heard.

use analysis::{Heard, LastLook, SeenChange, resource_name};
use geometry::{Canvas, HeardMark, SeenMark};
use words::tr;
use world::rules::FOOD_TICKS;
use world::{Resource, WorldState};

use super::age_of;
use crate::ShownGame;

/// What a bot heard longer ago than this is no longer drawn.
const HEARD_TICKS: f64 = FOOD_TICKS as f64;

/// No level sees more tiles than this. A faulty server may list any number.
const MOST_SEEN_TILES: usize = 81;

/// Draws the marks of the bot that the Bots tab describes, if there is one.
pub(crate) fn draw_marks(canvas: &mut Canvas<'_>, game: &ShownGame) {
    let Some(moment) = &game.bot.moment else {
        return;
    };
    if let Some(look) = &moment.look
        && let Some(viewpoint) = look.viewpoint
    {
        let count = look.tiles.len().min(MOST_SEEN_TILES);
        let world = game.playback.world();
        let marks = (0..count).filter_map(|index| seen_mark(look, index, world));
        let caption = tr!("bot-look-on-board", age = age_of(game, look.tick));
        let beyond_last_row = viewpoint.tile_at(count.isqrt() as i32, 0);
        geometry::draw_look(
            canvas,
            &marks.collect::<Vec<_>>(),
            &caption,
            beyond_last_row,
        );
    }
    if let Some(heard) = &moment.heard
        && game.playback.now().tick - heard.tick <= HEARD_TICKS
        && let Some(mark) = heard_mark(heard)
    {
        geometry::draw_heard(canvas, &mark);
    }
}

fn seen_mark(look: &LastLook, index: usize, world: &WorldState) -> Option<SeenMark> {
    let changes = look.changes(index, world);
    let seen = &look.tiles[index];
    let mut counts = vec![(None, look.others_seen(index))];
    counts.extend(
        seen.stock
            .iter()
            .map(|(resource, count)| (Some(resource), count)),
    );
    counts.retain(|(thing, _)| changes.iter().all(|change| change.resource != *thing));

    let mut contents = Vec::new();
    for (thing, count) in counts {
        contents.extend(counted(name_of(thing), count));
    }
    contents.extend(counted(tr!("bot-eggs"), seen.eggs));
    Some(SeenMark {
        tile: look.tile(index)?,
        index,
        changes: changes.iter().map(change_in_words).collect(),
        contents,
    })
}

fn counted(name: String, count: u32) -> Option<String> {
    match count {
        0 => None,
        1 => Some(name),
        _ => Some(format!("{name} ×{count}")),
    }
}

fn change_in_words(change: &SeenChange) -> String {
    tr!(
        "bot-seen-change",
        thing = name_of(change.resource),
        seen = change.seen,
        now = change.now
    )
}

fn name_of(resource: Option<Resource>) -> String {
    resource.map_or_else(|| tr!("bot-players"), resource_name)
}

fn heard_mark(heard: &Heard) -> Option<HeardMark> {
    let listener = heard.viewpoint?;
    let sender_tile = heard.sender.map(|sender| sender.tile);
    let sender_id = heard.sender.map(|sender| sender.actor.id.to_string());
    Some(HeardMark {
        tile: listener.position,
        way: listener.way_of_direction(heard.direction),
        label: format!("K = {}", heard.direction),
        way_to_sender: sender_tile.map(|tile| listener.size.way(listener.position, tile)),
        sender_tile,
        sender_label: sender_id.unwrap_or_default(),
    })
}
