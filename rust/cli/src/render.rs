//! `zappy_gui render`: runs the engine on a file with nobody watching.

mod screen;

use std::io::{BufRead, BufReader, IsTerminal};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use files::OpenedFile;
use launch::{Launch, Report};

use crate::arguments::Render;
use crate::engine::Engine;
use crate::{Failure, input, say};

const DEFAULT_RESOLUTION: [u32; 2] = [1280, 720];
const FRAMES_PER_SECOND: &str = "30";
const MP4: [&str; 9] = [
    "-an",
    "-vf",
    "scale=trunc(iw/2)*2:trunc(ih/2)*2",
    "-pix_fmt",
    "yuv420p",
    "-crf",
    "20",
    "-movflags",
    "+faststart",
];
const GIF: [&str; 2] = [
    "-vf",
    "fps=15,split[a][b];[a]palettegen=stats_mode=diff[p];[b][p]paletteuse=dither=none:diff_mode=rectangle",
];

pub fn run(options: &Render) -> Result<(), Failure> {
    let Render {
        file,
        output,
        moment,
        from,
        to,
        speed,
        ..
    } = options;
    let format = output
        .extension()
        .map(|it| it.to_string_lossy().to_lowercase())
        .unwrap_or_default();
    let conversion: Option<&[&str]> = match format.as_str() {
        "png" if from.or(*to).or(*speed).is_some() => {
            return Err("--from, --to and --speed are for videos; a picture takes --line".into());
        }
        "avi" | "mp4" | "gif" if moment.line.is_some() => {
            return Err("--line is for pictures; a video takes --from and --to".into());
        }
        "png" | "avi" => None,
        "mp4" => Some(&MP4),
        "gif" => Some(&GIF),
        _ => {
            return Err(input::about(
                output,
                "the name must end in .png, .avi, .mp4 or .gif",
            ));
        }
    };
    if conversion.is_some() && Command::new("ffmpeg").arg("-version").output().is_err() {
        return Err(format!(
            "a .{format} needs ffmpeg, which is not on the PATH; install it, or write an .avi"
        )
        .into());
    }
    if to.is_some_and(|to| to <= from.unwrap_or(0.0)) {
        return Err("--to must come after --from".into());
    }
    input::check_output(output, options.force)?;

    let (game, line, own_resolution) = match input::open(file)? {
        OpenedFile::Zappy(_) if moment.line.is_none() => (
            input::readable(file, moment.game).map(|_| moment.game)?,
            None,
            None,
        ),
        OpenedFile::Zappy(mut log) => {
            let (start, world) = input::game_at(file, &mut log, moment)?;
            world.size().ok_or_else(|| {
                input::about(
                    file,
                    "there is nothing to draw: the map's size (`msz`) has not been told by then",
                )
            })?;
            (
                Some(start.number),
                moment.line.map(|_| world.now().line),
                None,
            )
        }
        OpenedFile::Grid(game) => (
            None,
            Some(crate::state::grid_steps(file, &game, moment.line)? as u32),
            game.resolution(),
        ),
    };
    // Made beside the output and moved into place, so that a failure leaves nothing half done.
    let folder = std::path::absolute(output)?
        .parent()
        .map(Path::to_owned)
        .unwrap_or_default();
    let scratch = tempfile::Builder::new()
        .prefix(".zappy-render-")
        .tempdir_in(folder)
        .map_err(|error| input::about(output, error.kind()))?;
    let mut made = scratch.path().join(if format == "png" {
        "picture.png"
    } else {
        "movie.avi"
    });
    let job = match format.as_str() {
        "png" => launch::Render::Picture {
            line,
            out: made.clone(),
        },
        _ => launch::Render::Video {
            from: from.unwrap_or(0.0),
            to: *to,
            speed: speed.unwrap_or(1.0),
        },
    };
    let source = Some(launch::Source::File {
        path: std::path::absolute(file)?.into(),
        game,
    });
    let resolution = options
        .resolution
        .or(own_resolution)
        .unwrap_or(DEFAULT_RESOLUTION);
    draw(
        &Launch {
            source,
            render: Some(job),
            resolution: Some(resolution),
            ..Launch::default()
        },
        resolution,
        &made,
    )?;

    if let Some(conversion) = conversion {
        let converted = made.with_extension(&format);
        let ffmpeg = Command::new("ffmpeg")
            .args(["-v", "error", "-nostdin", "-i"])
            .arg(&made)
            .args(conversion)
            .arg(&converted)
            .output()?;
        if !ffmpeg.status.success() {
            return Err(format!(
                "ffmpeg failed: {}",
                String::from_utf8_lossy(&ffmpeg.stderr).trim()
            )
            .into());
        }
        made = converted;
    }
    std::fs::rename(made, output).map_err(|error| input::about(output, error))?;
    say(&format!("wrote {}", output.display()));
    Ok(())
}

fn draw(launch: &Launch, [width, height]: [u32; 2], made: &Path) -> Result<(), Failure> {
    let interrupted = Arc::<AtomicBool>::default();
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&interrupted))?;
    }
    let (mut command, screen) = (
        Engine::find()?.command(launch)?,
        screen::Screen::find([width, height])?,
    );
    screen.show_on(&mut command);
    command.args([
        "--audio-driver",
        "Dummy",
        "--disable-vsync",
        "--resolution",
        &format!("{width}x{height}"),
    ]);
    let is_video = matches!(launch.render, Some(launch::Render::Video { .. }));
    if is_video {
        command
            .args(["--fixed-fps", FRAMES_PER_SECOND, "--write-movie"])
            .arg(made);
    }
    let log = made.with_extension("log");
    let mut engine = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(std::fs::File::create(&log)?)
        .spawn()?;
    let lines = engine
        .stdout
        .take()
        .into_iter()
        .flat_map(|out| BufReader::new(out).lines().map_while(Result::ok));
    let (mut last, mut shown) = (None, None);
    for report in lines.filter_map(|line| Report::from_line(&line)) {
        if interrupted.load(Ordering::Relaxed) {
            engine.kill()?;
        }
        if let (Report::Progress(share), true) = (&report, is_video) {
            show_progress(*share, &mut shown);
        }
        last = Some(report);
    }
    let status = engine.wait()?;
    if shown.is_some() && std::io::stderr().is_terminal() {
        eprintln!();
    }
    let log = std::fs::read_to_string(log).unwrap_or_default();
    log.lines()
        .filter_map(|line| line.strip_prefix("zappy_gui: "))
        .for_each(say);
    match last {
        _ if interrupted.load(Ordering::Relaxed) => Err("interrupted; nothing was written".into()),
        Some(Report::Done) if made.is_file() => Ok(()),
        Some(Report::Failed(cause)) => Err(cause.into()),
        _ => Err(format!(
            "the engine stopped ({status}): {}",
            log.lines()
                .find(|line| line.contains("ERROR"))
                .unwrap_or("no reason given")
        )
        .into()),
    }
}

/// One line that is rewritten on a terminal, and a line every tenth in a log.
fn show_progress(share: f32, shown: &mut Option<u32>) {
    let (terminal, percent) = (std::io::stderr().is_terminal(), (share * 100.0) as u32);
    let percent = if terminal { percent } else { percent / 10 * 10 };
    if shown.replace(percent) != Some(percent) {
        eprint!(
            "zappy_gui: rendering {percent}%{}",
            if terminal { '\r' } else { '\n' }
        );
    }
}
