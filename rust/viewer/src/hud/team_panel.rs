use analysis::{Standing, short, standings, team_name};
use app::panels::{self, Tone};
use app::{App, Changes, Command, ShownGame};
use godot::classes::{Control, IControl, InputEvent};
use godot::global::MouseButton;
use godot::prelude::*;
use world::{Level, TeamId};

use crate::commands;
use crate::convert::color;
use crate::frame::Frame;
use crate::widgets::{Easel, Ink, Pen, Writing, press_of};

const PADDING: f32 = 12.0;
const HEADER: f32 = 32.0;
/// The row that names the levels' columns.
const LEVELS_HEADER: f32 = 16.0;
const LEVEL_WIDTH: f32 = 40.0;
const FULL_ROW: f32 = 60.0;
const COMPACT_ROW: f32 = 28.0;

/// The scoreboard, the leader first: each team's players, how many are at each level, and its progress to six
/// at level 8. A click on a team dims the others. It draws a card only as tall as it needs.
#[derive(GodotClass)]
#[class(init, base = Control)]
pub struct TeamPanel {
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "Card")]
    card: OnReady<Gd<Control>>,
    pub easel: Easel,
    /// Each row's team and its bottom.
    rows: Vec<(TeamId, f32)>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for TeamPanel {
    fn draw(&mut self) {
        self.easel.draw(&self.base().clone(), &self.ink);
    }

    fn has_point(&self, point: Vector2) -> bool {
        self.card.get_rect().contains_point(point)
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        let row = press_of(&event, MouseButton::LEFT)
            .filter(|at| at.y > HEADER)
            .and_then(|at| self.rows.iter().find(|(_, bottom)| at.y < *bottom));
        row.into_iter()
            .for_each(|(team, _)| commands::send(Command::FocusTeam(*team)));
    }
}

#[godot_api]
impl TeamPanel {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            app.game()
                .into_iter()
                .for_each(|game| self.paint(app, game))
        });
    }
}

impl TeamPanel {
    fn paint(&mut self, app: &App, game: &ShownGame) {
        let (mut pen, size, ink, standings) = (
            Pen::default(),
            self.base().get_size(),
            &*self.ink,
            standings(game.playback.world()),
        );
        let (width, room, muted) = (
            size.x - 2.0 * PADDING,
            size.y - HEADER - 4.0,
            ink.tone(Tone::Muted),
        );
        let is_full = standings.len() as f32 * FULL_ROW + LEVELS_HEADER <= room;
        let first = if is_full {
            HEADER + LEVELS_HEADER
        } else {
            HEADER
        };
        let (height, fitting) = if is_full {
            (FULL_ROW, standings.len())
        } else {
            (COMPACT_ROW, (room / COMPACT_ROW) as usize)
        };
        let shown = if standings.len() > fitting {
            fitting.saturating_sub(1)
        } else {
            standings.len()
        };

        pen.write(
            PADDING,
            18.0,
            width,
            Writing::new("Six at level 8 wins", ink.small, muted),
        );
        pen.write(
            PADDING,
            18.0,
            width - LEVEL_WIDTH,
            Writing::new(
                if app.shows_tally() {
                    "Series"
                } else {
                    "Players"
                },
                ink.small,
                muted,
            )
            .right(),
        );
        pen.write(
            PADDING,
            18.0,
            width,
            Writing::new("Level", ink.small, muted).right(),
        );
        for level in Level::all().filter(|_| is_full) {
            let (x, cell) = column(PADDING, width, level.index());
            let tone = ink.tone(if level == Level::LAST {
                Tone::Link
            } else {
                Tone::Muted
            });
            pen.write(
                x,
                HEADER + 5.0,
                cell,
                Writing::new(format!("L{level}"), ink.small, tone).centered(),
            );
        }
        self.rows.clear();
        for (place, standing) in standings.iter().take(shown).enumerate() {
            let top = first + place as f32 * height;
            if place == 0
                && standings
                    .get(1)
                    .is_some_and(|second| second.best != standing.best)
            {
                pen.pill(
                    4.0,
                    top,
                    size.x - 8.0,
                    height - 2.0,
                    color(game.look(Some(standing.team)).color).with_alpha(0.16),
                );
            }
            if game.focus == Some(standing.team) {
                pen.pill(4.0, top, size.x - 8.0, height - 2.0, ink.highlight);
            }
            paint_team(
                &mut pen,
                ink,
                app,
                game,
                standing,
                Rect2::new(Vector2::new(PADDING, top), Vector2::new(width, height)),
            );
            self.rows.push((standing.team, top + height));
        }
        let mut bottom = first + shown as f32 * height;
        if shown < standings.len() {
            pen.write(
                PADDING,
                bottom + 12.0,
                width,
                Writing::new(
                    format!("and {} more", standings.len() - shown),
                    ink.small,
                    muted,
                ),
            );
            bottom += 24.0;
        }
        self.card.set_size(Vector2::new(size.x, bottom + 4.0));
        self.easel.show(self.base().clone(), pen);
    }
}

