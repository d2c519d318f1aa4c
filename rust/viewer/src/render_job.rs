//! The engine's part in `zappy_gui render`: it sends frames to the command on standard output.

use std::io;
use std::ops::Range;

use app::{App, Command};
use godot::classes::image::Format;
use godot::classes::{RenderingServer, Viewport};
use godot::prelude::*;
use history::{Direction, Transport};
use launch::{Encoding, Render, Report, Subject};

/// The panels and the camera have settled this many frames after a jump.
const SETTLING_FRAMES: u32 = 5;

/// A command shows on the screen this many frames after it is sent: it is handled in the next
/// frame, and that frame's picture can be read in the one after.
const COMMAND_DELAY_FRAMES: u32 = 2;

const JPEG_QUALITY: f32 = 0.9;

/// Draws a picture or a video, one frame of the engine at a time.
pub struct RenderJob {
    render: Render,
    /// The ticks to cover, or the reason why there is nothing to draw.
    ticks: Result<Range<f64>, String>,
    /// How many frames are still to pass before the screen is worth reading.
    frames_to_wait: u32,
    samples_sent: u32,
    /// The tick that the screen shows. It is one frame behind the playhead.
    tick_on_screen: f64,
}

/// Whether a job needs more frames.
#[derive(PartialEq, Eq)]
enum Progress {
    Unfinished,
    Finished,
}

impl RenderJob {
    /// Moves the playhead to the first frame. The whole file must have been read.
    pub fn begin(render: Render, app: &mut App) -> Self {
        let ticks = app.begin_render(&render.subject, render.camera);
        if app.doubts_rendered_file(&render.subject) {
            // If the command has gone, the first frame finds that out too.
            let _ = Report::FileInDoubt.send(&mut io::stdout().lock());
        }
        Self {
            ticks,
            render,
            frames_to_wait: SETTLING_FRAMES,
            samples_sent: 0,
            tick_on_screen: 0.0,
        }
    }

    /// Sends what is on the screen, if it is wanted. Returns the exit status once the job is over.
    pub fn after_frame(&mut self, app: &mut App, viewport: &Gd<Viewport>) -> Option<i32> {
        let drawn_next = app.playback().map(|playback| playback.now().tick);
        let progress = self.advance(app, viewport);
        self.tick_on_screen = drawn_next.unwrap_or_default();
        // Things settle without being drawn, so only a frame that the next one reads is worth drawing.
        RenderingServer::singleton().set_render_loop_enabled(self.frames_to_wait <= 1);
        let report = match progress {
            Ok(Progress::Unfinished) => return None,
            Ok(Progress::Finished) => Report::Done,
            Err(cause) => Report::Failed(cause),
        };
        let is_sent = report.send(&mut io::stdout().lock()).is_ok();
        if is_sent && report == Report::Done {
            Some(0)
        } else {
            Some(launch::FAILURE.into())
        }
    }

    fn advance(&mut self, app: &mut App, viewport: &Gd<Viewport>) -> Result<Progress, String> {
        let ticks = self.ticks.clone()?;
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        let Subject::Video(clip) = &self.render.subject else {
            if self.frames_to_wait > 0 {
                return Ok(Progress::Unfinished);
            }
            self.send_screen(viewport, 1.0)?;
            return Ok(Progress::Finished);
        };
        if self.samples_sent < clip.samples {
            self.take_sample(app, viewport, &ticks, clip.samples)?;
            return Ok(Progress::Unfinished);
        }
        self.film(app, viewport, &ticks)
    }

    /// Sends one still of the clip, and jumps to the next.
    fn take_sample(
        &mut self,
        app: &mut App,
        viewport: &Gd<Viewport>,
        ticks: &Range<f64>,
        samples: u32,
    ) -> Result<(), String> {
        if self.frames_to_wait > 0 {
            return Ok(());
        }
        self.send_screen(viewport, 0.0)?;
        self.samples_sent += 1;

        if self.samples_sent == samples {
            app.handle(Command::Transport(Transport::Tick(ticks.start)));
            self.frames_to_wait = SETTLING_FRAMES;
            return Ok(());
        }
        // The first sample is the clip's start, and the last is its end.
        let share = f64::from(self.samples_sent) / f64::from(samples - 1);
        let tick = ticks.start + (ticks.end - ticks.start) * share;
        app.handle(Command::Transport(Transport::Tick(tick)));
        self.frames_to_wait = COMMAND_DELAY_FRAMES;
        Ok(())
    }

    /// Plays the clip and sends each of its frames.
    fn film(
        &self,
        app: &mut App,
        viewport: &Gd<Viewport>,
        ticks: &Range<f64>,
    ) -> Result<Progress, String> {
        // This is timed so that the first frame shows the clip's start, and the second has moved.
        if self.frames_to_wait == COMMAND_DELAY_FRAMES - 1 {
            app.handle(Command::Transport(Transport::Play(Direction::Forward)));
        }
        if self.frames_to_wait > 0 {
            return Ok(Progress::Unfinished);
        }
        if self.tick_on_screen >= ticks.end {
            self.send_screen(viewport, 1.0)?;
            return Ok(Progress::Finished);
        }
        let share = (self.tick_on_screen - ticks.start) / (ticks.end - ticks.start);
        self.send_screen(viewport, share as f32)?;
        Ok(Progress::Unfinished)
    }

    fn send_screen(&self, viewport: &Gd<Viewport>, progress: f32) -> Result<(), String> {
        let frame = self
            .read_screen(viewport)
            .ok_or("the engine cannot read its own picture")?;
        Report::send_frame(frame.as_slice(), progress, &mut io::stdout().lock())
            .map_err(|error| error.to_string())
    }

    fn read_screen(&self, viewport: &Gd<Viewport>) -> Option<PackedByteArray> {
        let mut image = viewport.get_texture()?.get_image()?;
        image.convert(Format::RGB8);

        // On a real screen, the desktop may not grant the size that was asked for.
        let [width, height] = self.render.size.map(|side| side as i32);
        if image.get_size() != Vector2i::new(width, height) {
            image.resize(width, height);
        }
        let frame = match self.render.encoding {
            Encoding::Png => image.save_png_to_buffer(),
            Encoding::Jpeg => image.save_jpg_to_buffer_ex().quality(JPEG_QUALITY).done(),
            Encoding::Rgb => image.get_data(),
        };
        if frame.is_empty() {
            return None;
        }
        Some(frame)
    }
}
