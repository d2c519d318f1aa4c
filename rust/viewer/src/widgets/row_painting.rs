//! Draws the cells of one row of a list.

use app::panels::{Cell, Icon, Row, RowStyle, Tone};
use godot::prelude::*;

use super::models::RESTING_TURN;
use super::{DrawList, Ink, StyledText};

/// The space at each end of a row.
pub(super) const PADDING: f32 = 4.0;
const CELL_GAP: f32 = 8.0;
/// How far an icon pushes its cell's text to the right.
const ICON_ROOM: f32 = 20.0;
const ICON_CENTER: f32 = 7.0;
const TEAM_ICON_SIZE: f32 = 12.0;
const RESOURCE_ICON_SIZE: f32 = 15.0;
/// A heading sits this much lower, close to its rule.
const HEADING_DROP: f32 = 2.0;
const FUTURE_ALPHA: f32 = 0.4;

/// Draws a row within `area`.
pub(super) fn paint_row(draw_list: &mut DrawList, ink: &Ink, row: &Row, area: Rect2) {
    let mut start = Vector2::new(PADDING, area.center().y);
    if row.style == RowStyle::Heading {
        let rule_width = area.size.x - 2.0 * PADDING;
        draw_list.rect(PADDING, area.end().y - 1.0, rule_width, 1.0, ink.rule);
        start.y += HEADING_DROP;
    }
    let shared_width = shared_width(row, area.size.x);
    for cell in &row.cells {
        let width = cell.width.unwrap_or(shared_width);
        let mut indent = 0.0;
        if let Some(icon) = cell.icon {
            let center = start + Vector2::new(ICON_CENTER, 0.0);
            match icon {
                Icon::Team(look) => {
                    draw_list.team(center, TEAM_ICON_SIZE, look, alpha_of(row.style));
                }
                Icon::Resource(resource) => {
                    draw_list.model(ink, resource, center, RESOURCE_ICON_SIZE, RESTING_TURN);
                }
            }
            indent = ICON_ROOM;
        }
        let styled = styled_text_of(cell, row.style, ink);
        draw_list.write(start.x + indent, start.y, width - indent, styled);
        start.x += width + CELL_GAP;
    }
}

/// Works out the width of each cell that has none of its own.
fn shared_width(row: &Row, row_width: f32) -> f32 {
    let fixed: f32 = row.cells.iter().filter_map(|cell| cell.width).sum();
    let gaps = CELL_GAP * (row.cells.len() as f32 - 1.0);
    let sharing = row.cells.iter().filter(|cell| cell.width.is_none()).count();
    (row_width - 2.0 * PADDING - fixed - gaps) / sharing.max(1) as f32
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
