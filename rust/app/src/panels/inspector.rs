//! The selected player, tile or broadcast.

use insight::{Death, clock, list_stock, team_name, ticks_to_live};
use replay::{Entry, History};
use world::rules::{heard_from, ritual_needs};
use world::{DeathCause, Life, Moment, North, Player, Position, Resource, Stock};

use super::log::event_row;
use super::rows::or_unknown;
use super::{Cell, Icon, Listing, Row, RowStyle, Tone, lists, rituals};
use crate::{Command, Game, Selection};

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

/// The selection, or the list of players when there is none.
pub fn inspector(game: &Game) -> Listing<'_> {
    let mut rows = vec![Row::link("‹ All players", Command::Select(None))];
    match game.selection {
        None => return lists::players(game),
        Some(Selection::Player(life)) => player(game, life, &mut rows),
        Some(Selection::Tile(position)) => tile(game, position, &mut rows),
        Some(Selection::Ritual(_)) => rituals::story(game, &mut rows),
        Some(Selection::Broadcast(entry)) => broadcast(game, &entry, &mut rows),
    }
    if !matches!(game.selection, Some(Selection::Player(_) | Selection::Tile(_))) {
        return rows.into();
    }
    // Its own history follows, the latest first.
    let (history, events) =
        (game.history(), game.own_log.rows_until(game.history(), game.viewing.now().line));
    rows.extend((events > 0).then(|| Row::heading("History")));
    let (len, mut lines) = (rows.len() + events, history.world.lines());
    let row = move |index: usize| {
        let event =
            || game.own_log.entry(history, len - 1 - index).map(|entry| event_row(game, &entry, &mut lines));
        rows.get(index).cloned().or_else(event).unwrap_or_default()
    };
    Listing { len, current: None, row: Box::new(row) }
}

pub(super) fn time_of(history: &History, moment: Moment) -> String {
    clock(history.index().tempo.seconds_at(moment.tick))
}

/// Seeks, and keeps the selection.
pub(super) fn go_to(game: &Game, moment: Moment) -> Command {
    Command::Reveal { line: moment.line, selection: game.selection, inspect: false }
}

pub(super) fn team_cell(game: &Game, team: world::TeamId) -> Cell {
    Cell::new(team_name(&game.history().index(), Some(team))).with(Icon::Team(game.look(Some(team))))
}

/// A player by its id and team, as a link to it.
pub(super) fn player_link(game: &Game, life: Life) -> Row {
    let Some(record) = game.history().index().life(life).cloned() else { return Row::default() };
    let name = format!("{}  {}", record.id, team_name(&game.history().index(), record.team));
    Row::new([Cell::new(name).with(Icon::Team(game.look(record.team)))])
        .on_click(Command::Select(Some(Selection::Player(life))))
}

pub(super) fn tile_fact(name: &str, tile: Position) -> Row {
    Row::fact(name, Cell::new(tile).toned(Tone::Link)).on_click(Command::Select(Some(Selection::Tile(tile))))
}

pub(super) fn moment_fact(game: &Game, name: &str, text: String, moment: Moment) -> Row {
    Row::fact(name, Cell::new(text).toned(Tone::Link)).on_click(go_to(game, moment))
}

fn player(game: &Game, life: Life, rows: &mut Vec<Row>) {
    let Some(record) = game.history().index().life(life).cloned() else { return };
    rows.push(Row { command: None, ..player_link(game, life).styled(RowStyle::Title) });
    let death = game.past_death();
    let Some(player) = game.player(life).or(death.map(|death| &death.player)) else {
        return rows.push(moment_fact(
            game,
            "Joins at",
            time_of(game.history(), record.joined),
            record.joined,
        ));
    };
    match death {
        Some(death) => why_it_died(game, death, rows),
        None => living(game, player, rows),
    }
    rows.push(Row::fact("Level", or_unknown(player.level)));
    rows.push(
        player
            .position
            .map_or_else(|| Row::fact("Tile", or_unknown(player.position)), |tile| tile_fact("Tile", tile)),
    );
    let facing = player.facing.map(|facing| {
        ["north", "east", "south", "west"][usize::from(game.compass().orientation(facing)) - 1]
    });
    rows.push(Row::fact("Facing", or_unknown(facing)));
    rows.push(match record.parent.map(|parent| player_link(game, parent)) {
        Some(mut parent) => Row {
            command: parent.command,
            ..Row::fact("Parent", parent.cells.pop().unwrap_or_default().toned(Tone::Link))
        },
        None => Row::fact("Parent", Cell::new("none known").toned(Tone::Muted)),
    });
    rows.push(Row::heading("Inventory"));
    stock_rows(player.inventory, rows);
    if death.is_none() {
        next_level(game, player, rows);
    }
}

