//! The end screen.

use app::panels::{self, Results};
use app::{ChartKind, ShownGame};
use godot::classes::control::SizeFlags;
use godot::classes::{Control, Label, PanelContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::{color, text};
use crate::view::View;
use crate::widgets::{ChartView, RowList};

/// The standings are sure of room for this many rows. Past the room that they get, they scroll.
const MOST_ROWS_ASKED_FOR: usize = 5;

/// The winner, the standings and the race, once the playhead has passed the end. Between two games of a tournament, the standings alone.
#[derive(GodotClass)]
#[class(tool, init, base = PanelContainer)]
pub struct EndGameOverlay {
    #[init(node = "%Winner")]
    winner: OnReady<Gd<Label>>,
    #[init(node = "%Crown")]
    crown: OnReady<Gd<Control>>,
    #[init(node = "%After")]
    after: OnReady<Gd<Label>>,
    #[init(node = "%Standings")]
    standings: OnReady<Gd<RowList>>,
    #[init(node = "Rows/Chart")]
    chart: OnReady<Gd<Control>>,
    #[init(node = "%Race")]
    race: OnReady<Gd<ChartView>>,
    #[init(node = "%Buttons")]
    buttons: OnReady<Gd<Control>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl EndGameOverlay {
    /// The user has asked for something in this panel. Connect it to `_on_command` of [ZappyWorld].
    #[signal]
    fn commanded(command: Gd<ZappyCommand>);

    /// Passes a child's command up.
    #[func(gd_self)]
    fn _on_command(this: Gd<Self>, command: Gd<ZappyCommand>) {
        this.signals().commanded().emit(&command);
    }

    #[func]
    fn _on_controls_changed(&mut self, view: View) {
        self.base_mut().set_visible(view.app().shows_results());
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if app.shows_results()
            && let Some(game) = app.game()
        {
            let results = panels::results(&app, game);
            self.show_title(&results);
            self.show_standings(game, results);
            self.buttons.set_visible(app.shows_tools());
        }
    }
}

impl EndGameOverlay {
    fn show_title(&mut self, results: &Results) {
        let tint = color(results.color);
        self.winner.set_text(&text(&results.title));
        self.winner.set_self_modulate(tint);
        self.crown.set_visible(results.has_winner);
        self.crown.set_self_modulate(tint);
        self.after.set_text(&text(&results.subtitle));
    }

    fn show_standings(&mut self, game: &ShownGame, results: Results) {
        self.chart.set_visible(results.shows_race);
        // Whichever of the two is last takes the room that is left.
        if results.shows_race {
            self.standings.set_v_size_flags(SizeFlags::FILL);
            self.race
                .bind_mut()
                .show_chart(panels::chart(game, ChartKind::Levels));
        } else {
            self.standings.set_v_size_flags(SizeFlags::EXPAND_FILL);
        }
        let mut standings = self.standings.bind_mut();
        standings.ask_room_for(results.standings.len().min(MOST_ROWS_ASKED_FOR));
        standings.show_listing(results.standings.into());
    }
}
