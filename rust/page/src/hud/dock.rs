//! The side panel, with its four tabs.

use std::rc::Rc;

use app::{App, Changes, Command, Selection, ShownGame, Tab, panels};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::chart::ChartView;
use super::row_list::RowList;
use crate::resources::Resources;
use crate::{commands, dom};

/// The inspector, the log, the charts and the findings.
pub struct Dock {
    inspector: RowList,
    /// The selection that the inspector was last filled for.
    subject: Option<Selection>,
    log: RowList,
    search: HtmlInputElement,
    chart: ChartView,
    milestones: RowList,
    findings: RowList,
}

impl Dock {
    /// Finds the tabs, and begins to listen to the log's search field.
    pub fn new(resources: &Rc<Resources>) -> Self {
        let search: HtmlInputElement = dom::by_id("search").unchecked_into();
        let field = search.clone();
        dom::listen(&search, "input", move |_: &Event| {
            commands::send(Command::LogSearch(field.value()));
        });
        Self {
            inspector: RowList::new("inspector"),
            subject: None,
            log: RowList::new("log"),
            search,
            chart: ChartView::with_legend("chart", resources),
            milestones: RowList::new("milestones"),
            findings: RowList::new("findings"),
        }
    }

    /// Shows the open tab and hides the others.
    pub fn show_open_tab(&self, app: &App) {
        dom::set_shown(&dom::by_id("dock"), app.tab().is_some());
        let tabs = [
            ("inspect-tab", Tab::Inspect),
            ("log-tab", Tab::Log),
            ("charts-tab", Tab::Charts),
            ("server-tab", Tab::Server),
        ];
        for (id, tab) in tabs {
            dom::set_shown(&dom::by_id(id), app.tab() == Some(tab));
        }
    }

    /// Fills the open tab.
    pub fn show(&mut self, app: &App, game: &ShownGame, changes: Changes) {
        match app.tab() {
            Some(Tab::Inspect) => self.show_inspector(game),
            Some(Tab::Log) => self.show_log(game, changes),
            Some(Tab::Charts) => {
                self.chart.show(panels::chart(game, app.settings().chart));
                self.milestones.show(panels::milestones(game).into());
            }
            Some(Tab::Server) => {
                dom::set_text(&dom::by_id("time-unit"), &panels::time_unit(app).value);
                self.findings.show(panels::findings(game).into());
            }
            None => {}
        }
    }

    fn show_inspector(&mut self, game: &ShownGame) {
        if self.subject != game.selection {
            self.subject = game.selection;
            self.inspector.scroll_to_top();
        }
        self.inspector.show(panels::inspector(game));
    }

    fn show_log(&mut self, game: &ShownGame, changes: Changes) {
        // A command has been given, such as a seek or another filter.
        if changes.contains(Changes::CONTROLS) {
            self.log.jump_to_current(panels::log(game));
        } else {
            self.log.show(panels::log(game));
        }
        if !dom::matches(&self.search, ":focus") {
            self.search.set_value(panels::log_search(game));
        }
    }
}