fn living(game: &Game, player: &Player, rows: &mut Vec<Row>) {
    rows.push(
        Row::link(if game.following { "Stop following" } else { "Follow with the camera" }, Command::Follow)
            .styled(RowStyle::Current),
    );
    if let Some(ritual) = player.ritual {
        rows.push(
            Row::fact("Doing", Cell::new("a ritual").toned(Tone::Link))
                .on_click(Command::Select(Some(Selection::Ritual(ritual)))),
        );
    }
    let left = ticks_to_live(player, game.viewing.now().tick);
    let cell =
        or_unknown(left.map(|ticks| format!("{:.1} s ({ticks:.0} ticks)", ticks / game.viewing.rate())));
    let is_low = player.inventory.is_some_and(|inventory| inventory[Resource::Food] <= 1);
    rows.push(Row::fact("Food lasts", if is_low { cell.toned(Tone::Bad) } else { cell }));
}

fn why_it_died(game: &Game, death: &Death, rows: &mut Vec<Row>) {
    let (at, food) =
        (time_of(game.history(), death.at), death.player.inventory.map_or(0, |it| it[Resource::Food]));
    let verdict = match death.cause {
        DeathCause::Starved => format!("Starved at {at}"),
        DeathCause::Disconnected => format!("Disconnected at {at}, with {food} food left"),
        DeathCause::Unknown => format!("Died at {at}; the cause is unknown"),
    };
    rows.push(Row::new([Cell::new(verdict).toned(Tone::Bad)]).on_click(go_to(game, death.at)));
    rows.push(match death.player.last_meal {
        Some(meal) => moment_fact(
            game,
            "Last ate",
            format!("{}, {:.0} ticks earlier", time_of(game.history(), meal), death.at.tick - meal.tick),
            meal,
        ),
        None => Row::fact("Last ate", Cell::new("not seen eating")),
    });
    rows.push(match death.nearest_food {
        Some((tile, steps)) => {
            let distance = if steps == 0 {
                "on its own tile".to_owned()
            } else {
                format!("{steps} {} away, at {tile}", if steps == 1 { "step" } else { "steps" })
            };
            Row {
                command: tile_fact("", tile).command,
                ..Row::fact("Nearest food", Cell::new(distance).toned(Tone::Link))
            }
        }
        None => Row::fact("Nearest food", or_unknown(None::<u32>)),
    });
}

fn next_level(game: &Game, player: &Player, rows: &mut Vec<Row>) {
    let Some((level, needs)) = player.level.and_then(|level| Some((level, ritual_needs(level)?))) else {
        return;
    };
    rows.push(Row::heading(&format!("For level {}", level.get() + 1)));
    let world = game.viewing.world();
    let peers =
        player.position.map(|tile| world.players_on(tile).filter(|other| other.level == Some(level)).count());
    let tone = |enough: bool| if enough { Tone::Good } else { Tone::Warning };
    let here = peers.map(|peers| {
        Cell::new(format!("{peers} of {} on its tile", needs.players))
            .toned(tone(peers >= needs.players as usize))
    });
    rows.push(Row::fact("Players", here.unwrap_or(or_unknown(peers))));
    let on_tile = player.position.and_then(|tile| world.tile(tile)).copied().unwrap_or_default();
    match player.inventory.map(|held| needs.stones.beyond(&held).beyond(&on_tile)) {
        Some(lacking) if lacking == Stock::default() => {
            rows.push(Row::fact("Stones", Cell::new("all held or on its tile").toned(Tone::Good)))
        }
        Some(lacking) => {
            rows.extend(Row::paragraph(&format!("Lacks {}", list_stock(&lacking)), Tone::Warning))
        }
        None => rows.push(Row::fact("Stones", or_unknown(None::<u32>))),
    }
}

