//! The scoreboard, the totals on the ground, and the end screen's title.

use analysis::{Standing, clock, short, standings, team_name};
use geometry::{Color, TeamLook};
use world::{Level, Resource, TeamId};

use super::{Caption, Tone, wins};
use crate::{App, ShownGame};

/// All that the scoreboard says.
#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    /// What wins the game, which stands over the teams' names.
    pub goal: &'static str,
    /// The heading of [`TeamScore::figure`].
    pub figure_title: &'static str,
    /// The heading of [`TeamScore::level`].
    pub level_title: &'static str,
    /// The headings of [`TeamScore::by_level`].
    pub level_names: Vec<Caption>,
    /// The teams, the leader first.
    pub teams: Vec<TeamScore>,
}

/// One team's part of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamScore {
    /// The team, which a click singles out.
    pub team: TeamId,
    /// Its name, which is plain text and never markup.
    pub name: String,
    /// Its colour and shape.
    pub look: TeamLook,
    /// How many players it has. In a series, this is how many games it has won.
    pub figure: Caption,
    /// Its highest level.
    pub level: String,
    /// How many of its players are at each level. The text is empty for none.
    pub by_level: Vec<String>,
    /// How far it has come towards the win, from 0 to 1.
    pub progress: f32,
    /// Whether it is ahead of every other team.
    pub is_leading: bool,
    /// Whether the user has singled it out.
    pub is_focused: bool,
    /// Whether the user has singled out another team.
    pub is_dimmed: bool,
}

/// How much of one resource lies on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundTotal {
    /// The resource, whose model stands before the figure.
    pub resource: Resource,
    /// The figure, in a few characters.
    pub text: String,
}

/// The title of the end screen.
#[derive(Clone, Debug, PartialEq)]
pub struct WinnerTitle {
    /// The winning team's name, which is plain text and never markup.
    pub name: String,
    /// The colour of that name, and of the crown above it.
    pub color: Color,
    /// How long the team took.
    pub subtitle: String,
}

/// Returns the scoreboard at the playhead.
pub fn scoreboard(app: &App, game: &ShownGame) -> Scoreboard {
    let standings = standings(game.playback.world());
    let mut teams = Vec::new();
    for standing in &standings {
        teams.push(team_score(app, game, standing));
    }
    if let [first, second, ..] = &standings[..] {
        teams[0].is_leading = first.best != second.best;
    }
    Scoreboard {
        goal: "Six at level 8 wins",
        figure_title: if app.shows_wins() {
            "Series"
        } else {
            "Players"
        },
        level_title: "Level",
        level_names: Level::all().map(level_name).collect(),
        teams,
    }
}

fn level_name(level: Level) -> Caption {
    let tone = if level == Level::LAST {
        Tone::Link
    } else {
        Tone::Muted
    };
    Caption {
        text: format!("L{level}"),
        tone,
    }
}

fn team_score(app: &App, game: &ShownGame, standing: &Standing) -> TeamScore {
    let team = Some(standing.team);
    // In a series, the games won matter more than the head count.
    let figure = match wins(app, &game.playback.world().team(standing.team).name) {
        Some(wins) => Caption {
            text: format!("{wins} won"),
            tone: Tone::Link,
        },
        None => Caption {
            text: standing.players.to_string(),
            tone: Tone::Muted,
        },
    };
    let level = match Level::new(standing.best[0].into()) {
        Some(level) => level.to_string(),
        None => "–".to_owned(),
    };
    let count_text = |count: &u32| match count {
        0 => String::new(),
        _ => short(*count as f32),
    };
    TeamScore {
        team: standing.team,
        name: team_name(&game.history().index(), team),
        look: game.look(team),
        figure,
        level,
        by_level: standing.by_level.iter().map(count_text).collect(),
        progress: standing.progress(),
        is_leading: false,
        is_focused: game.focus == team,
        is_dimmed: !game.is_in_focus(team),
    }
}

/// Returns how much of each resource lies on the ground, in protocol order.
pub fn ground_totals(game: &ShownGame) -> Vec<GroundTotal> {
    let totals = match game.playback.world().tiles() {
        Some(tiles) => tiles.totals(),
        None => [0; Resource::ALL.len()],
    };
    let mut cells = Vec::new();
    for (resource, total) in Resource::ALL.into_iter().zip(totals) {
        let text = short(total as f32);
        cells.push(GroundTotal { resource, text });
    }
    cells
}

/// Returns the tooltip of a resource's total.
pub fn ground_total_tooltip(resource: Resource) -> String {
    format!("All the {resource} on the ground")
}

/// Names the team that has won at the playhead.
pub fn winner_title(game: &ShownGame) -> WinnerTitle {
    let team = game.playback.world().winner();
    let index = game.history().index();
    let last_tick = index.end().map_or(0.0, |end| end.tick);
    WinnerTitle {
        name: team_name(&index, team),
        color: game.look(team).on_dark(),
        subtitle: format!(
            "won after {}",
            clock(index.time_scale.seconds_at(last_tick))
        ),
    }
}
