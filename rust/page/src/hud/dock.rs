//! The side panel, with its tabs.

use std::rc::Rc;

use app::{App, Changes, Command, Selection, ShownGame, Tab, panels};

use super::bots_tab::BotsTab;
use super::chart::ChartView;
use super::row_list::RowList;
use super::searched_list::SearchedList;
use crate::dom;
use crate::resources::Resources;

/// The inspector, the log, the charts, the findings and the bots.
pub struct Dock {
    inspector: RowList,
    /// The selection that the inspector was last filled for.
    subject: Option<Selection>,
    log: SearchedList,
    chart: ChartView,
    milestones: RowList,
    findings: RowList,
    bots: BotsTab,
}

impl Dock {
    /// Finds the tabs, and begins to listen to their search fields.
    pub fn new(resources: &Rc<Resources>) -> Self {
        Self {
            inspector: RowList::new("inspector"),
            subject: None,
            log: SearchedList::new("log", "search", Command::LogSearch),
            chart: ChartView::with_legend("chart", resources),
            milestones: RowList::new("milestones"),
            findings: RowList::new("findings"),
            bots: BotsTab::new(),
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
            ("bots-tab", Tab::Bots),
        ];
        for (id, tab) in tabs {
            dom::set_shown(&dom::by_id(id), app.tab() == Some(tab));
        }
    }

    /// Fills the open tab.
    pub fn show(&mut self, app: &App, game: &ShownGame, changes: Changes) {
        match app.tab() {
            Some(Tab::Inspect) => self.show_inspector(game),
            Some(Tab::Log) => self
                .log
                .show(panels::log(game), panels::log_search(game), changes),
            Some(Tab::Charts) => {
                self.chart.show(panels::chart(game, app.settings().chart));
                self.milestones.show(panels::milestones(game).into());
            }
            Some(Tab::Server) => {
                dom::set_text(&dom::by_id("time-unit"), &panels::time_unit(app).value);
                self.findings.show(panels::findings(game).into());
            }
            Some(Tab::Bots) => self.bots.show(game, changes),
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
}