/// Two resources a row.
fn stock_rows(stock: Option<Stock>, rows: &mut Vec<Row>) {
    let Some(stock) = stock else { return rows.push(Row::new([or_unknown(None::<u32>)])) };
    let cells = |resource: Option<&Resource>| match resource {
        Some(&resource) => {
            let tone = if stock[resource] == 0 { Tone::Muted } else { Tone::Normal };
            [
                Cell::new(resource).with(Icon::Resource(resource)).toned(tone),
                Cell::figure(stock[resource], 38.0).toned(tone),
            ]
        }
        None => [Cell::default(), Cell::figure("", 38.0)],
    };
    rows.extend(Resource::ALL.chunks(2).map(|pair| {
        Row::new([&cells(pair.first())[..], &[Cell::default().wide(8.0)], &cells(pair.get(1))].concat())
    }));
}

fn tile(game: &Game, position: Position, rows: &mut Vec<Row>) {
    let world = game.viewing.world();
    rows.push(Row::new([Cell::new(format!("Tile {position}"))]).styled(RowStyle::Title));
    stock_rows(world.tile(position).copied(), rows);
    rows.push(Row::fact("Visits", Cell::new(world.tiles().map_or(0, |tiles| tiles.visits(position)))));
    for ritual in world.rituals().filter(|ritual| ritual.position == position) {
        rows.push(Row::link(
            &format!("A ritual for level {} is under way", ritual.level.get() + 1),
            Command::Select(Some(Selection::Ritual(ritual.id))),
        ));
    }
    let mut players: Vec<_> = world.players_on(position).collect();
    players.sort_by_key(|player| player.life);
    rows.extend((!players.is_empty()).then(|| Row::heading("Players")));
    for player in players {
        let mut row = player_link(game, player.life);
        row.cells.push(
            Cell::figure(player.level.map_or_else(String::new, |level| format!("level {level}")), 60.0)
                .toned(Tone::Muted),
        );
        rows.push(row);
    }
    let mut eggs: Vec<_> = world.eggs().filter(|egg| egg.position == position).collect();
    eggs.sort_by_key(|egg| egg.id);
    rows.extend((!eggs.is_empty()).then(|| Row::heading("Eggs")));
    for egg in eggs {
        let origin =
            egg.parent.map_or_else(|| "from the start".to_owned(), |parent| format!("laid by {parent}"));
        let row =
            Row::new(
                [Cell::new(format!("Egg {}, {origin}", egg.id.0)).with(Icon::Team(game.look(egg.team)))],
            );
        rows.push(Row {
            command: egg.parent_life.map(|life| Command::Select(Some(Selection::Player(life)))),
            ..row
        });
    }
}

fn broadcast(game: &Game, entry: &Entry, rows: &mut Vec<Row>) {
    let (history, world) = (game.history(), game.viewing.world());
    rows.push(Row::new([Cell::new("Broadcast")]).styled(RowStyle::Title));
    rows.extend(entry.player().map(|(life, _)| player_link(game, life)));
    rows.push(moment_fact(game, "Sent at", time_of(history, entry.moment()), entry.moment()));
    rows.extend(entry.position().map(|tile| tile_fact("From", tile)));
    rows.extend(Row::paragraph(
        &protocol::printable(History::text_of(entry, &mut history.world.lines()), MOST_BROADCAST_CHARS),
        Tone::Normal,
    ));
    let Some((source, size)) =
        entry.position().zip(world.size()).filter(|_| entry.line == game.viewing.now().line)
    else {
        return rows.extend(Row::paragraph(
            "Go to when it was sent to see where each player heard it from.",
            Tone::Muted,
        ));
    };
    rows.push(Row::heading("Heard from"));
    let (compass, mut listeners) = (game.compass(), world.players().collect::<Vec<_>>());
    listeners.sort_by_key(|player| player.life);
    for player in listeners.into_iter().filter(|player| entry.player() != Some((player.life, player.id))) {
        let heard = |(at, facing)| {
            heard_from(size, compass.north().unwrap_or(North::MinusY), at, compass.heading(facing), source)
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
