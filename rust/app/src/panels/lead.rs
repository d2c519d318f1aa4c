//! Says who leads, and by what.

use analysis::{Lead, Margin, Standing, standings};
use geometry::Color;
use words::tr;

use super::links::{NAME_IN_LIST_EMS, name_within};
use crate::ShownGame;

/// The room for the leader's name in the scoreboard's headline, in ems.
const HEADLINE_NAME_EMS: f32 = 7.5;

/// The two lines at the top of the scoreboard. Both are plain text, and never markup.
#[derive(Clone, Debug, PartialEq)]
pub struct LeadText {
    /// Who leads, such as "red leads".
    pub headline: String,
    /// By what, such as "by 12 levels".
    pub detail: String,
    /// The leader's colour, or else white.
    pub color: Color,
}

/// Describes the top of the standings.
pub(super) fn lead_text(game: &ShownGame, standings: &[Standing]) -> LeadText {
    let lead = Lead::of(standings);
    let in_white = |headline, detail| LeadText {
        headline,
        detail,
        color: Color::ONE,
    };
    let Some(first) = standings.first() else {
        return in_white(tr!("lead-nobody"), String::new());
    };
    let team = name_within(game, Some(first.team), HEADLINE_NAME_EMS);
    let in_color = |headline, detail| LeadText {
        headline,
        detail,
        color: game.look(Some(first.team)).on_dark(),
    };

    if game.playback.world().winner().is_some() {
        return in_color(tr!("lead-won", team = team), best_players(first));
    }
    match lead {
        Lead::Nobody => in_white(tr!("lead-nobody"), String::new()),
        Lead::Alone => in_color(tr!("lead-alone", team = team), best_players(first)),
        Lead::Ahead(margin) => in_color(tr!("lead-ahead", team = team), margin_text(margin)),
        Lead::Tie(teams) => {
            let detail = tr!("lead-each", best = best_players(first));
            in_white(tr!("lead-tie", teams = teams), detail)
        }
    }
}

/// Says in a sentence who led when a game stopped. With no living player, nobody did.
pub(super) fn last_lead(game: &ShownGame) -> Option<String> {
    let standings = standings(game.playback.world());
    let name_at = |place: usize| name_within(game, Some(standings[place].team), NAME_IN_LIST_EMS);
    match Lead::of(&standings) {
        Lead::Nobody | Lead::Alone => None,
        Lead::Ahead(margin) => Some(tr!(
            "led-ahead",
            team = name_at(0),
            margin = margin_text(margin)
        )),
        Lead::Tie(2) => Some(tr!(
            "led-tie-of-two",
            first = name_at(0),
            second = name_at(1)
        )),
        Lead::Tie(teams) => Some(tr!("led-tie", teams = teams)),
    }
}

fn margin_text(margin: Margin) -> String {
    match margin {
        Margin::Levels(levels) => tr!("margin-levels", levels = levels),
        Margin::BestPlayers => tr!("margin-best-players"),
        Margin::MorePlayers => tr!("margin-more-players"),
    }
}

/// Gives such as "4 at level 5". Only the six players who count for the win are counted.
fn best_players(standing: &Standing) -> String {
    let Some(level) = standing.top_level() else {
        return String::new();
    };
    let count = standing
        .best
        .iter()
        .filter(|other| **other == level.get())
        .count();
    tr!("lead-best-players", count = count, level = level.get())
}
