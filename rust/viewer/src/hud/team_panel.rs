//! The scoreboard.

use app::panels::{self, TeamScore, Tone};
use app::{App, Command, ShownGame};
use godot::classes::{Control, IControl, InputEvent};
use godot::global::MouseButton;
use godot::prelude::*;
use world::{Level, TeamId};

use crate::commands::{self, ZappyCommand};
use crate::convert::color;
use crate::view::View;
use crate::widgets::{DrawList, Ink, Renderer, StyledText, press_of, theme_layout};

const LEADER_ALPHA: f32 = 0.16;
const DIMMED_ALPHA: f32 = 0.4;
const FILLED_CELL_ALPHA: f32 = 0.36;
const EMPTY_CELL_ALPHA: f32 = 0.035;

theme_layout! {
    /// The measures that the theme gives.
    struct Layout in "TeamPanel" {
        padding,
        /// The space round a row's highlight, and under the last row.
        margin,
        /// The space between two highlights, and between two levels' cells.
        gap,
        header_height,
        header_text_y,
        /// The row that names the levels' columns.
        level_names_height,
        level_names_y,
        footer_height,
        symbol_size,
        symbol_center,
        symbol_room,
        level_room,
        wins_room,
        players_room,
        level_cell_height,
        row_height,
        name_y,
        bar_y,
        bar_height,
        compact_row_height,
        compact_name_y,
        compact_bar_y,
        compact_bar_height,
    }
}

/// The measures of a team's row, from its top.
#[derive(Clone, Copy)]
struct RowShape {
    height: f32,
    name_y: f32,
    bar_y: f32,
    bar_height: f32,
    /// Whether the row counts the team's players at each level.
    has_levels: bool,
}

impl Layout {
    fn full_row(&self) -> RowShape {
        RowShape {
            height: self.row_height,
            name_y: self.name_y,
            bar_y: self.bar_y,
            bar_height: self.bar_height,
            has_levels: true,
        }
    }

    fn compact_row(&self) -> RowShape {
        RowShape {
            height: self.compact_row_height,
            name_y: self.compact_name_y,
            bar_y: self.compact_bar_y,
            bar_height: self.compact_bar_height,
            has_levels: false,
        }
    }
}

/// The part of the panel in which a click picks a team.
struct TeamArea {
    team: TeamId,
    bottom: f32,
}

/// The scoreboard, the leader first: each team's players, how many are at each level, and its progress to six
/// at level 8. A click on a team dims the others. It draws a card only as tall as it needs.
#[derive(GodotClass)]
#[class(tool, init, base = Control)]
pub struct TeamPanel {
    #[init(val = OnReady::from_base_fn(Layout::of))]
    layout: OnReady<Layout>,
    #[init(val = OnReady::from_base_fn(Ink::of))]
    ink: OnReady<Ink>,
    #[init(node = "Card")]
    card: OnReady<Gd<Control>>,
    /// What the scoreboard shows.
    pub renderer: Renderer,
    areas: Vec<TeamArea>,
    base: Base<Control>,
}

#[godot_api]
impl IControl for TeamPanel {
    fn draw(&mut self) {
        self.renderer.draw(&self.base().clone(), &self.ink);
    }

    /// Clicks below the card go to the board.
    fn has_point(&self, point: Vector2) -> bool {
        self.card.get_rect().contains_point(point)
    }

    fn gui_input(&mut self, event: Gd<InputEvent>) {
        if let Some(at) = press_of(&event, MouseButton::LEFT)
            && at.y > self.layout.header_height
            && let Some(area) = self.areas.iter().find(|area| at.y < area.bottom)
        {
            commands::send(&self.base(), Command::FocusTeam(area.team));
        }
    }
}

#[godot_api]
impl TeamPanel {
    /// The user has clicked on a team, or the panel has another size.
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if let Some(game) = app.game() {
            self.paint(&app, game);
        }
    }
}

impl TeamPanel {
    fn paint(&mut self, app: &App, game: &ShownGame) {
        let scores = panels::scoreboard(app, game);
        let size = self.base().get_size();
        let room = size.y - self.layout.header_height - self.layout.margin;
        let full_height = self.layout.level_names_height
            + scores.teams.len() as f32 * self.layout.full_row().height;
        let shape = if full_height <= room {
            self.layout.full_row()
        } else {
            self.layout.compact_row()
        };
        let mut shown = scores.teams.len();
        let capacity = (room / shape.height) as usize;
        if shown > capacity {
            // The footer takes the last row's place.
            shown = capacity.saturating_sub(1);
        }

        let mut scoreboard = Scoreboard {
            draw_list: DrawList::default(),
            ink: &self.ink,
            layout: *self.layout,
            app,
            shape,
            width: size.x - 2.0 * self.layout.padding,
            top: 0.0,
        };
        scoreboard.add_header(&scores);
        self.areas.clear();
        for score in scores.teams.iter().take(shown) {
            if score.is_leading {
                let tint = color(score.look.color);
                scoreboard.highlight_row(tint.with_alpha(LEADER_ALPHA));
            }
            scoreboard.add_team(score);
            self.areas.push(TeamArea {
                team: score.team,
                bottom: scoreboard.top,
            });
        }
        if shown < scores.teams.len() {
            scoreboard.add_footer(scores.teams.len() - shown);
        }

        let Scoreboard { draw_list, top, .. } = scoreboard;
        self.card
            .set_size(Vector2::new(size.x, top + self.layout.margin));
        self.renderer.show(self.base().clone(), draw_list);
    }
}

