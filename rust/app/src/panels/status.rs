//! The single lines round the board.

use analysis::{list_stock, team_name};
use geometry::{Color, Heat};
use history::Mode;
use network::Status;
use protocol::printable;
use world::Severity;

use super::Tone;
use super::warnings::{unfinished_ending, warnings};
use crate::{App, ShownGame};

const NOTICE_CHARS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Connected,
    Lost,
    File,
}

/// Returns what is being watched, after anything that is amiss with its recording.
pub fn heading(app: &App) -> Option<(Light, String)> {
    let (light, mut text) = source_heading(app)?;
    // There is room for one tag. It goes in front, since a long name is cut at its end.
    if app.why_not_recorded.is_some() {
        text = format!("[not recording]  {text}");
    } else if let Some(game) = app.game()
        && let Some(ending) = unfinished_ending(app, game)
    {
        text = format!("[{}]  {text}", ending.label());
    }
    Some((light, text))
}

fn source_heading(app: &App) -> Option<(Light, String)> {
    if app.awaits_a_show() {
        return Some((
            Light::File,
            printable(app.server().unwrap_or_default().as_bytes(), 80),
        ));
    }
    let (watch, game) = app.watch.as_ref().zip(app.game())?;
    let name = printable(watch.name.as_bytes(), 80);
    if app.is_rendering() {
        let steps = || format!("Step {}", game.playback.steps());
        return Some((
            Light::File,
            if game.terrain.is_some() {
                game.clock()
            } else {
                steps()
            },
        ));
    }
    Some(
        match (
            app.connection(),
            watch.feed.progress(),
            watch.feed.game_count(),
        ) {
            (Some(status), ..) if app.is_presenting() => {
                let (number, is_over) = (
                    app.tally.values().sum::<u32>() + u32::from(game.tallied_at.is_none()),
                    game.playback.world().winner().is_some(),
                );
                let light = if is_over || *status == Status::Ready {
                    Light::Connected
                } else {
                    Light::Lost
                };
                (light, format!("Game {number}   {}", game.clock()))
            }
            (Some(Status::Ready), ..) if game.playback.playhead().mode == Mode::Live => {
                (Light::Connected, format!("Live: {name}"))
            }
            (Some(Status::Ready), ..) => (Light::Connected, format!("Behind live: {name}")),
            (Some(_), ..) => (Light::Lost, format!("Disconnected: {name}")),
            // A file's name or its number of games may tell how it ends.
            (None, ..) if app.is_presenting() => (Light::File, game.clock()),
            (None, Some(progress), _) => (
                Light::File,
                format!("Reading {:.0}%: {name}", progress * 100.0),
            ),
            (None, None, games @ 2..) => (
                Light::File,
                format!("Game {} of {games}: {name}", game.history().start.number),
            ),
            (None, None, _) => (Light::File, name),
        },
    )
}

#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    pub text: String,
    pub tone: Tone,
}

/// Returns what the user should know right now.
///
/// A passing notice has the banner to itself. Otherwise it holds every warning that is true.
pub fn banner(app: &App) -> Option<Banner> {
    if let Some(text) = notice(app) {
        return Some(Banner {
            text,
            tone: Tone::Normal,
        });
    }
    let mut tone = Tone::Warning;
    let mut paragraphs = warnings(app);
    if paragraphs.is_empty() {
        tone = Tone::Normal;
    }
    if app.offered.is_some() {
        paragraphs.push("A new game has begun.".to_owned());
    }
    if let Some(winner) = rendered_winner(app) {
        tone = Tone::Good;
        paragraphs = vec![format!("{winner} wins")];
    }
    if paragraphs.is_empty() {
        return None;
    }
    let text = paragraphs.join("\n\n");
    Some(Banner { text, tone })
}

/// Returns the message that shows for a few seconds, such as where a copy was saved.
pub(super) fn notice(app: &App) -> Option<String> {
    if app.is_rendering() {
        return None;
    }
    let (text, _) = app.notice.as_ref()?;
    Some(printable(text.as_bytes(), NOTICE_CHARS))
}

