//! `zappy_gui share`: makes one web page that replays a file.

use std::path::PathBuf;

use clap::Args;
use files::Audience;
use web::{GameFile, Page};

use crate::arguments::TemplatesFile;
use crate::arguments::values::from_one;
use crate::{Failure, input, say};

const BYTES_PER_MEGABYTE: f64 = 1e6;

/// The arguments of `share`.
#[derive(Debug, Args)]
pub struct Share {
    /// A recording, a plain log or a grid game; - is standard input
    file: PathBuf,
    /// The page to write, such as game.html
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Replace the page if it exists
    #[arg(long)]
    force: bool,
    /// Which of the file's games the page opens [default: the last]
    #[arg(long, value_name = "N", value_parser = from_one())]
    game: Option<usize>,
    #[command(flatten)]
    templates: TemplatesFile,
    #[command(flatten)]
    secrets: Secrets,
}

/// The option that lets a page have what is otherwise a team's secret.
#[derive(Debug, Args)]
pub struct Secrets {
    /// Also give the page what each bot asked, was told and printed
    #[arg(long)]
    pub transcripts: bool,
}

impl Secrets {
    /// Returns whom the page's recording is written for.
    pub fn audience(&self) -> Audience {
        if self.transcripts {
            Audience::Owner
        } else {
            Audience::Visitors
        }
    }
}

/// Writes the page. It appears only once it is whole.
pub fn run(options: &Share) -> Result<(), Failure> {
    let output = &options.output;
    input::check_output(output, options.force)?;
    if files::is_same_file(&options.file, output) {
        return Err(input::about(output, "this is the game's own file"));
    }
    let page = Page::load()?;

    let file = GameFile {
        game: options.game,
        audience: options.secrets.audience(),
        ..GameFile::new(
            &options.file,
            input::open_with(&options.file, &options.templates.read()?)?,
        )
    };
    let shared = web::share(&page, file).map_err(|error| input::about(&options.file, error))?;
    if let Some(note) = &shared.note {
        say(&input::about(&options.file, note).to_string());
    }

    let is_pipe_or_device = output.exists() && !output.is_file();
    let written = if is_pipe_or_device {
        std::fs::write(output, &shared.html)
    } else {
        files::copy(output, None, |draft| std::fs::write(draft, &shared.html)).map(|_| ())
    };
    written.map_err(|error| input::about(output, error))?;

    let megabytes = shared.html.len() as f64 / BYTES_PER_MEGABYTE;
    say(&format!("saved {} ({megabytes:.1} MB)", output.display()));
    Ok(())
}
