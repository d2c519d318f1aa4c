//! The controls that panels are built from.

mod chart_view;
mod command_button;
mod easel;
mod fitted_label;
mod ink;
mod models;
mod pen;
mod pointer;
mod row_list;
mod row_painting;

pub use chart_view::ChartView;
pub use command_button::CommandButton;
pub use easel::Easel;
pub use ink::Ink;
pub use pen::{Pen, Writing};
pub use pointer::{Hover, drag_of, is_left_release, press_of};
pub use row_list::RowList;
