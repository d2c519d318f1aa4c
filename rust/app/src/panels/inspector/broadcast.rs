//! The selected broadcast, and where each player heard it from.

use history::{Entry, History};
use world::North;
use world::rules::heard_from;

use crate::ShownGame;
use crate::panels::links::{moment_fact, player_link, tile_fact, time_of};
use crate::panels::rows::or_unknown;
use crate::panels::{Cell, Row, RowStyle, Tone};

const DIRECTIONS: [&str; 9] = [
    "its own tile",
    "ahead",
    "ahead, left",
    "the left",
    "behind, left",
    "behind",
    "behind, right",
    "the right",
    "ahead, right",
];
const MOST_BROADCAST_CHARS: usize = 4000;

pub(super) fn describe(game: &ShownGame, entry: &Entry, rows: &mut Vec<Row>) {
    let (history, world) = (game.history(), game.playback.world());
    rows.push(Row::new([Cell::new("Broadcast")]).styled(RowStyle::Title));
    rows.extend(entry.life().map(|life| player_link(game, life)));
    rows.push(moment_fact(
        game,
        "Sent at",
        time_of(history, entry.moment()),
        entry.moment(),
    ));
    rows.extend(entry.position().map(|tile| tile_fact("From", tile)));
    rows.extend(Row::paragraph(
        &protocol::printable(
            History::text_of(entry, &mut history.world.lines()),
            MOST_BROADCAST_CHARS,
        ),
        Tone::Normal,
    ));
    let Some((source, size)) = entry
        .position()
        .zip(world.size())
        .filter(|_| entry.line == game.playback.now().line)
    else {
        return rows.extend(Row::paragraph(
            "Go to when it was sent to see where each player heard it from.",
            Tone::Muted,
        ));
    };
    rows.push(Row::heading("Who heard it, and from which side"));
    let (compass, mut listeners) = (game.compass(), world.players().collect::<Vec<_>>());
    listeners.sort_by_key(|player| player.life);
    for player in listeners
        .into_iter()
        .filter(|player| entry.life() != Some(player.life))
    {
        let heard = |(at, facing)| {
            heard_from(
                size,
                compass.north().unwrap_or(North::MinusY),
                at,
                compass.heading(facing),
                source,
            )
        };
        let direction = player
            .position
            .zip(player.facing)
            .map(heard)
            .map(|it| format!("{it}  {}", DIRECTIONS[usize::from(it)]));
        let mut row = player_link(game, player.life);
        row.cells.push(or_unknown(direction).wide(124.0));
        rows.push(row);
    }
}
