//! The scoreboard, and the totals on the ground.

use analysis::{Lead, Standing, resource_name, short, standings, team_name};
use geometry::TeamLook;
use words::tr;
use world::{Level, Resource, TeamId};

use super::lead::lead_text;
use super::links::name_within;
use super::recent::{recent_deaths, recent_milestones};
use super::{Caption, LeadText, Tone, wins};
use crate::{App, ShownGame};

/// The room for a team's name in its row, in ems.
const NAME_EMS: f32 = 8.8;

/// All that the scoreboard says.
#[derive(Clone, Debug, PartialEq)]
pub struct Scoreboard {
    /// Who leads, and by what.
    pub lead: LeadText,
    /// What wins the game, which stands over the teams' names.
    pub goal: String,
    /// The heading of [`TeamScore::figure`].
    pub figure_title: String,
    /// The heading of [`TeamScore::level`].
    pub level_title: String,

    /// The teams, the leader first.
    pub teams: Vec<TeamScore>,
}

/// One team's part of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct TeamScore {
    /// The team, which a click singles out.
    pub team: TeamId,
    /// Its name, shortened to its room. It is plain text and never markup.
    pub name: String,
    /// The same name in full.
    pub whole_name: String,
    /// Its colour and shape.
    pub look: TeamLook,
    /// How many players it has. In a series, this is how many games it has won.
    pub figure: Caption,
    /// Its highest level, whose tone shows when it is new.
    pub level: Caption,
    /// How many of its players are at each level.
    pub by_level: Vec<LevelCount>,
    /// How far it has come towards the win, from 0 to 1.
    pub progress: f32,
    /// Whether it is ahead of every other team.
    pub is_leading: bool,
    /// Whether the user has singled it out.
    pub is_focused: bool,
    /// Whether the user has singled out another team.
    pub is_dimmed: bool,
}

/// What one level's cell says. The empty cells name their levels, so the cells need no header.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelCount {
    /// No player is at this level, whose name is shown faintly.
    Empty(String),
    /// So many players are at this level.
    Players(String),
}

/// How much of one resource lies on the ground.
#[derive(Clone, Debug, PartialEq)]
pub struct GroundTotal {
    /// The resource, whose model stands before the figure.
    pub resource: Resource,
    /// The figure, in a few characters.
    pub text: String,
}

/// Returns the scoreboard at the playhead.
pub fn scoreboard(app: &App, game: &ShownGame) -> Scoreboard {
    let standings = standings(game.playback.world());
    let deaths = recent_deaths(game);
    let milestones = recent_milestones(game);

    let mut teams = Vec::new();
    for standing in &standings {
        let mut score = team_score(app, game, standing);
        let has_lost_player = deaths.iter().any(|death| death.team() == Some(score.team));
        if has_lost_player && !app.shows_wins() {
            score.figure.tone = Tone::Bad;
        }
        if milestones
            .iter()
            .any(|milestone| milestone.team == score.team)
        {
            score.level.tone = Tone::Good;
        }
        teams.push(score);
    }
    if let Lead::Ahead(_) = Lead::of(&standings) {
        teams[0].is_leading = true;
    }

    Scoreboard {
        lead: lead_text(game, &standings),
        goal: tr!("score-goal"),
        figure_title: if app.shows_wins() {
            tr!("column-wins")
        } else {
            tr!("column-players")
        },
        level_title: tr!("score-level"),
        teams,
    }
}

fn team_score(app: &App, game: &ShownGame, standing: &Standing) -> TeamScore {
    let team = Some(standing.team);
    // In a series, the games won matter more than the head count.
    let figure = match wins(app, &game.playback.world().team(standing.team).name) {
        Some(wins) => Caption {
            text: wins.to_string(),
            tone: Tone::Link,
        },
        None => Caption {
            text: short(standing.players as f32),
            tone: Tone::Muted,
        },
    };
    let level = match standing.top_level() {
        Some(level) => level.to_string(),
        None => "–".to_owned(),
    };
    TeamScore {
        team: standing.team,
        name: name_within(game, team, NAME_EMS),
        whole_name: team_name(&game.history().index(), team),
        look: game.look(team),
        figure,
        level: Caption {
            text: level,
            tone: Tone::Normal,
        },
        by_level: Level::all()
            .map(|level| level_count(standing, level))
            .collect(),
        progress: standing.progress(),
        is_leading: false,
        is_focused: game.focus == team,
        is_dimmed: !game.is_in_focus(team),
    }
}

fn level_count(standing: &Standing, level: Level) -> LevelCount {
    match standing.by_level[level.index()] {
        0 => LevelCount::Empty(tr!("score-empty-level", level = level.get())),
        players => LevelCount::Players(short(players as f32)),
    }
}

/// Returns the line that stands for the teams for which the scoreboard has no room.
pub fn more_teams(count: usize) -> String {
    tr!("score-more-teams", count = count)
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
    tr!("ground-total", resource = resource_name(resource))
}
