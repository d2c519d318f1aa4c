//! Every menu and panel has room for what it shows.

use std::collections::BTreeSet;
use std::io::Write;

use app::panels::{Cell, Row};
use godot::classes::text_server::AutowrapMode;
use godot::classes::{Control, Image, Label, RenderingServer};
use godot::prelude::*;
use words::Language;

use super::tester::{SMALL_GAME, Tester, demo_log, new_world, subtree, watch_live};
use crate::hud::{AnnouncementCards, TeamPanel, WorldStatusPanel};
use crate::widgets::{ChartView, Ink, RowList};

/// The classes that say something, as opposed to those that only hold or lie behind others.
const CONTENT: [&str; 9] = [
    "Label",
    "Button",
    "LineEdit",
    "RowList",
    "ChartView",
    "TeamPanel",
    "WorldStatusPanel",
    "Minimap",
    "TimelineBar",
];
/// No control that says something is less tall than this.
const LEAST_HEIGHT: f32 = 10.0;
/// The smallest window in which the interface has its full size.
pub const SMALLEST_FULL_SIZE: Vector2i = Vector2i::new(1024, 600);
const SIZES: [Vector2i; 4] = [
    SMALLEST_FULL_SIZE,
    Vector2i::new(1280, 720),
    Vector2i::new(768, 1280),
    Vector2i::new(3840, 2160),
];
/// The actions that choose each language.
pub const LANGUAGE_ACTIONS: [&str; Language::ALL.len()] = ["language_english", "language_french"];
/// Each menu's screen, after the action that opens it.
const MENUS: [(&str, &str); 3] = [
    ("back", "PauseScreen"),
    ("settings", "SettingsScreen"),
    ("help", "HelpScreen"),
];

/// Makes a game in which every name, number and message is as long as it can be.
fn crowded_game() -> Vec<u8> {
    let name = |team: usize| format!("{team:02} {}", "W".repeat(37));
    let mut log = "msz 14 14\nbct 0 0 123456 9999 1000 0 0 0 0\nko\n".to_owned();
    for team in 0..12 {
        log += &format!("tna {0}\npnw #{team} {team} 3 1 1 {0}\n", name(team));
        log += &format!("pic {team} 3 1 #{team}\nplv #{team} 2\npie {team} 3 1\n");
    }
    log += &format!("pbc #1 {}\npdi #3\nseg {}\n", "long ".repeat(300), name(5));
    log.into_bytes()
}

fn shown_content(tester: &Tester, root: &str) -> Vec<Gd<Control>> {
    let mut shown = Vec::new();
    for node in subtree(&tester.node(root)) {
        if let Ok(control) = node.try_cast::<Control>()
            && control.is_visible_in_tree()
            && CONTENT.iter().any(|class| control.is_class(*class))
        {
            shown.push(control);
        }
    }
    shown
}

/// Checks that each control below `root` lies within the window, has the room it needs, and covers no other.
pub fn check_places(tester: &Tester, root: &str, scene: &str) {
    let screen = tester.window.get_visible_rect().grow(1.0);
    let shown = shown_content(tester, root);
    assert!(shown.len() >= 2, "{scene} shows nothing");
    for (index, control) in shown.iter().enumerate() {
        let rect = control.get_global_rect();
        let place = format!(
            "{} in {scene} at {}",
            control.get_path(),
            tester.window.get_size()
        );
        let needs = control.get_combined_minimum_size();
        let has_room = rect.size.x >= needs.x && rect.size.y >= needs.y.max(LEAST_HEIGHT);
        assert!(
            screen.encloses(rect) && has_room,
            "{place} is clipped: {rect}"
        );
        for other in &shown[index + 1..] {
            let overlaps = rect
                .grow(-0.5)
                .intersects_exclude_borders(other.get_global_rect());
            assert!(
                !overlaps || control.is_ancestor_of(other),
                "{place} overlaps {}",
                other.get_path()
            );
        }
    }
    if tester.shows("TeamPanel") {
        let fits = tester.rect("TeamPanel/Card").size.y <= tester.rect("TeamPanel").size.y;
        assert!(fits, "the scoreboard outgrows its room in {scene}");
    }
}

