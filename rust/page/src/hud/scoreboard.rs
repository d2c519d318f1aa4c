//! The scoreboard, as a table.

use app::Command;
use app::panels::{LeadText, LevelCount, Scoreboard, TeamScore};

use super::{icons, tone_class};
use crate::dom::{self, Node, View};

/// The scoreboard. A click on a team dims the others.
pub struct ScoreboardView {
    view: View,
    /// How many teams there were, and how much room, when it was last fitted into that room.
    fitted_for: Option<Fit>,
}

#[derive(Clone, Copy, PartialEq)]
struct Fit {
    teams: usize,
    room: i32,
}

impl ScoreboardView {
    /// Finds the table.
    pub fn new() -> Self {
        Self {
            view: View::new(&dom::by_id("scoreboard")),
            fitted_for: None,
        }
    }

    /// Fills the table.
    pub fn show(&mut self, scoreboard: &Scoreboard) {
        let head = Node::new("thead").children([header(scoreboard)]);
        let body = Node::new("tbody").children(scoreboard.teams.iter().map(team_row));
        self.view.show(vec![caption(&scoreboard.lead), head, body]);

        let fit = Fit {
            teams: scoreboard.teams.len(),
            room: dom::by_id("left").client_height(),
        };
        if self.fitted_for != Some(fit) {
            self.fitted_for = Some(fit);
            // The counts at each level are left out where the teams would not all fit with them.
            let table = dom::by_id("scoreboard");
            dom::set_flag(&table, "data-compact", false);
            dom::set_flag(&table, "data-compact", table.offset_height() > fit.room);
        }
    }
}

fn header(scoreboard: &Scoreboard) -> Node {
    let heading =
        |class: &str, text: &str| Node::new("th").with("scope", "col").class(class).text(text);
    Node::new("tr").children([
        heading("name", &scoreboard.goal),
        heading("figure", &scoreboard.figure_title),
        heading("level", &scoreboard.level_title),
    ])
}

fn caption(lead: &LeadText) -> Node {
    let color = format!("color:{}", dom::css_color(lead.color));
    Node::new("caption").children([
        Node::new("strong")
            .with("style", color)
            .text(&lead.headline),
        Node::new("span").text(&lead.detail),
    ])
}

fn level_cell(count: &LevelCount) -> Node {
    let cell = Node::new("td").class("count");
    match count {
        // The style sheet shows the name, so that the cell is still empty to a screen reader.
        LevelCount::Empty(level_name) => cell.with("data-level", level_name),
        LevelCount::Players(figure) => cell.text(figure),
    }
}

fn team_row(team: &TeamScore) -> Node {
    let name = [icons::team(team.look), Node::new("span").text(&team.name)];
    let mut cells = vec![
        Node::new("th")
            .with("scope", "row")
            .class("name")
            .with("title", &team.whole_name)
            .children(name),
        Node::new("td")
            .class(format!("figure {}", tone_class(team.figure.tone)))
            .text(&team.figure.text),
        Node::new("td")
            .class(format!("level {}", tone_class(team.level.tone)))
            .text(&team.level.text),
    ];
    cells.extend(team.by_level.iter().map(level_cell));

    let mut classes = Vec::new();
    for (class, has_it) in [
        ("leading", team.is_leading),
        ("focused", team.is_focused),
        ("dimmed", team.is_dimmed),
    ] {
        if has_it {
            classes.push(class);
        }
    }
    let color = dom::css_color(team.look.color);
    Node::new("tr")
        .class(classes.join(" "))
        .with(
            "style",
            format!("--team:{color};--progress:{:.1}%", team.progress * 100.0),
        )
        .on_click(Command::FocusTeam(team.team))
        .children(cells)
}
