//! Fills the panels of `web/page.html` with what the app says.

mod announcements;
mod bots_tab;
mod buttons;
mod chart;
mod dock;
mod icons;
mod labels;
mod menus;
mod minimap;
mod painter;
mod row_list;
mod scoreboard;
mod searched_list;
mod timeline;

use std::rc::Rc;

use app::panels::{self, Caption, Tone};
use app::{App, Changes, ChartKind, Command, ShownGame};
use geometry::Rect;
use web_sys::{Element, HtmlElement};

use crate::dom::{self, Node, View};
use crate::resources::Resources;
use buttons::Buttons;
use chart::ChartView;
use dock::Dock;
use labels::Labels;
use minimap::MinimapView;
use row_list::RowList;
use scoreboard::ScoreboardView;
use timeline::Timeline;

/// Everything round the board.
pub struct Hud {
    resources: Rc<Resources>,
    labels: Labels,
    buttons: Buttons,
    announcements: View,
    ground: View,
    scoreboard: ScoreboardView,
    minimap: MinimapView,
    dock: Dock,
    timeline: Timeline,
    standings: RowList,
    race: ChartView,
    /// The element that holds the board and the panels, which a presentation enlarges.
    stage: HtmlElement,
    board: HtmlElement,
    /// What the app was last told of the screen.
    screen: Option<Command>,
}

impl Hud {
    /// Finds the panels, and begins to listen to them.
    pub fn new(resources: &Rc<Resources>) -> Self {
        icons::declare_resource_icons(resources);
        menus::set_up();
        Self {
            resources: Rc::clone(resources),
            labels: Labels::new(),
            buttons: Buttons::new(resources),
            announcements: View::new(&dom::by_id("announcements")),
            ground: View::new(&dom::by_id("ground")),
            scoreboard: ScoreboardView::new(),
            minimap: MinimapView::new(resources),
            dock: Dock::new(resources),
            timeline: Timeline::new(resources),
            standings: RowList::new("standings"),
            race: ChartView::without_legend("race", resources),
            stage: dom::by_id("stage"),
            board: dom::by_id("board"),
            screen: None,
        }
    }

    /// Brings up to date the parts that the changes concern.
    pub fn show(&mut self, app: &App, changes: Changes) {
        if self.labels.show_in(app.language()) {
            self.buttons.show_tooltips();
            menus::show_keys(&self.resources.assets);
        }
        if changes.contains(Changes::CONTROLS) {
            self.show_parts(app);
            self.buttons.reflect(app, &self.labels);
            menus::show(app);
        }
        if changes.contains(Changes::PANELS) {
            show_captions(app);
            self.announcements.show(announcements::cards(app));
            if let Some(game) = app.game() {
                self.show_panels(app, game, changes);
            }
        }
        if changes.intersects(Changes::PANELS | Changes::CAMERA) {
            self.minimap.show(app);
        }
        if changes.contains(Changes::PICTURE) {
            self.timeline.move_knob(app);
        }
    }

    /// Returns the command that tells the app of the room for the board, if that has changed.
    pub fn new_screen(&mut self, app: &App) -> Option<Command> {
        let id = if app.shows_start_menu() {
            "start-board-area"
        } else {
            "board-area"
        };
        let area = dom::area_of(&dom::by_id(id));
        let zoom = dom::zoom_of(&self.board);
        let screen = Command::Screen {
            size: dom::size_of(&self.board),
            free: Rect {
                min: area.min / zoom,
                max: area.max / zoom,
            },
        };
        if self.screen.as_ref() == Some(&screen) {
            return None;
        }
        self.screen = Some(screen.clone());
        Some(screen)
    }

