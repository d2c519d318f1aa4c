//! The playhead's part in `zappy_gui render`.

use std::ops::Range;

use history::{Playback, Transport};
use launch::{Clip, Subject};

use super::App;
use crate::Command;

impl App {
    /// Pauses where a render starts. The whole file must have been read.
    ///
    /// Returns the ticks that the render covers, or the reason why there is nothing to draw.
    pub fn begin_render(&mut self, subject: &Subject) -> Result<Range<f64>, String> {
        if let Some(trouble) = &self.trouble {
            return Err(trouble.clone());
        }
        let playback = self.playback().ok_or("the file holds no game")?;
        let end = playback.span().end;
        let is_grid_game = playback.history().board.is_some();

        match subject {
            Subject::Picture { line } => {
                self.pause_at(match *line {
                    None => Transport::End,
                    Some(step) if is_grid_game => Transport::Step(step),
                    Some(line) => Transport::Line(line),
                });
                Ok(end..end)
            }
            Subject::Video(clip) => {
                let ticks = ticks_of(clip, playback)?;
                self.handle(Command::Transport(Transport::Speed(clip.speed)));
                self.pause_at(Transport::Tick(ticks.start));
                Ok(ticks)
            }
        }
    }

    pub(super) fn pause_at(&mut self, jump: Transport) {
        self.handle(Command::Transport(Transport::Pause));
        self.handle(Command::Transport(jump));
    }
}

fn ticks_of(clip: &Clip, playback: &Playback) -> Result<Range<f64>, String> {
    let index = playback.history().index();
    let game_end = playback.span().end;
    let start = index.time_scale.tick_at(clip.from);
    if start >= game_end {
        let length = analysis::clock(index.time_scale.seconds_at(playback.length()));
        return Err(format!("--from is past the end: the game lasts {length}"));
    }
    let end = match clip.to {
        Some(seconds) => index.time_scale.tick_at(seconds).min(game_end),
        None => game_end,
    };
    Ok(start..end)
}
