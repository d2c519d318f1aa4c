//! Figures over time.

use analysis::team_name;
use geometry::{TeamLook, resource_color};
use history::{MarkerKind, Sample, TeamSample, TimeScale};
use world::{Level, Resource, TeamId};

use super::links::team_cell;
use super::log::time_cell;
use super::{Cell, Row, RowStyle, Tone};
use crate::{ChartKind, Command, Selection, ShownGame};

#[derive(Clone, Debug, PartialEq)]
pub struct ChartLine {
    pub name: String,
    pub look: TeamLook,
    /// One for each of the chart's ticks, holding until the next.
    pub values: Vec<f32>,
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub ticks: Vec<f64>,
    pub lines: Vec<ChartLine>,
    /// The top of the value axis, which divides by four into round figures.
    pub top: f32,
    pub end: f64,
    pub playhead: f64,
    pub time_scale: TimeScale,
}

pub fn chart(game: &ShownGame, kind: ChartKind) -> Chart {
    let index = game.history().index();
    let line = |name, look, value: &dyn Fn(&Sample) -> f32| ChartLine {
        name,
        look,
        values: index.series.iter().map(value).collect(),
    };
    let of_team = |team: TeamId| {
        let (look, alpha) = (
            game.look(Some(team)),
            if game.is_in_focus(Some(team)) {
                1.0
            } else {
                0.2
            },
        );
        line(
            team_name(&index, Some(team)),
            TeamLook {
                color: look.on_dark().with_w(alpha),
                ..look
            },
            &|sample| {
                let TeamSample {
                    players,
                    top_level,
                    food,
                } = sample
                    .teams
                    .get(usize::from(team.0))
                    .copied()
                    .unwrap_or_default();
                match kind {
                    ChartKind::Levels => top_level.into(),
                    ChartKind::Players => players as f32,
                    ChartKind::Food | ChartKind::Ground => food as f32,
                }
            },
        )
    };
    let lines: Vec<_> = match kind {
        ChartKind::Ground => Resource::ALL
            .map(|it| {
                line(
                    it.to_string(),
                    TeamLook {
                        color: resource_color(it),
                        shape: 0,
                    },
                    &|sample| sample.ground[it as usize] as f32,
                )
            })
            .into(),
        _ => (0..=u8::MAX)
            .take(index.teams.len())
            .map(TeamId)
            .map(of_team)
            .filter(|line| line.values.iter().any(|it| *it > 0.0))
            .collect(),
    };
    let highest = lines
        .iter()
        .flat_map(|line| &line.values)
        .copied()
        .fold(1.0, f32::max);
    Chart {
        ticks: index.series.iter().map(|sample| sample.tick).collect(),
        top: if kind == ChartKind::Levels {
            Level::COUNT as f32
        } else {
            round_up(highest / 4.0) * 4.0
        },
        end: game.playback.length(),
        playhead: game.playback.now().tick,
        time_scale: index.time_scale.clone(),
        lines,
    }
}

fn round_up(value: f32) -> f32 {
    let unit = 10f32.powf(value.log10().floor()).max(1.0);
    (value / unit).ceil() * unit
}

/// When each team first reached each level.
pub fn milestones(game: &ShownGame) -> Vec<Row> {
    let markers = game.history().index().markers.first_levels.clone();
    let mut rows = vec![Row::heading("First at each level")];
    for marker in markers.iter() {
        let MarkerKind::FirstAtLevel { team, level, life } = marker.kind else {
            continue;
        };
        let name = team_cell(game, team);
        let row = Row::new([
            time_cell(game.history(), marker.at),
            name,
            Cell::figure(format!("level {level}"), 56.0),
        ]);
        let row = row.on_click(Command::Reveal {
            line: marker.at.line,
            selection: Some(Selection::Player(life)),
            inspect: false,
        });
        let style = if marker.at.line > game.playback.now().line {
            RowStyle::Future
        } else {
            RowStyle::Plain
        };
        rows.extend(game.is_in_focus(Some(team)).then(|| row.styled(style)));
    }
    if rows.len() == 1 {
        rows.push(Row::new([
            Cell::new("Nobody has risen yet.").toned(Tone::Muted)
        ]));
    }
    rows
}
