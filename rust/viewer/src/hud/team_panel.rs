//! The scoreboard.

use app::Command;
use app::panels::{self, LevelCount, Scoreboard, TeamScore, Tone};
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
const LEVEL_NAME_ALPHA: f32 = 0.55;

theme_layout! {
    /// The measures that the theme gives.
    struct Layout in "TeamPanel" {
        padding,
        /// The space round a row's highlight, and under the last row.
        margin,
        /// The space between two highlights, and between two levels' cells.
        gap,
        header_height,
        /// The middle of the line that says who leads.
        lead_y,
        /// The middle of the line that says by what.
        lead_detail_y,
        /// The middle of the columns' titles.
        header_text_y,
        footer_height,
        symbol_size,
        symbol_center,
        symbol_room,
        level_room,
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

/// The scoreboard: who leads and by what, and then each team's players, how many are at each level, and its progress to six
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
            self.paint(&panels::scoreboard(&app, game));
        }
    }
}

impl TeamPanel {
    fn paint(&mut self, scoreboard: &Scoreboard) {
        let teams = &scoreboard.teams;
        let size = self.base().get_size();
        let room = size.y - self.layout.header_height - self.layout.margin;
        let shape = if teams.len() as f32 * self.layout.row_height <= room {
            self.layout.full_row()
        } else {
            self.layout.compact_row()
        };
        let mut shown = teams.len();
        let capacity = (room / shape.height) as usize;
        if shown > capacity {
            // The footer takes the last row's place.
            shown = capacity.saturating_sub(1);
        }

        let mut drawing = Drawing {
            draw_list: DrawList::default(),
            ink: &self.ink,
            layout: *self.layout,
            shape,
            width: size.x - 2.0 * self.layout.padding,
            top: 0.0,
        };
        drawing.add_header(scoreboard);
        self.areas.clear();
        for score in &teams[..shown] {
            drawing.add_team(score);
            self.areas.push(TeamArea {
                team: score.team,
                bottom: drawing.top,
            });
        }
        if shown < teams.len() {
            drawing.add_footer(teams.len() - shown);
        }

        let Drawing { draw_list, top, .. } = drawing;
        self.card
            .set_size(Vector2::new(size.x, top + self.layout.margin));
        self.renderer.show(self.base().clone(), draw_list);
    }
}

/// A drawing of the scoreboard, which grows from the top down.
struct Drawing<'a> {
    draw_list: DrawList,
    ink: &'a Ink,
    layout: Layout,
    shape: RowShape,
    /// The width between the paddings.
    width: f32,
    /// Where the next row starts.
    top: f32,
}

