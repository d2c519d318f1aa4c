//! `zappy_gui render`: has the engine draw a file with nobody watching, and writes its frames.

mod avi;
mod engine_run;
mod ffmpeg;
mod format;
mod output;
mod screen;
mod source;

use launch::{Clip, Launch, RenderCamera, Subject};

use crate::arguments::Render;
use crate::engine::Engine;
use crate::interruption::Interruption;
use crate::{Failure, input, say};
use format::Format;
use output::Output;
use source::SourceFile;

const DEFAULT_SIZE: [u32; 2] = [1280, 720];

/// Makes the picture or the video that the options ask for.
pub fn run(options: &Render) -> Result<(), Failure> {
    let format = Format::of(&options.output)?;
    check_options(options, format)?;
    input::check_output(&options.output, options.force)?;

    let file = SourceFile::open(&options.file)?;
    render(options, format, &file).map_err(|failure| file.by_given_name(&failure))?;
    say(&format!("wrote {}", options.output.display()));
    Ok(())
}

fn check_options(options: &Render, format: Format) -> Result<(), Failure> {
    let has_video_option =
        options.from.is_some() || options.to.is_some() || options.speed.is_some();
    if format == Format::Png && has_video_option {
        return Err("--from, --to and --speed are for videos; a picture takes --line".into());
    }
    if format != Format::Png && options.moment.line.is_some() {
        return Err("--line is for pictures; a video takes --from and --to".into());
    }
    if let Some(to) = options.to
        && to <= options.from.unwrap_or(0.0)
    {
        return Err("--to must come after --from".into());
    }
    format.check_tools()
}

fn render(options: &Render, format: Format, file: &SourceFile) -> Result<(), Failure> {
    let templates = options.templates.for_window()?;
    let game = file.find_game(&options.moment, &options.templates.read()?)?;
    let size = options.resolution.or(game.size).unwrap_or(DEFAULT_SIZE);
    let subject = match format {
        Format::Png => Subject::Picture { line: game.line },
        Format::Avi | Format::Mp4 | Format::Gif => Subject::Video(Clip {
            from: options.from.unwrap_or(0.0),
            to: options.to,
            speed: options.speed.unwrap_or(1.0),
            samples: format.samples(),
        }),
    };
    let default_camera = if options.present {
        RenderCamera::Director
    } else {
        RenderCamera::Overview
    };
    let launch = Launch {
        present: options.present,
        source: Some(game.source),
        templates,
        render: Some(launch::Render {
            subject,
            camera: options.camera.unwrap_or(default_camera),
            size,
            encoding: format.encoding(),
        }),
        ..Launch::default()
    };
    let engine = Engine::find()?.command(&launch)?;

    // From here on there are files and programs to clear away, so a signal must not end us.
    let interruption = Interruption::watch()?;
    let mut output = Output::create(&options.output, format, size)?;
    // The engine may doubt the file and then fail, but the user is told of damage only once.
    let mut unchecked = game.unchecked;
    let check_file = || match unchecked.take() {
        Some(lines) => interruption.wait_for(move || lines.check()),
        None => Ok(()),
    };
    let drawn = engine_run::draw(engine, size, &mut output, &interruption, check_file);
    let written = drawn.and_then(|()| output.finish(options.force));
    if written.is_err() && interruption.has_come() {
        return Err("interrupted; nothing was written".into());
    }
    written
}