/// A drawing of the scoreboard, which grows from the top down.
struct Scoreboard<'a> {
    draw_list: DrawList,
    ink: &'a Ink,
    layout: Layout,
    app: &'a App,

    shape: RowShape,
    /// The width between the paddings.
    width: f32,
    /// Where the next row starts.
    top: f32,
}

impl Scoreboard<'_> {
    fn add_header(&mut self, scores: &panels::Scoreboard) {
        let ink = self.ink;
        let small = |text: &str, tone| StyledText::new(text, ink.small, ink.tone(tone));
        let goal = small(scores.goal, Tone::Muted);
        self.draw_list.write(
            self.layout.padding,
            self.layout.header_text_y,
            self.width,
            goal,
        );
        let figure = small(scores.figure_title, Tone::Muted).right();
        self.draw_list.write(
            self.layout.padding,
            self.layout.header_text_y,
            self.width - self.layout.level_room,
            figure,
        );
        let level = small(scores.level_title, Tone::Muted).right();
        self.draw_list.write(
            self.layout.padding,
            self.layout.header_text_y,
            self.width,
            level,
        );
        self.top = self.layout.header_height;
        if !self.shape.has_levels {
            return;
        }
        for (index, name) in scores.level_names.iter().enumerate() {
            let name = small(&name.text, name.tone).centered();
            let column = self.level_column(index);
            self.draw_list.write(
                column.start,
                self.layout.level_names_y,
                column.end - column.start,
                name,
            );
        }
        self.top += self.layout.level_names_height;
    }

    fn highlight_row(&mut self, tint: Color) {
        let width = self.width + 2.0 * (self.layout.padding - self.layout.margin);
        self.draw_list.pill(
            self.layout.margin,
            self.top,
            width,
            self.shape.height - self.layout.gap,
            tint,
        );
    }

    fn add_team(&mut self, score: &TeamScore) {
        if score.is_focused {
            self.highlight_row(self.ink.highlight);
        }
        let alpha = if score.is_dimmed { DIMMED_ALPHA } else { 1.0 };
        let tint = color(score.look.color).with_alpha(alpha);
        self.write_name_and_figures(score, alpha);

        let y = self.top + self.shape.bar_y;
        let filled = (self.width * score.progress).round();
        self.draw_list.rect(
            self.layout.padding,
            y,
            self.width,
            self.shape.bar_height,
            self.ink.rule,
        );
        self.draw_list
            .rect(self.layout.padding, y, filled, self.shape.bar_height, tint);
        if self.shape.has_levels {
            self.write_level_counts(score, tint);
        }
        self.top += self.shape.height;
    }

    fn write_name_and_figures(&mut self, score: &TeamScore, alpha: f32) {
        let ink = self.ink;
        let y = self.top + self.shape.name_y;
        let symbol = Vector2::new(self.layout.padding + self.layout.symbol_center, y);
        self.draw_list
            .team(symbol, self.layout.symbol_size, score.look, alpha);

        let figure_color = ink.tone(score.figure.tone).with_alpha(alpha);
        let figure = StyledText::new(&score.figure.text, ink.normal, figure_color);
        let figure_room = if self.app.shows_wins() {
            self.layout.wins_room
        } else {
            self.layout.players_room
        };

        let normal = ink.tone(Tone::Normal).with_alpha(alpha);
        let name_room = self.width - self.layout.symbol_room - figure_room - self.layout.level_room;
        self.draw_list.write(
            self.layout.padding + self.layout.symbol_room,
            y,
            name_room,
            StyledText::new(&score.name, ink.normal, normal),
        );
        self.draw_list.write(
            self.layout.padding,
            y,
            self.width - self.layout.level_room,
            figure.right(),
        );
        self.draw_list.write(
            self.layout.padding,
            y,
            self.width,
            StyledText::new(&score.level, ink.title, normal).right(),
        );
    }

    fn write_level_counts(&mut self, score: &TeamScore, tint: Color) {
        let top = self.top + self.shape.bar_y - self.layout.gap - self.layout.level_cell_height;
        for (index, count) in score.by_level.iter().enumerate() {
            let column = self.level_column(index);
            let width = column.end - column.start;
            if count.is_empty() {
                let empty = self.ink.highlight.with_alpha(EMPTY_CELL_ALPHA);
                self.draw_list.pill(
                    column.start,
                    top,
                    width,
                    self.layout.level_cell_height,
                    empty,
                );
                continue;
            }
            let filled = tint.with_alpha(FILLED_CELL_ALPHA * tint.a);
            self.draw_list.pill(
                column.start,
                top,
                width,
                self.layout.level_cell_height,
                filled,
            );
            let normal = self.ink.tone(Tone::Normal).with_alpha(tint.a);
            let figure = StyledText::new(count, self.ink.small, normal).centered();
            self.draw_list.write(
                column.start,
                top + self.layout.level_cell_height / 2.0,
                width,
                figure,
            );
        }
    }

    fn add_footer(&mut self, hidden_teams: usize) {
        let muted = self.ink.tone(Tone::Muted);
        let words = StyledText::new(format!("and {hidden_teams} more"), self.ink.small, muted);
        self.draw_list.write(
            self.layout.padding,
            self.top + self.layout.footer_height / 2.0,
            self.width,
            words,
        );
        self.top += self.layout.footer_height;
    }

    /// Gives the left and right edges of a level's column.
    fn level_column(&self, index: usize) -> std::ops::Range<f32> {
        let pitch = (self.width + self.layout.gap) / Level::COUNT as f32;
        let edge = |index: usize| (self.layout.padding + pitch * index as f32).round();
        edge(index)..edge(index + 1) - self.layout.gap
    }
}
