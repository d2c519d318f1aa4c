use analysis::{clock, team_name};
use app::{Changes, ChartKind, panels};
use godot::classes::{Control, Label, PanelContainer};
use godot::prelude::*;

use crate::convert::{color, text};
use crate::frame::Frame;
use crate::widgets::{ChartView, Sheet};

/// The standings scroll past this, which leaves the chart its room.
const MOST_ROWS: usize = 5;

/// The winner, the standings and the race, once the playhead has passed the end.
#[derive(GodotClass)]
#[class(init, base = PanelContainer)]
pub struct EndGameOverlay {
    #[init(node = "%Winner")]
    winner: OnReady<Gd<Label>>,
    #[init(node = "%Crown")]
    crown: OnReady<Gd<Control>>,
    #[init(node = "%After")]
    after: OnReady<Gd<Label>>,
    #[init(node = "%Standings")]
    standings: OnReady<Gd<Sheet>>,
    #[init(node = "%Race")]
    race: OnReady<Gd<ChartView>>,
    #[init(node = "%Buttons")]
    buttons: OnReady<Gd<Control>>,
    base: Base<PanelContainer>,
}

#[godot_api]
impl EndGameOverlay {
    #[func]
    fn _on_frame(&mut self, frame: Gd<Frame>) {
        Frame::on(&frame, Changes::PANELS, |app| {
            let game = app.game().filter(|_| app.shows_end_screen());
            self.base_mut().set_visible(game.is_some());
            let Some(game) = game else { return };
            let (team, index) = (game.playback.world().winner(), game.history().index());
            self.winner.set_text(&text(&team_name(&index, team)));
            self.winner
                .set_self_modulate(color(game.look(team).on_dark()));
            self.crown
                .set_self_modulate(color(game.look(team).on_dark()));
            self.after.set_text(&format!(
                "won after {}",
                clock(
                    index
                        .end()
                        .map_or(0.0, |end| index.time_scale.seconds_at(end.tick))
                )
            ));
            let rows = panels::final_standings(app, game);
            self.standings
                .bind_mut()
                .ask_room_for(rows.len().min(MOST_ROWS));
            self.standings.bind_mut().show_listing(rows.into(), false);
            self.race
                .bind_mut()
                .show_chart(panels::chart(game, ChartKind::Levels));
            self.buttons.set_visible(app.shows_tools());
        });
    }
}
