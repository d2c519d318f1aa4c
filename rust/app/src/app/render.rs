//! The playhead's part in `zappy_gui render`.

use history::{Direction, Transport};
use launch::Render;

use super::App;
use crate::Command;

impl App {
    /// Reads the whole file and puts the playhead where the render starts. Returns the ticks that it covers.
    pub fn begin_render(&mut self, render: &Render) -> Result<std::ops::Range<f64>, String> {
        self.finish_loading();
        let playback = self
            .playback()
            .filter(|_| self.trouble.is_none())
            .ok_or_else(|| self.trouble.clone().unwrap_or_default())?;
        let (end, time_scale, is_grid) = (
            playback.span().end,
            playback.history().index().time_scale.clone(),
            playback.history().board.is_some(),
        );
        let (ticks, transports) = match *render {
            Render::Picture { line: None, .. } => {
                (end..end, vec![Transport::Pause, Transport::End])
            }
            Render::Picture {
                line: Some(steps), ..
            } if is_grid => (end..end, vec![Transport::Step(steps)]),
            Render::Picture {
                line: Some(line), ..
            } => (end..end, vec![Transport::Line(line)]),
            Render::Video { from, .. } if time_scale.tick_at(from) >= end => {
                return Err(format!(
                    "--from is past the end: the game lasts {}",
                    analysis::clock(time_scale.seconds_at(playback.length()))
                ));
            }
            Render::Video { from, to, speed } => {
                let ticks =
                    time_scale.tick_at(from)..to.map_or(end, |to| time_scale.tick_at(to).min(end));
                (
                    ticks.clone(),
                    vec![
                        Transport::Tick(ticks.start),
                        Transport::Speed(speed),
                        Transport::Play(Direction::Forward),
                    ],
                )
            }
        };
        transports
            .into_iter()
            .for_each(|transport| self.handle(Command::Transport(transport)));
        Ok(ticks)
    }
}
