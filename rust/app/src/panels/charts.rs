//! Figures over time.

use analysis::{GameStats, clock, resource_name, team_name};
use geometry::{TeamLook, resource_color};
use history::{Index, Marker, MarkerKind, TeamSample, TimeScale};
use words::tr;
use world::{Level, Resource, TeamId};

use super::links::team_cell;
use super::log::time_cell;
use super::{Cell, Row, RowStyle, Tone};
use crate::{ChartKind, Command, Selection, ShownGame};

/// How many equal steps the value axis has.
const AXIS_STEPS: f32 = 4.0;
/// How opaque a team's line is while another team is in focus.
const FADED_OPACITY: f32 = 0.2;
const LEVEL_WIDTH: f32 = 64.0;

/// One team's or one resource's line.
#[derive(Clone, Debug, PartialEq)]
pub struct ChartLine {
    /// What the legend calls the line.
    pub name: String,
    /// Its colour, and the shape beside its name.
    pub look: TeamLook,
    /// One value for each of the chart's ticks, holding until the next.
    pub values: Vec<f32>,
}

/// All that is needed to draw a chart.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    /// When each sample was taken.
    pub ticks: Vec<f64>,
    /// The lines to draw.
    pub lines: Vec<ChartLine>,
    /// The top of the value axis, which divides by four into round figures.
    pub top: f32,
    /// The tick at the right edge.
    pub end: f64,
    /// The tick that the board shows.
    pub playhead: f64,
    /// What turns those ticks into the times on the axis.
    pub time_scale: TimeScale,
}

/// Returns a chart of the whole game.
pub fn chart(game: &ShownGame, kind: ChartKind) -> Chart {
    let index = game.history().index();
    let lines = match kind {
        ChartKind::Levels => team_lines(game, &index, |team| team.top_level.into()),
        ChartKind::Players => team_lines(game, &index, |team| team.players as f32),
        ChartKind::Food => team_lines(game, &index, |team| team.food as f32),
        ChartKind::Ground => ground_lines(&index),
    };
    let top = if kind == ChartKind::Levels {
        Level::COUNT as f32
    } else {
        round_top(&lines)
    };
    Chart {
        ticks: index.series.iter().map(|sample| sample.tick).collect(),
        lines,
        top,
        end: game.playback.length(),
        playhead: game.playback.now().tick,
        time_scale: index.time_scale.clone(),
    }
}

/// Returns a line for each team whose value is ever above zero.
fn team_lines(game: &ShownGame, index: &Index, value_of: fn(TeamSample) -> f32) -> Vec<ChartLine> {
    let mut lines = Vec::new();
    for team in (0..=u8::MAX).take(index.teams.len()).map(TeamId) {
        let mut values = Vec::new();
        for sample in index.series.iter() {
            // A sample from before the team was named has no entry for it.
            let of_team = sample.teams.get(usize::from(team.0));
            values.push(of_team.copied().map_or(0.0, value_of));
        }
        if values.iter().any(|value| *value > 0.0) {
            lines.push(ChartLine {
                name: team_name(index, Some(team)),
                look: line_look(game, team),
                values,
            });
        }
    }
    lines
}

fn line_look(game: &ShownGame, team: TeamId) -> TeamLook {
    let look = game.look(Some(team));
    let opacity = if game.is_in_focus(Some(team)) {
        1.0
    } else {
        FADED_OPACITY
    };
    TeamLook {
        color: look.on_dark().with_w(opacity),
        ..look
    }
}

fn ground_lines(index: &Index) -> Vec<ChartLine> {
    let mut lines = Vec::new();
    for resource in Resource::ALL {
        let samples = index.series.iter();
        let amounts = samples.map(|sample| sample.ground[resource as usize] as f32);
        lines.push(ChartLine {
            name: resource_name(resource),
            look: TeamLook {
                color: resource_color(resource),
                shape: 0,
            },
            values: amounts.collect(),
        });
    }
    lines
}

/// Returns the lowest top for the axis at which every value fits and each step is a round figure.
fn round_top(lines: &[ChartLine]) -> f32 {
    let values = lines.iter().flat_map(|line| &line.values);
    let highest = values.copied().fold(1.0, f32::max);
    let step = highest / AXIS_STEPS;
    let power_of_ten = 10f32.powf(step.log10().floor()).max(1.0);
    (step / power_of_ten).ceil() * power_of_ten * AXIS_STEPS
}

/// Lists when each team first reached each level, with the times that `zappy_gui stats` gives.
pub fn milestones(game: &ShownGame) -> Vec<Row> {
    let index = game.history().index();
    let mut rows = vec![Row::heading(&tr!("milestones-title"))];
    for marker in index.markers.first_levels.iter() {
        rows.extend(milestone(game, &index, marker));
    }
    if rows.len() == 1 {
        let nobody = Cell::new(tr!("milestones-none")).toned(Tone::Muted);
        rows.push(Row::new([nobody]));
    }
    rows
}

/// Returns a marker's row, unless another team is in focus.
fn milestone(game: &ShownGame, index: &Index, marker: Marker) -> Option<Row> {
    let MarkerKind::FirstAtLevel { team, level, life } = marker.kind else {
        return None;
    };
    if !game.is_in_focus(Some(team)) {
        return None;
    }
    let mut time = time_cell(game.history(), marker.at);
    time.text = clock(GameStats::seconds_at(&index.time_scale, marker.at.tick));
    let level = Cell::figure(tr!("milestones-level", level = level.get()), LEVEL_WIDTH);
    let reveal = Command::Reveal {
        line: marker.at.line,
        selection: Some(Selection::Player(life)),
        inspect: false,
    };
    let style = if marker.at.line > game.playback.now().line {
        RowStyle::Future
    } else {
        RowStyle::Plain
    };
    let row = Row::new([time, team_cell(game, team), level]);
    Some(row.on_click(reveal).styled(style))
}
