//! The engine's part in `zappy_gui render`: it reports to the command on standard output.

use std::ops::Range;

use app::App;
use godot::classes::Viewport;
use godot::prelude::*;
use launch::{Render, Report};

/// Panels and the camera have settled by then.
const PICTURE_FRAME: u32 = 5;

pub struct RenderJob {
    render: Render,
    ticks: Result<Range<f64>, String>,
    frames: u32,
}

impl RenderJob {
    pub fn begin(render: Render, app: &mut App) -> Self {
        Self {
            ticks: app.begin_render(&render),
            render,
            frames: 0,
        }
    }

    /// Returns the exit status once the job is over.
    pub fn after_frame(&mut self, app: &App, viewport: &Gd<Viewport>) -> Option<i32> {
        self.frames += 1;
        let report = match (&self.ticks, &self.render) {
            (Err(cause), _) => Report::Failed(cause.clone()),
            (Ok(_), Render::Picture { .. }) if self.frames < PICTURE_FRAME => return None,
            (Ok(_), Render::Picture { out, .. }) => {
                let png = viewport.get_texture()?.get_image()?.save_png_to_buffer();
                std::fs::write(out, png.as_slice())
                    .map_or_else(|error| Report::Failed(error.to_string()), |()| Report::Done)
            }
            (Ok(ticks), Render::Video { .. }) => match app.playback()?.now().tick {
                tick if tick >= ticks.end => Report::Done,
                tick => Report::Progress(((tick - ticks.start) / (ticks.end - ticks.start)) as f32),
            },
        };
        println!("{}", report.to_line());
        match report {
            Report::Progress(_) => None,
            Report::Done => Some(0),
            Report::Failed(_) => Some(launch::FAILURE.into()),
        }
    }
}
