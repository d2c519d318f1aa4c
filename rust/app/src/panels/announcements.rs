//! The large cards over the board: what is about to happen, and what has just happened.

use analysis::{ritual_players, winning_ritual};
use geometry::Color;
use history::Entry;
use words::{decimal, tr};
use world::rules::RITUAL_TICKS;
use world::{Level, Ritual, TeamId};

use super::links::name_within;
use super::recent::{recent_deaths, recent_milestones};
use crate::director::best_ritual;
use crate::{App, ShownGame};

/// The room for a team's name on a card, in ems.
const NAME_EMS: f32 = 9.5;

/// One card over the board. Its texts are plain, and never markup.
#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// The headline.
    pub text: String,
    /// A smaller line under it.
    pub detail: Option<String>,
    /// The colour of the team that it is about, or else white.
    pub color: Color,
    /// How far a ritual has come, from 0 to 1, which a bar shows.
    pub progress: Option<f32>,
    /// Whether it is in the largest type. One card at most is.
    pub is_large: bool,
}

impl Announcement {
    fn large(text: String) -> Self {
        Self {
            text,
            detail: None,
            color: Color::ONE,
            progress: None,
            is_large: true,
        }
    }

    fn about(game: &ShownGame, team: Option<TeamId>, text: String) -> Self {
        Self {
            color: game.look(team).on_dark(),
            is_large: false,
            ..Self::large(text)
        }
    }
}

/// Returns the cards to show now, the most important first.
pub fn announcements(app: &App) -> Vec<Announcement> {
    if let Some(text) = what_is_awaited(app) {
        return vec![Announcement::large(text)];
    }
    let Some(game) = app.game() else {
        return Vec::new();
    };
    if app.shows_end_screen() {
        return beside_end_screen(app, game);
    }
    if let Some(winner) = game.playback.world().winner() {
        return Vec::from_iter(win(game, winner));
    }

    // Each card hides some of the board, so lesser news gives way to greater.
    let mut cards = Vec::from_iter(deciding_ritual(game));
    if cards.is_empty() {
        cards = new_level_and_ritual(game);
    }
    let mut deaths = recent_deaths(game);
    if !cards.is_empty() {
        deaths.retain(|death| death.level() > Some(Level::FIRST));
    }
    cards.extend(worst_loss(game, &deaths));

    // Someone at a desk needs the board more than large type.
    if app.is_presenting()
        && let Some(first) = cards.first_mut()
    {
        first.is_large = true;
    }
    cards
}

fn what_is_awaited(app: &App) -> Option<String> {
    let source = app.source.as_ref()?;
    if app.awaits_players() && app.trouble().is_none() {
        return Some(tr!("waiting-for-players"));
    }
    if !app.shows_waiting_screen() {
        return None;
    }
    if source.is_programs() {
        return Some(tr!("waiting-for-program", address = source.name.as_str()));
    }
    if source.is_play() {
        return Some(tr!("waiting-for-bots"));
    }
    Some(tr!("waiting-for-game"))
}

fn beside_end_screen(app: &App, game: &ShownGame) -> Vec<Announcement> {
    let mut cards = Vec::new();
    if game.is_replaying_win() {
        let winner = game.playback.world().winner();
        cards.push(Announcement::about(game, winner, tr!("announce-replay")));
    }
    let has_server_gone = app.connection().is_some() && app.trouble().is_some();
    if app.is_presenting() && has_server_gone {
        cards.push(Announcement {
            is_large: cards.is_empty(),
            ..Announcement::large(tr!("waiting-for-next-game"))
        });
    }
    cards
}

/// Names the winner until the end screen takes over. A plain render has no end screen.
fn win(game: &ShownGame, winner: TeamId) -> Option<Announcement> {
    if game.is_end_screen_dismissed {
        return None;
    }
    let text = tr!(
        "announce-win",
        team = name_within(game, Some(winner), NAME_EMS)
    );
    Some(Announcement {
        is_large: true,
        ..Announcement::about(game, Some(winner), text)
    })
}

