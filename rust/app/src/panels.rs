//! What each panel says at the playhead, as rows and figures. The engine only lays them out.

mod charts;
mod findings;
mod inspector;
mod links;
mod log;
mod recordings;
mod rows;
mod standings;
mod status;
mod timeline;
mod warnings;

pub use charts::{Chart, ChartLine, chart, milestones};
pub use findings::findings;
pub use inspector::inspector;
pub use log::{log, log_search};
pub use recordings::recordings;
pub use rows::{Cell, Icon, Listing, Row, RowStyle, Tone};
pub use standings::final_standings;
pub use status::{
    Banner, Light, banner, findings_badge, heading, hover, milestone, tally, time_unit,
};
pub use timeline::{Mark, marks, position};
