//! The playhead's and the camera's part in `zappy_gui render`.

use std::ops::Range;

use geometry::BoardShape;
use history::{History, LifeRecord, Playback, Transport};
use launch::{Clip, RenderCamera, Subject};
use world::{Life, PlayerId};

use super::App;
use crate::bookmark::line_in_game;
use crate::{Command, Selection};

const NO_GAME: &str = "the file holds no game";

impl App {
    /// Pauses where a render starts. The whole file must have been read.
    ///
    /// Returns the ticks that the render covers, or the reason why there is nothing to draw.
    pub fn begin_render(
        &mut self,
        subject: &Subject,
        camera: RenderCamera,
    ) -> Result<Range<f64>, String> {
        let ticks = self.pause_at_start_of(subject)?;
        if camera != RenderCamera::Overview && !self.shows_zappy() {
            return Err("a grid game has only the overview for --camera".to_owned());
        }
        self.render_camera = camera;
        match camera {
            RenderCamera::Overview | RenderCamera::Director => {}
            RenderCamera::Repeated => self.set_shape(BoardShape::Repeated),
            RenderCamera::Torus => self.set_shape(BoardShape::Torus),
            RenderCamera::Eyes(id) => {
                self.start_ride(self.life_to_follow(PlayerId(id), subject, &ticks)?);
            }
            RenderCamera::Player(id) => {
                let life = self.life_to_follow(PlayerId(id), subject, &ticks)?;
                self.change_game(|game| {
                    game.select(Some(Selection::Player(life)));
                    game.is_following = true;
                });
            }
        }
        Ok(ticks)
    }

    /// Returns whether the file of a render that has begun is damaged or past a limit, or may
    /// lack the wanted line.
    pub fn doubts_rendered_file(&self, subject: &Subject) -> bool {
        // A render shows no notices, and only the reading of its file can have left one by now.
        if self.messages.notice().is_some() {
            return true;
        }
        let Some(line) = subject.last_line() else {
            return false;
        };
        let Some(playback) = self.playback() else {
            return true;
        };
        let world = playback.world();
        let is_at_line = world.now().line == line_in_game(line, playback.history());
        !is_at_line || world.size().is_none() || world.exceeded().is_some()
    }

    /// Moves in on the followed player of a render as soon as it lives, and out again when it dies.
    pub(super) fn frame_rendered_player(&mut self) {
        let RenderCamera::Player(_) = self.render_camera else {
            return;
        };
        let Some(game) = &mut self.games.shown else {
            return;
        };
        let is_alive = game.selected_player().is_some();
        if is_alive && self.board.camera.is_framed() {
            self.board.reveal(game, game.selection);
        } else if !is_alive && !self.board.camera.is_framed() {
            self.board.camera.frame();
        }
    }

    /// Returns the first player with an id who lives at some moment of a render. The playhead is at its start.
    fn life_to_follow(
        &self,
        id: PlayerId,
        subject: &Subject,
        ticks: &Range<f64>,
    ) -> Result<Life, String> {
        let playback = self.playback().ok_or(NO_GAME)?;
        if let Some(player) = playback.world().player(id) {
            return Ok(player.life);
        }
        if let Subject::Picture { .. } = subject {
            return Err(format!("--camera: there is no player {id} at that line"));
        }
        let index = playback.history().index();
        let joins_later = |life: &LifeRecord| life.id == id && ticks.contains(&life.joined.tick);
        match index.lives.iter().position(joins_later) {
            Some(place) => Ok(Life(place as u32)),
            None => Err(format!(
                "--camera: there is no player {id} in that part of the game"
            )),
        }
    }

    fn pause_at_start_of(&mut self, subject: &Subject) -> Result<Range<f64>, String> {
        if let Some(trouble) = &self.trouble {
            return Err(trouble.to_string());
        }
        let playback = self.playback().ok_or(NO_GAME)?;
        let end = playback.span().end;

        match subject {
            Subject::Picture { line } => {
                self.pause_at(jump_to(*line, playback.history()));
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

/// Returns the way to a line of the file, or to a step of a grid game, or else to the end.
fn jump_to(line: Option<u64>, history: &History) -> Transport {
    let Some(line) = line else {
        return Transport::End;
    };
    let number = line_in_game(line, history);
    if history.board.is_some() {
        Transport::Step(number)
    } else {
        Transport::Line(number)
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