fn paint_team(
    pen: &mut Pen,
    ink: &Ink,
    app: &App,
    game: &ShownGame,
    standing: &Standing,
    Rect2 { position: at, size }: Rect2,
) {
    let (look, name) = (
        game.look(Some(standing.team)),
        team_name(&game.history().index(), Some(standing.team)),
    );
    let alpha = if game.is_in_focus(Some(standing.team)) {
        1.0
    } else {
        0.4
    };
    let (own, normal, y) = (
        color(look.color).with_alpha(alpha),
        ink.tone(Tone::Normal).with_alpha(alpha),
        at.y + if size.y < FULL_ROW { 11.0 } else { 13.0 },
    );
    pen.team(Vector2::new(at.x + 8.0, y), 17.0, look, alpha);
    let muted = ink.tone(Tone::Muted).with_alpha(alpha);
    // In a series, the games won matter more than the head count.
    let (figure, room) = match panels::tally(app, &game.playback.world().team(standing.team).name) {
        Some(wins) => (
            Writing::new(format!("{wins} won"), ink.normal, ink.tone(Tone::Link)),
            48.0,
        ),
        None => (Writing::new(standing.players, ink.normal, muted), 32.0),
    };
    pen.write(
        at.x + 22.0,
        y,
        size.x - 22.0 - room - LEVEL_WIDTH,
        Writing::new(name, ink.normal, normal),
    );
    pen.write(at.x, y, size.x - LEVEL_WIDTH, figure.right());
    let level = Level::new(standing.best[0].into())
        .map_or_else(|| "–".to_owned(), |level| level.to_string());
    pen.write(
        at.x,
        y,
        size.x,
        Writing::new(level, ink.title, normal).right(),
    );

    let (bar, thickness) = if size.y < FULL_ROW {
        (at.y + 22.0, 3.0)
    } else {
        (at.y + 46.0, 6.0)
    };
    pen.rect(at.x, bar, size.x, thickness, ink.rule);
    pen.rect(
        at.x,
        bar,
        (size.x * standing.progress()).round(),
        thickness,
        own,
    );
    if size.y < FULL_ROW {
        return;
    }
    for (index, &count) in standing.by_level.iter().enumerate() {
        let ((x, width), y) = (column(at.x, size.x, index), bar - 20.0);
        pen.pill(
            x,
            y,
            width,
            18.0,
            if count > 0 {
                own.with_alpha(0.36 * alpha)
            } else {
                ink.highlight.with_alpha(0.035)
            },
        );
        if count > 0 {
            pen.write(
                x,
                y + 9.0,
                width,
                Writing::new(short(count as f32), ink.small, normal).centered(),
            );
        }
    }
}

/// The left edge and the width of a level's column.
fn column(left: f32, width: f32, index: usize) -> (f32, f32) {
    let edge = |index: usize| (left + (width + 2.0) * index as f32 / Level::COUNT as f32).round();
    (edge(index), edge(index + 1) - edge(index) - 2.0)
}
