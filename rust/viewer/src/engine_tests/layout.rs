use godot::classes::Control;
use godot::prelude::*;

use super::rig::Rig;
use crate::widgets::{Ink, Sheet};

/// What says something, as opposed to what only holds or lies behind others.
const CONTENT: [&str; 9] = [
    "Label",
    "Button",
    "LineEdit",
    "Sheet",
    "ChartView",
    "TeamPanel",
    "WorldStatusPanel",
    "Minimap",
    "TimelineBar",
];

fn twelve_teams() -> Vec<u8> {
    let name = |team: usize| format!("{team:02} {}", "W".repeat(37));
    let teams = (0..12).map(|team| {
        format!(
            "tna {0}\npnw #{team} {team} 3 1 1 {0}\npic {team} 3 1 #{team}\nplv #{team} 2\npie {team} 3 1\n",
            name(team)
        )
    });
    format!(
        "msz 14 14\nbct 0 0 123456 9999 1000 0 0 0 0\nko\n{}pbc #1 {}\npdi #3\nseg {}\n",
        teams.collect::<String>(),
        "long ".repeat(300),
        name(5)
    )
    .into_bytes()
}

fn check(rig: &Rig, under: &[&str], scene: &str) {
    let screen = rig.window.get_visible_rect().grow(1.0);
    let nodes = under.iter().flat_map(|name| {
        rig.node::<Node>(name)
            .find_children_ex("*")
            .type_("Control")
            .owned(false)
            .done()
            .iter_shared()
            .collect::<Vec<_>>()
    });
    let shown = nodes
        .map(Gd::cast::<Control>)
        .filter(|it| it.is_visible_in_tree() && CONTENT.iter().any(|class| it.is_class(*class)));
    let shown: Vec<_> = shown.collect();
    assert!(shown.len() >= 2, "{scene} shows nothing");
    for (index, control) in shown.iter().enumerate() {
        let (rect, place) = (
            control.get_global_rect(),
            format!(
                "{} in {scene} at {}",
                control.get_path(),
                rig.window.get_size()
            ),
        );
        let needs = control.get_combined_minimum_size();
        assert!(
            screen.encloses(rect) && rect.size.x >= needs.x && rect.size.y >= needs.y.max(10.0),
            "{place} is clipped: {rect}"
        );
        for other in shown[index + 1..]
            .iter()
            .filter(|other| !control.is_ancestor_of(*other))
        {
            assert!(
                !rect
                    .grow(-0.5)
                    .intersects_exclude_borders(other.get_global_rect()),
                "{place} overlaps {}",
                other.get_path()
            );
        }
    }
    let (panel, card) = (
        rig.node::<Control>("TeamPanel"),
        rig.node::<Control>("TeamPanel/Card"),
    );
    assert!(
        !panel.is_visible_in_tree() || card.get_size().y <= panel.get_size().y,
        "the scoreboard outgrows its room in {scene}"
    );
}

pub async fn nothing_is_clipped_or_overlaps_at_any_size(mut rig: Rig) {
    let game = ["Layout"];
    for (width, height) in [(1024, 600), (1280, 720), (3840, 2160)] {
        rig.window.set_size(Vector2i::new(width, height));
        rig.world
            .bind()
            .open_file(format!("/{}", "missing/".repeat(30)).as_str().into());
        rig.until("the error shows", |app| app.trouble().is_some())
            .await;
        rig.frames(3).await;
        assert_eq!(rig.window.get_size(), Vector2i::new(width, height));
        check(&rig, &["StartScreen"], "the start menu");

        rig.open(&twelve_teams()).await;
        rig.act("present").await;
        check(&rig, &game, "the presentation");
        rig.act("present").await;
        rig.window.set_size(Vector2i::new(width, height));
        rig.act("to_end").await;
        check(&rig, &game, "the end screen");
        rig.act("present").await;
        check(&rig, &game, "the presentation's end screen");
        rig.act("present").await;
        rig.window.set_size(Vector2i::new(width, height));
        for action in [
            "dismiss_end",
            "next_player",
            "heat_visits",
            "tab_log",
            "tab_charts",
            "tab_server",
        ] {
            rig.act(action).await;
            check(&rig, &game, action);
        }
        rig.act("tab_server").await;
        for (action, screen) in [
            ("back", "PauseScreen"),
            ("settings", "SettingsScreen"),
            ("help", "HelpScreen"),
        ] {
            rig.act(action).await;
            check(&rig, &[screen], screen);
        }
        for name in ["Time", "Board", "Rest"] {
            let sheet = rig.node::<Sheet>(&format!("HelpMenu/{name}"));
            assert_eq!(
                sheet
                    .bind()
                    .easel
                    .clipped(&Ink::of(&sheet.clone().upcast())),
                [""; 0]
            );
        }
        let keys = rig.node::<Sheet>("HelpMenu/Time").bind().easel.words();
        assert!(
            keys.contains("| Comma | Previous event | Period | Next event"),
            "{keys}"
        );
    }
}
