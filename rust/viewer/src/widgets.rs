//! The controls that panels are built from.

mod chart_view;
mod command_button;
mod draw_list;
mod fitted_label;
mod ink;
mod models;
mod pointer;
mod renderer;
mod row_list;
mod row_painting;

pub use chart_view::ChartView;
pub use command_button::CommandButton;
pub use draw_list::{DrawList, StyledText};
pub use ink::Ink;
pub use pointer::{Hover, drag_of, is_left_release, press_of};
pub use renderer::Renderer;
pub use row_list::RowList;
