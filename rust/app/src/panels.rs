//! What each panel says at the playhead, as plain rows and figures. A front only lays them out.
//!
//! Each function here reads the app and changes nothing. A row that can be clicked carries the
//! [`Command`](crate::Command) to send. All text from the network has been made safe to show.

mod announcements;
mod banner;
mod bots;
mod captions;
mod charts;
mod drawing_notices;
mod findings;
mod game_clock;
mod gamepad;
mod grid_game;
mod heading;
mod inspector;
mod keys;
mod labels;
mod lead;
mod links;
mod log;
mod recent;
mod recordings;
mod results;
mod rows;
mod scoreboard;
mod standings;
mod timeline;

pub use announcements::{Announcement, announcements};
pub use banner::banner;
pub(crate) use bots::draw_marks as draw_bot_marks;
pub use bots::{bots, bots_badge, transcript, transcript_search};
pub use captions::{Caption, TimeUnitText, findings_badge, hover, time_unit};
pub use charts::{Chart, ChartLine, chart, milestones};
pub use drawing_notices::{image_notice, too_much_to_draw};
pub use findings::findings;
pub use game_clock::game_clock;
pub use gamepad::gamepad_groups;
pub use heading::heading;
pub use inspector::inspector;
pub use keys::{KeyGroup, KeyRow, key_groups, tooltip};
pub use labels::labels;
pub use lead::LeadText;
pub use log::{log, log_search};
pub use recordings::{deletion_question, lists_standings, recordings, recordings_total};
pub use results::{Results, results};
pub use rows::{Cell, Icon, Listing, Row, RowStyle, Tone};
pub use scoreboard::{
    GroundTotal, LevelCount, Scoreboard, TeamScore, ground_total_tooltip, ground_totals,
    more_teams, scoreboard,
};
pub use standings::{final_standings, wins};
pub use timeline::{Mark, PlayheadText, marks, position};