/// Counts down to the end of the ritual that would win the game.
fn deciding_ritual(game: &ShownGame) -> Option<Announcement> {
    let winning = winning_ritual(game.playback.world())?;
    let team = name_within(game, Some(winning.team), NAME_EMS);
    let text = match seconds_left(game, winning.ritual) {
        Some(seconds) => tr!("announce-win-in", team = team, seconds = seconds),
        None => tr!("announce-win-due", team = team),
    };
    Some(Announcement {
        is_large: true,
        ..ritual_card(game, winning.ritual, Some(winning.team), text)
    })
}

/// A team often goes straight on from a new level to its next ritual. The two then share a card.
fn new_level_and_ritual(game: &ShownGame) -> Vec<Announcement> {
    let mut cards = Vec::from_iter(milestone(game));
    let Some(mut ritual) = top_ritual(game) else {
        return cards;
    };
    if let Some(milestone) = cards.pop_if(|milestone| milestone.color == ritual.color) {
        ritual.text = milestone.text;
    }
    cards.push(ritual);
    cards
}

/// Counts down to the end of the ritual that the director would film.
fn top_ritual(game: &ShownGame) -> Option<Announcement> {
    let world = game.playback.world();
    let ritual = best_ritual(world)?;
    let team_id = ritual_players(world, ritual).next()?.team;
    let team = name_within(game, team_id, NAME_EMS);
    let level = ritual.level.get() + 1;
    let text = tr!("announce-ritual", team = team, level = level);
    let mut card = ritual_card(game, ritual, team_id, text);
    if let Some(seconds) = seconds_left(game, ritual) {
        card.detail = Some(tr!(
            "announce-ritual-ends-in",
            level = level,
            players = ritual_players(world, ritual).count(),
            tile = ritual.position.to_string(),
            seconds = seconds,
        ));
    }
    Some(card)
}

fn ritual_card(
    game: &ShownGame,
    ritual: &Ritual,
    team: Option<TeamId>,
    text: String,
) -> Announcement {
    let detail = tr!(
        "announce-ritual-detail",
        level = ritual.level.get() + 1,
        players = ritual_players(game.playback.world(), ritual).count(),
        tile = ritual.position.to_string(),
    );
    let share_left = ticks_left(game, ritual) / f64::from(RITUAL_TICKS);
    Announcement {
        detail: Some(detail),
        progress: Some((1.0 - share_left).clamp(0.0, 1.0) as f32),
        ..Announcement::about(game, team, text)
    }
}

fn ticks_left(game: &ShownGame, ritual: &Ritual) -> f64 {
    ritual.due_tick() - game.playback.now().tick
}

/// Writes the time to a ritual's end, rounded up to a tenth of a second, unless it is overdue.
fn seconds_left(game: &ShownGame, ritual: &Ritual) -> Option<String> {
    let seconds = ticks_left(game, ritual) / game.playback.rate();
    if seconds <= 0.0 {
        return None;
    }
    Some(decimal((seconds * 10.0).ceil() / 10.0, 1))
}

/// Names the highest of the levels that teams have just reached.
fn milestone(game: &ShownGame) -> Option<Announcement> {
    let oldest_first = recent_milestones(game).into_iter().rev();
    let milestone = oldest_first.max_by_key(|milestone| milestone.level)?;
    let team = Some(milestone.team);
    let text = tr!(
        "announce-level",
        team = name_within(game, team, NAME_EMS),
        level = milestone.level.get(),
    );
    Some(Announcement::about(game, team, text))
}

/// Tells of the team that has just lost the highest player.
fn worst_loss(game: &ShownGame, deaths: &[Entry]) -> Option<Announcement> {
    let worst = deaths.iter().rev().max_by_key(|death| death.level())?;
    let is_teammate = |death: &&Entry| death.team() == worst.team();
    let text = tr!(
        "announce-deaths",
        team = name_within(game, worst.team(), NAME_EMS),
        count = deaths.iter().filter(is_teammate).count(),
        level = worst.level().unwrap_or(Level::FIRST).get(),
    );
    Some(Announcement::about(game, worst.team(), text))
}