/// A rendered picture has no end screen, so its banner names the winner.
fn rendered_winner(app: &App) -> Option<String> {
    if !app.is_rendering() {
        return None;
    }
    let game = app.game()?;
    let winner = game.playback.world().winner()?;
    let name = team_name(&game.history().index(), Some(winner));
    Some(printable(name.as_bytes(), NOTICE_CHARS))
}

/// The announcement of presentation mode.
pub fn milestone(app: &App) -> Option<(Color, String)> {
    let is_between_games = app.is_presenting()
        && app.shows_end_screen()
        && app.connection().is_some()
        && app.trouble().is_some();
    if app.awaits_a_show() || is_between_games {
        return Some((
            Color::ONE,
            if is_between_games {
                "Next game soon"
            } else {
                "The game begins soon"
            }
            .to_owned(),
        ));
    }
    let ((team, level, _), game) = app
        .milestone
        .filter(|_| app.is_presenting() && !app.shows_end_screen())
        .zip(app.game())?;
    Some((
        game.look(Some(team)).on_dark(),
        format!(
            "Level {level} for {}",
            team_name(&game.history().index(), Some(team))
        ),
    ))
}

/// How many games a team has won on this server, once any game has been.
pub fn tally(app: &App, team: &str) -> Option<u32> {
    app.shows_tally()
        .then(|| app.tally.get(team).copied().unwrap_or(0))
}

/// The tile under the pointer, or else the heat map's legend.
pub fn hover(game: &ShownGame) -> Option<String> {
    let world = game.playback.world();
    let Some(tile) = game.hovered else {
        let what = match game.heat? {
            Heat::Resource(resource) => resource.to_string(),
            Heat::Visits => "visits".to_owned(),
            Heat::Deaths => "deaths".to_owned(),
        };
        return Some(format!(
            "Heat map of {what}: dark is none, brightest is {}",
            game.tint.hottest
        ));
    };
    let stock = world
        .tile(tile)
        .map_or_else(|| "not told yet".to_owned(), list_stock);
    let counted = |count: usize, noun: &str| {
        (count > 0).then(|| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }))
    };
    let visits = world
        .tiles()
        .filter(|_| game.heat == Some(Heat::Visits))
        .and_then(|tiles| counted(tiles.visits(tile) as usize, "visit"));
    let eggs = counted(
        world.eggs().filter(|egg| egg.position == tile).count(),
        "egg",
    );
    let parts: Vec<_> = [
        counted(world.players_on(tile).count(), "player"),
        eggs,
        visits,
        (!stock.is_empty()).then_some(stock),
    ]
    .into_iter()
    .flatten()
    .collect();
    Some(format!(
        "{tile}  {}",
        if parts.is_empty() {
            "empty".to_owned()
        } else {
            parts.join(", ")
        }
    ))
}

/// How many kinds of fault the server has shown, and how bad the worst is.
pub fn findings_badge(game: &ShownGame) -> Option<(usize, Tone)> {
    let index = game.history().index();
    match [Severity::Error, Severity::Warning].map(|severity| index.findings.count(severity)) {
        [0, 0] => None,
        [errors, warnings] => Some((
            errors + warnings,
            if errors > 0 { Tone::Bad } else { Tone::Warning },
        )),
    }
}

/// The time unit, and a line on what changing it does or why it cannot be.
pub fn time_unit(app: &App) -> (String, &'static str) {
    let time_unit = app
        .server_time_unit()
        .or_else(|| app.playback()?.world().time_unit());
    let hint = match app.connection() {
        _ if app.can_set_time_unit() => {
            "Changes the game for every bot. To only watch it slower, use the timeline."
        }
        Some(Status::Ready) => "Off: the viewer was started with --passive.",
        Some(_) => "Off while disconnected.",
        None => "Off in a replay. Use the timeline's speed.",
    };
    (
        time_unit.map_or_else(|| "unknown".to_owned(), |it| format!("{it} ticks a second")),
        hint,
    )
}