/// Enters or leaves the presentation, and keeps the window's size.
async fn toggle_presentation(tester: &mut Tester, size: Vector2i) {
    tester.act("present").await;
    tester.window.set_size(size);
    tester.frames(2).await;
}

/// Checks that the milestone of a team of 40 wide letters does not spill over the panels.
pub async fn a_long_team_name_is_announced_within_the_board(mut tester: Tester) {
    tester.window.set_size(SMALLEST_FULL_SIZE);
    let mut server = watch_live(&tester, SMALL_GAME).await;
    toggle_presentation(&mut tester, SMALLEST_FULL_SIZE).await;
    let team = "W".repeat(40);
    let lines = format!("tna {team}\npnw #9 0 0 1 4 {team}\nplv #9 5\n");
    server.write_all(lines.as_bytes()).unwrap();
    let cards = tester.node::<AnnouncementCards>("AnnouncementCards");
    tester
        .until("the level is announced", |_| {
            cards.bind().renderer.words().contains("WW")
        })
        .await;
    tester.frames(2).await;
    // In a presentation the cards move up into the top bar, so the room reaches the window's top.
    let board = tester.rect("Middle/BoardArea");
    let room = board.expand(Vector2::new(board.position.x, 0.0));
    assert!(room.encloses(cards.get_global_rect()));
    let ink = Ink::of(&cards.clone().upcast());
    assert_eq!(cards.bind().renderer.clipped(&ink), Vec::<String>::new());
    toggle_presentation(&mut tester, SMALLEST_FULL_SIZE).await;
}

/// Checks the places of the controls in the menus, tabs and end screens, at each size and in each language.
pub async fn nothing_is_clipped_or_overlaps_at_any_size(mut tester: Tester) {
    for language in LANGUAGE_ACTIONS {
        tester.act(language).await;
        check_places_at_each_size(&mut tester).await;
    }
}

async fn check_places_at_each_size(tester: &mut Tester) {
    for size in SIZES {
        tester.window.set_size(size);
        let missing = format!("/{}", "missing/".repeat(30));
        tester.world.bind().open_file(missing.as_str().into());
        tester
            .until("the error shows", |app| app.trouble().is_some())
            .await;
        tester.frames(3).await;
        assert_eq!(tester.window.get_size(), size);
        check_places(tester, "StartScreen", "the start menu");

        tester.open(&crowded_game()).await;
        toggle_presentation(tester, size).await;
        check_places(tester, "Layout", "the presentation");
        tester.act("to_end").await;
        check_places(tester, "Layout", "the presentation's end screen");
        toggle_presentation(tester, size).await;
        check_places(tester, "Layout", "the end screen");
        for action in [
            "dismiss_end",
            "next_player",
            "heat_visits",
            "tab_log",
            "tab_charts",
            "tab_bots",
            "tab_server",
        ] {
            tester.act(action).await;
            check_places(tester, "Layout", action);
        }
        tester.act("tab_server").await;
        for (action, screen) in MENUS {
            tester.act(action).await;
            check_places(tester, screen, screen);
        }
    }
}

/// Lists the words on show that have too little room, in any menu or panel.
pub fn cut_words(tester: &Tester) -> Vec<String> {
    let mut cut = Vec::new();
    for control in shown_content(tester, "Hud") {
        // The heading ends in a server's or a file's name, which may have any length and is meant to be cut.
        if control.get_name() == "Heading" {
            continue;
        }
        let ink = Ink::of(&control.clone().upcast());
        let words = match_class! { control.clone(),
                   list @ RowList => list.bind().renderer.clipped(&ink),
                   chart @ ChartView => chart.bind().renderer.clipped(&ink),

        teams @ TeamPanel => teams.bind().renderer.clipped(&ink),
                   ground @ WorldStatusPanel => ground.bind().renderer.clipped(&ink),
                   label @ Label => Vec::from_iter(cut_label(&label)),
                   // The others ask for the room that their words need, which `check_places` looks at.
                   _ => Vec::new(),
               };
        for line in words {
            cut.push(format!(
                "{}: {line}",
                control.get_parent().unwrap().get_name()
            ));
        }
    }
    cut
}

