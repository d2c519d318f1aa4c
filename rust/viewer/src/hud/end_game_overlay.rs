//! The end screen.

use app::{App, ChartKind, ShownGame, panels};
use godot::classes::{Control, Label, PanelContainer};
use godot::prelude::*;

use crate::commands::ZappyCommand;
use crate::convert::{color, text};
use crate::view::View;
use crate::widgets::{ChartView, RowList};

/// The standings scroll past this, which leaves the chart its room.
const MOST_ROWS: usize = 5;

/// The winner, the standings and the race, once the playhead has passed the end.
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
        self.base_mut().set_visible(view.app().shows_end_screen());
    }

    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let app = view.app();
        if app.shows_end_screen()
            && let Some(game) = app.game()
        {
            self.name_winner(game);
            self.show_results(&app, game);
        }
    }
}

impl EndGameOverlay {
    fn name_winner(&mut self, game: &ShownGame) {
        let title = panels::winner_title(game);
        self.winner.set_text(&text(&title.name));
        self.winner.set_self_modulate(color(title.color));
        self.crown.set_self_modulate(color(title.color));
        self.after.set_text(&title.subtitle);
    }

    fn show_results(&mut self, app: &App, game: &ShownGame) {
        let rows = panels::final_standings(app, game);
        let mut standings = self.standings.bind_mut();
        standings.ask_room_for(rows.len().min(MOST_ROWS));
        standings.show_listing(rows.into());
        let race = panels::chart(game, ChartKind::Levels);
        self.race.bind_mut().show_chart(race);
        self.buttons.set_visible(app.shows_tools());
    }
}
