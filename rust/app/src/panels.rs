//! What each panel says at the playhead, as rows and figures. The engine only lays them out.

mod charts;
mod inspector;
mod lists;
mod log;
mod rituals;
mod rows;
mod status;
mod timeline;

pub use charts::{Chart, ChartLine, chart, milestones};
pub use inspector::inspector;
pub use lists::{final_standings, findings, players, recordings};
pub use log::{log, log_search};
pub use rows::{Cell, Icon, Listing, Row, RowStyle, Tone};
pub use status::{Banner, Light, banner, findings_badge, heading, hover, milestone, tally, time_unit};
pub use timeline::{Mark, marks, position};