fn cut_label(label: &Gd<Label>) -> Option<String> {
    let words = label.atr(&label.get_text().to_string());
    let is_cut = if label.get_autowrap_mode() == AutowrapMode::OFF {
        let font = label.get_theme_font("font")?;
        let size = label.get_theme_font_size("font_size");
        font.get_string_size_ex(&words).font_size(size).done().x > label.get_size().x
    } else {
        label.get_visible_line_count() < label.get_line_count()
    };
    is_cut.then(|| words.to_string())
}

/// Goes through the panels and menus in a small window and in each language, and fails on any words that do not fit.
pub async fn no_words_of_an_ordinary_game_are_cut_short(mut tester: Tester) {
    let mut cut = BTreeSet::new();
    for language in LANGUAGE_ACTIONS {
        tester = tester.restart(new_world()).await;
        tester.act(language).await;
        cut.extend(cut_words_on_a_tour(&mut tester).await);
    }
    assert!(cut.is_empty(), "{cut:#?}");
}

async fn cut_words_on_a_tour(tester: &mut Tester) -> BTreeSet<String> {
    tester.window.set_size(SMALLEST_FULL_SIZE);
    let mut cut = BTreeSet::new();
    let server = watch_live(tester, SMALL_GAME).await;
    tester.act("tab_server").await;
    cut.extend(cut_words(tester));
    drop(server);
    tester
        .until("the close is told", |app| app.trouble().is_some())
        .await;
    cut.extend(cut_words(tester));
    tester.act("leave").await;
    tester
        .until("the recording is listed", |_| tester.shows("Library"))
        .await;
    check_places(tester, "StartScreen", "the start menu with recordings");
    cut.extend(cut_words(tester));

    tester.open(&demo_log(1)).await;
    tester.world.bind().seek_to_line(20_000);
    let actions = "tab_inspect next_player zoom_in marker_back marker_back deselect tab_charts chart_players \
        chart_food chart_ground heat_deraumere tab_bots tab_server back settings back help list_gamepad back back to_end present";
    for action in actions.split_whitespace() {
        tester.act(action).await;
        cut.extend(cut_words(tester));
    }
    toggle_presentation(tester, SMALLEST_FULL_SIZE).await;
    cut
}

async fn picture_of(tester: &Tester, area: Rect2) -> Gd<Image> {
    tester.frames(2).await;
    RenderingServer::singleton().force_draw();
    let picture = tester.window.get_texture().unwrap().get_image().unwrap();
    picture.get_region(area.to_rect2i()).unwrap()
}

/// Checks, by the pixels drawn, that a tall stack of accents stays within its own row.
pub async fn a_row_never_draws_over_its_neighbours(tester: Tester) {
    const ROW_HEIGHT: f32 = 24.0;
    // The list is given the marks itself, because text from the network has lost most of them by then.
    let mut list = RowList::new_alloc();
    list.set_theme(tester.node::<Control>("Layout").get_theme().as_ref());
    list.set_size(Vector2::new(200.0, 5.0 * ROW_HEIGHT));
    let mut background = godot::classes::ColorRect::new_alloc();
    background.set_color(Color::BLACK);
    background.set_size(list.get_size());
    background.add_child(&list);
    tester.node::<Node>("Hud").add_child(&background);

    let tall = format!("a{}b{}", "\u{301}".repeat(80), "\u{323}".repeat(80));
    let mut rows = vec![Row::default(); 5];
    rows[2] = Row::new([Cell::new(tall)]);
    list.bind_mut().show_listing(rows.into());
    let mut inked_rows = Vec::new();
    for row in 0..5 {
        let area = Rect2::from_components(0.0, row as f32 * ROW_HEIGHT, 200.0, ROW_HEIGHT);
        let mut picture = picture_of(&tester, area).await;
        picture.convert(godot::classes::image::Format::L8);
        if picture.get_data().as_slice().iter().any(|light| *light > 0) {
            inked_rows.push(row);
        }
    }
    assert_eq!(inked_rows, [2]);
}
