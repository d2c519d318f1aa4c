//! The large cards at the top of the board.

use app::App;
use app::panels::{self, Announcement};

use crate::dom::{self, Node};

/// Returns a card for each announcement.
pub fn cards(app: &App) -> Vec<Node> {
    panels::announcements(app).into_iter().map(card).collect()
}

fn card(announcement: Announcement) -> Node {
    let size = if announcement.is_large {
        "large"
    } else {
        "small"
    };
    let mut parts = vec![Node::new("strong").class(size).text(announcement.text)];
    if let Some(detail) = announcement.detail {
        parts.push(Node::new("span").text(detail));
    }
    if let Some(progress) = announcement.progress {
        let style = format!("--progress:{:.1}%", progress * 100.0);
        parts.push(Node::new("i").with("style", style));
    }
    let color = dom::css_color(announcement.color);
    Node::new("p")
        .with("style", format!("--team:{color}"))
        .children(parts)
}
