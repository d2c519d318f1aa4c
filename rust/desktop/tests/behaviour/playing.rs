//! A game that `play` runs, and the controls of its own clock.

use app::{Action, App, panels};
use launch::{Bot, Play, RuleBook, ServerSetup, Source, Team};
use world::Ending;

use crate::TestViewer;

/// A game between built-in bots, whose troublemakers die well before anyone wins.
fn fast_game() -> Play {
    let team = |name: &str| Team {
        name: name.to_owned(),
        bot: Bot::BuiltIn,
    };
    Play {
        teams: vec![team("red"), team("blue")],
        server: ServerSetup {
            width: 14,
            height: 14,
            slots: 6,
            time_unit: 100,
            seed: 2,
            rules: RuleBook::Reference,
            exposes_eggs: true,
            is_fast: true,
        },
        bots: 6,
        fills_eggs: false,
        max_ticks: None,
        stops_on_failed_ritual: false,
        stops_on_death: false,
        keeper: "unused".into(),
        folder: ".".into(),
    }
}

fn watch(play: Play) -> TestViewer {
    let mut viewer = TestViewer::new();
    viewer.headless.app.start(Source::Play(Box::new(play)));
    viewer
}

fn press(viewer: &mut TestViewer, action: &str) {
    viewer.send(Action::named(action).unwrap().command.clone());
}

fn clock_says(app: &App, text: &str) -> bool {
    panels::game_clock(app).is_some_and(|caption| caption.text.contains(text))
}

fn last_tick(app: &App) -> f64 {
    app.game()
        .map_or(0.0, |game| game.history().index().last_tick)
}

fn ending(app: &App) -> Option<Ending> {
    app.game()?.history().index().ending
}

#[test]
fn a_game_stops_at_a_death_and_is_stepped_and_leaves_no_gap_in_its_history() {
    let mut straight_through = watch(fast_game());
    straight_through.wait_until(|app| ending(app) == Some(Ending::Won));

    let mut viewer = watch(Play {
        stops_on_death: true,
        ..fast_game()
    });
    viewer.wait_until(|app| clock_says(app, "died") && last_tick(app) > 0.0);
    let stop_on_death = &Action::named("stop_on_death").unwrap().command;
    assert!(viewer.app().control(stop_on_death).active);
    let stopped_at = last_tick(viewer.app());

    // The first step only tells the bots of the death.
    press(&mut viewer, "step_game");
    viewer.wait_until(|app| clock_says(app, "paused"));
    assert_eq!(last_tick(viewer.app()), stopped_at);
    press(&mut viewer, "step_game");
    viewer.wait_until(|app| last_tick(app) > stopped_at);
    assert!(last_tick(viewer.app()) <= stopped_at + 7.0);

    press(&mut viewer, "stop_on_death");
    press(&mut viewer, "pause_game");
    viewer.wait_until(|app| ending(app) == Some(Ending::Won) && app.game_clock().is_none());
    assert_eq!(last_tick(viewer.app()), last_tick(straight_through.app()));
    assert!(!viewer.app().control(stop_on_death).enabled);
}

#[test]
fn a_game_that_nobody_wins_says_why_it_has_ended() {
    let mut viewer = watch(Play {
        max_ticks: Some(100),
        ..fast_game()
    });
    viewer.wait_until(|app| {
        panels::banner(app).is_some_and(|banner| banner.text.contains("last tick"))
    });
    assert_eq!(
        panels::heading(viewer.app()).unwrap().text,
        "Over: red vs blue"
    );
    assert!(!viewer.app().can_set_time_unit());
}

#[test]
fn a_bot_that_cannot_start_brings_the_start_menu_back_with_the_cause() {
    let mut play = fast_game();
    play.teams[0].bot = Bot::Command(vec!["./no such bot".into()]);
    let mut viewer = watch(play);
    viewer.wait_until(App::shows_start_menu);
    assert!(viewer.app().trouble().unwrap().contains("./no such bot"));
}
