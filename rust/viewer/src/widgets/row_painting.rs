//! Draws the cells of one row of a list.

use app::panels::{Cell, Icon, Row, RowStyle, Tone};
use geometry::ModelIcon;
use godot::prelude::*;

use super::{DrawList, Ink, StyledText, theme_layout};

const FUTURE_ALPHA: f32 = 0.4;

theme_layout! {
    /// The measures that the theme gives.
    pub(super) struct ListLayout in "RowList" {
        scroll_bar_room,
        thumb_width,
        shortest_thumb,
        /// The space at each end of a row.
        padding,
        cell_gap,
        /// How far an icon pushes its cell's text to the right.
        icon_room,
        icon_center,
        team_icon_size,
        resource_icon_size,
        /// A heading sits this much lower, close to its rule.
        heading_drop,
    }
}

/// Draws a row within `area`.
pub(super) fn paint_row(
    draw_list: &mut DrawList,
    ink: &Ink,
    layout: &ListLayout,
    row: &Row,
    area: Rect2,
) {
    let mut start = Vector2::new(layout.padding, area.center().y);
    if row.style == RowStyle::Heading {
        let rule_width = area.size.x - 2.0 * layout.padding;
        draw_list.rect(
            layout.padding,
            area.end().y - 1.0,
            rule_width,
            1.0,
            ink.rule,
        );
        start.y += layout.heading_drop;
    }
    let shared_width = shared_width(row, layout, area.size.x);
    for cell in &row.cells {
        let width = cell.width.unwrap_or(shared_width);
        let mut indent = 0.0;
        if let Some(icon) = cell.icon {
            let center = start + Vector2::new(layout.icon_center, 0.0);
            match icon {
                Icon::Team(look) => {
                    draw_list.team(center, layout.team_icon_size, look, alpha_of(row.style));
                }
                Icon::Resource(resource) => {
                    draw_list.model(
                        ink,
                        resource,
                        center,
                        layout.resource_icon_size,
                        ModelIcon::RESTING_TURN,
                    );
                }
            }
            indent = layout.icon_room;
        }
        let styled = styled_text_of(cell, row.style, ink);
        draw_list.write(start.x + indent, start.y, width - indent, styled);
        start.x += width + layout.cell_gap;
    }
}

/// Works out the width of each cell that has none of its own.
fn shared_width(row: &Row, layout: &ListLayout, row_width: f32) -> f32 {
    let fixed: f32 = row.cells.iter().filter_map(|cell| cell.width).sum();
    let gaps = layout.cell_gap * (row.cells.len() as f32 - 1.0);
    let sharing = row.cells.iter().filter(|cell| cell.width.is_none()).count();
    (row_width - 2.0 * layout.padding - fixed - gaps) / sharing.max(1) as f32
}

fn alpha_of(style: RowStyle) -> f32 {
    if style == RowStyle::Future {
        FUTURE_ALPHA
    } else {
        1.0
    }
}

fn styled_text_of(cell: &Cell, style: RowStyle, ink: &Ink) -> StyledText {
    let size = match style {
        RowStyle::Title => ink.title,
        RowStyle::Heading => ink.small,
        RowStyle::Plain | RowStyle::Current | RowStyle::Future => ink.normal,
    };
    let mut tone = cell.tone;
    if style == RowStyle::Heading && tone == Tone::Normal {
        tone = Tone::Muted;
    }
    let color = ink.tone(tone).with_alpha(alpha_of(style));
    let styled = StyledText::new(&cell.text, size, color);
    if cell.right { styled.right() } else { styled }
}
