//! The option that names a templates file.

use std::path::PathBuf;

use clap::Args;
use overlay::Templates;

use crate::{Failure, input};

/// The environment variable that names the file when the option does not.
const VARIABLE: &str = "GRAPH_TEMPLATES";

/// The option that every verb has which can show a grid game or take drawings.
#[derive(Debug, Args)]
pub struct TemplatesFile {
    /// Templates for grid games and bots' drawings [default: $GRAPH_TEMPLATES]
    #[arg(long, value_name = "FILE")]
    templates: Option<PathBuf>,
}

impl TemplatesFile {
    /// Reads the file. With none named, there are only the built-in templates.
    pub fn read(&self) -> Result<Templates, Failure> {
        let Some(path) = self.path() else {
            return Ok(Templates::default());
        };
        files::read_templates(&path).map_err(|error| {
            let failure = input::about(&path, error);
            match self.templates {
                Some(_) => failure,
                // The user may have forgotten that the variable is set.
                None => format!("{VARIABLE}: {failure}").into(),
            }
        })
    }

    /// Checks the file, so that a bad one opens no window, and returns the path to give the window.
    pub fn for_window(&self) -> Result<Option<launch::FilePath>, Failure> {
        let Some(path) = self.path() else {
            return Ok(None);
        };
        if files::is_standard_input(&path) || (path.exists() && !path.is_file() && !path.is_dir()) {
            return Err(input::about(
                &path,
                "the window reads its templates for each game, so they must be in a file, and not a pipe",
            ));
        }
        self.read()?;
        Ok(Some(std::path::absolute(path)?.into()))
    }

    fn path(&self) -> Option<PathBuf> {
        if self.templates.is_some() {
            return self.templates.clone();
        }
        let value = std::env::var_os(VARIABLE)?;
        (!value.is_empty()).then(|| value.into())
    }
}