    fn show_parts(&self, app: &App) {
        let parts = [
            ("start", app.shows_start_menu()),
            ("hud", app.game().is_some() || app.shows_waiting_screen()),
            ("tools", app.shows_tools()),
            ("views", app.shows_tools()),
            ("left", app.shows_zappy() && !app.shows_results()),
            ("ground", app.shows_zappy() && !app.is_presenting()),
            ("end", app.shows_results()),
            ("end-buttons", app.shows_tools()),
            ("timeline", app.shows_tools()),
            ("stop-presenting", app.is_presenting()),
        ];
        for (id, is_shown) in parts {
            dom::set_shown(&dom::by_id(id), is_shown);
        }
        self.dock.show_open_tab(app);

        // A presentation must read from the back of a room. Otherwise the browser's own zoom serves.
        let mut zoom = 1.0;
        if app.is_presenting() {
            zoom = app
                .interface_scale(dom::area_of(&self.stage).size(), 1.0)
                .max(1.0);
        }
        dom::set_style(&self.stage, "zoom", &zoom.to_string());
    }

    fn show_panels(&mut self, app: &App, game: &ShownGame, changes: Changes) {
        if app.shows_zappy() {
            self.ground.show(ground_totals(game));
            self.scoreboard.show(&panels::scoreboard(app, game));
        }
        if app.shows_results() {
            self.show_results(app, game);
        }
        self.dock.show(app, game, changes);
        self.timeline.show(app, game);
    }

    fn show_results(&mut self, app: &App, game: &ShownGame) {
        let results = panels::results(app, game);
        dom::set_style(&dom::by_id("end"), "--team", &dom::css_color(results.color));
        dom::set_shown(&dom::by_id("crown"), results.has_winner);
        dom::set_text(&dom::by_id("winner"), &results.title);
        dom::set_text(&dom::by_id("won-after"), &results.subtitle);
        dom::set_shown(&dom::by_id("race-title"), results.shows_race);
        dom::set_shown(&dom::by_id("race"), results.shows_race);
        self.standings.show(results.standings.into());
        if results.shows_race {
            self.race.show(panels::chart(game, ChartKind::Levels));
        }
    }
}

/// Returns the class that gives a text the colour of a tone.
fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Normal => "normal",
        Tone::Muted => "muted",
        Tone::Link => "link",
        Tone::Good => "good",
        Tone::Warning => "warning",
        Tone::Bad => "bad",
    }
}

fn show_caption(element: &Element, caption: Option<&Caption>) {
    dom::show_text(element, caption.map(|caption| caption.text.as_str()));
    if let Some(caption) = caption {
        dom::set_attribute(element, "class", tone_class(caption.tone));
    }
}

fn show_captions(app: &App) {
    // The tone colours the light beside the heading, not its words.
    let heading = panels::heading(app);
    let light = heading.as_ref().map_or(Tone::Muted, |heading| heading.tone);
    dom::set_attribute(&dom::by_id("light"), "class", tone_class(light));
    dom::set_text(
        &dom::by_id("heading"),
        heading.as_ref().map_or("", |heading| &heading.text),
    );

    let banner = panels::banner(app);
    dom::set_shown(&dom::by_id("banner"), banner.is_some());
    show_caption(&dom::by_id("banner-text"), banner.as_ref());
    show_caption(
        &dom::by_id("bots-badge"),
        app.game().and_then(panels::bots_badge).as_ref(),
    );
    show_caption(
        &dom::by_id("findings-badge"),
        app.game().and_then(panels::findings_badge).as_ref(),
    );
    dom::show_text(
        &dom::by_id("hover"),
        app.game().and_then(panels::hover).as_deref(),
    );
    dom::show_text(&dom::by_id("start-trouble"), app.trouble());
}

fn ground_totals(game: &ShownGame) -> Vec<Node> {
    let mut cells = Vec::new();
    for total in panels::ground_totals(game) {
        let parts = [
            icons::resource(total.resource),
            Node::new("span").text(total.text),
        ];
        let tooltip = panels::ground_total_tooltip(total.resource);
        cells.push(Node::new("li").with("title", tooltip).children(parts));
    }
    cells
}
