//! Starts to read a render's file before there is a [`Driver`](crate::Driver).

use launch::{Launch, Source};

use crate::DriverOptions;
use crate::running_source::RunningSource;

/// A file that is being read while the engine still starts, which takes as long as millions of lines.
#[derive(Debug)]
pub struct HeadStart {
    pub(crate) source: Source,
    pub(crate) running: RunningSource,
}

impl HeadStart {
    /// Starts to read, if the launch is a render. A failure is left for the driver to meet and report.
    pub fn begin(launch: &Launch) -> Option<Self> {
        let (Some(_), Some(source)) = (&launch.render, launch.source.clone()) else {
            return None;
        };
        let options = DriverOptions::of_launch(launch);
        let running = RunningSource::start(source.clone(), &options, None).ok()?;
        Some(Self { source, running })
    }
}