impl Drawing<'_> {
    /// Writes a line that has all the room between the paddings.
    fn write(&mut self, y: f32, words: StyledText) {
        self.draw_list
            .write(self.layout.padding, y, self.width, words);
    }

    /// Writes a line that ends where the column of the players does.
    fn write_figure(&mut self, y: f32, words: StyledText) {
        let width = self.width - self.layout.level_room;
        self.draw_list
            .write(self.layout.padding, y, width, words.right());
    }

    fn add_header(&mut self, scoreboard: &Scoreboard) {
        let ink = self.ink;
        let layout = self.layout;
        let lead = &scoreboard.lead;
        let headline = StyledText::new(&lead.headline, ink.title, color(lead.color));
        self.write(layout.lead_y, headline);
        let detail = StyledText::new(&lead.detail, ink.normal, ink.tone(Tone::Normal));
        self.write(layout.lead_detail_y, detail);

        let title = |text: &str| StyledText::new(text, ink.small, ink.tone(Tone::Muted));
        self.write(layout.header_text_y, title(&scoreboard.goal));
        self.write_figure(layout.header_text_y, title(&scoreboard.figure_title));
        self.write(layout.header_text_y, title(&scoreboard.level_title).right());
        self.top = layout.header_height;
    }

    fn highlight_row(&mut self, tint: Color) {
        let margin = self.layout.margin;
        let width = self.width + 2.0 * (self.layout.padding - margin);
        let height = self.shape.height - self.layout.gap;
        self.draw_list.pill(margin, self.top, width, height, tint);
    }

    fn add_team(&mut self, score: &TeamScore) {
        if score.is_leading {
            self.highlight_row(color(score.look.color).with_alpha(LEADER_ALPHA));
        }
        if score.is_focused {
            self.highlight_row(self.ink.highlight);
        }
        let alpha = if score.is_dimmed { DIMMED_ALPHA } else { 1.0 };
        let tint = color(score.look.color).with_alpha(alpha);
        self.write_name_and_figures(score, alpha);

        let x = self.layout.padding;
        let y = self.top + self.shape.bar_y;
        let height = self.shape.bar_height;
        let filled = (self.width * score.progress).round();
        self.draw_list.rect(x, y, self.width, height, self.ink.rule);
        self.draw_list.rect(x, y, filled, height, tint);
        if self.shape.has_levels {
            for (index, count) in score.by_level.iter().enumerate() {
                self.add_level_cell(index, count, tint);
            }
        }
        self.top += self.shape.height;
    }

    fn write_name_and_figures(&mut self, score: &TeamScore, alpha: f32) {
        let ink = self.ink;
        let layout = self.layout;
        let faded = |tone| ink.tone(tone).with_alpha(alpha);
        let y = self.top + self.shape.name_y;
        let symbol = Vector2::new(layout.padding + layout.symbol_center, y);
        self.draw_list
            .team(symbol, layout.symbol_size, score.look, alpha);

        let name = StyledText::new(&score.name, ink.normal, faded(Tone::Normal));
        let name_room = self.width - layout.symbol_room - layout.players_room - layout.level_room;
        self.draw_list
            .write(layout.padding + layout.symbol_room, y, name_room, name);

        let figure = StyledText::new(&score.figure.text, ink.normal, faded(score.figure.tone));
        self.write_figure(y, figure);
        let level = StyledText::new(&score.level.text, ink.title, faded(score.level.tone));
        self.write(y, level.right());
    }

    fn add_level_cell(&mut self, index: usize, count: &LevelCount, tint: Color) {
        let ink = self.ink;
        let mut background = ink.highlight.with_alpha(EMPTY_CELL_ALPHA);
        let words = match count {
            LevelCount::Empty(level_name) => {
                let faint = ink.tone(Tone::Muted).with_alpha(LEVEL_NAME_ALPHA * tint.a);
                StyledText::new(level_name, ink.small, faint)
            }
            LevelCount::Players(figure) => {
                background = tint.with_alpha(FILLED_CELL_ALPHA * tint.a);
                StyledText::new(figure, ink.small, ink.tone(Tone::Normal).with_alpha(tint.a))
            }
        };

        let column = self.level_column(index);
        let width = column.end - column.start;
        let height = self.layout.level_cell_height;
        let top = self.top + self.shape.bar_y - self.layout.gap - height;
        self.draw_list
            .pill(column.start, top, width, height, background);
        self.draw_list
            .write(column.start, top + height / 2.0, width, words.centered());
    }

    fn add_footer(&mut self, hidden_teams: usize) {
        let muted = self.ink.tone(Tone::Muted);
        let words = StyledText::new(panels::more_teams(hidden_teams), self.ink.small, muted);
        self.write(self.top + self.layout.footer_height / 2.0, words);
        self.top += self.layout.footer_height;
    }

    /// Gives the left and right edges of a level's column.
    fn level_column(&self, index: usize) -> std::ops::Range<f32> {
        let pitch = (self.width + self.layout.gap) / Level::COUNT as f32;
        let edge = |index: usize| (self.layout.padding + pitch * index as f32).round();
        edge(index)..edge(index + 1) - self.layout.gap
    }
}
