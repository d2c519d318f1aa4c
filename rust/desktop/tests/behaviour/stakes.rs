//! A spectator can tell who leads, what is about to happen, and what has just happened.

use app::Command;
use app::panels::{self, Scoreboard, Tone};
use history::Transport;
use words::Language;
use world::{Level, PlayerId};

use crate::{TestViewer, announcements};

/// Returns a timed log in which red's players, from #1 on, start a ritual for level 8 after 10 seconds.
///
/// The ritual lasts 30 seconds.
pub fn last_ritual(players: u32) -> String {
    let mut log = "0.000 msz 30 30\n0.000 sgt 10\n0.000 pnw #20 1 1 1 7 blue\n".to_owned();
    let mut ids = String::new();
    for id in 1..=players {
        log += &format!("0.000 pnw #{id} 4 5 1 7 red\n");
        ids += &format!(" #{id}");
    }
    log += &format!("10.000 pic 4 5 7{ids}\n");
    // A server that falls silent is taken to be paused.
    for second in 11..40 {
        log += &format!("{second}.000 ppo #20 1 1 {}\n", second % 2 + 1);
    }
    log
}

/// Returns the whole of that game, which red wins.
pub fn won_game() -> String {
    let mut log = last_ritual(6) + "40.000 pie 4 5 1\n";
    for id in 1..=6 {
        log += &format!("40.000 plv #{id} 8\n");
    }
    log + "40.000 seg red\n"
}

fn scoreboard(viewer: &TestViewer) -> Scoreboard {
    panels::scoreboard(viewer.app(), viewer.game())
}

/// Returns what the scoreboard says of the lead, for two teams whose players have these levels.
fn lead_of(red: &[u8], blue: &[u8]) -> String {
    let mut log = "msz 9 9\ntna red\ntna blue\n".to_owned();
    for (id, level) in red.iter().enumerate() {
        log += &format!("pnw #{id} 0 0 1 {level} red\n");
    }
    for (id, level) in (100..).zip(blue) {
        log += &format!("pnw #{id} 0 0 1 {level} blue\n");
    }
    let lead = scoreboard(&TestViewer::with_log(log)).lead;
    format!("{} | {}", lead.headline, lead.detail)
}

#[test]
fn the_scoreboard_says_who_leads_and_by_what() {
    assert_eq!(lead_of(&[], &[]), "No players | ");
    assert_eq!(lead_of(&[2], &[4, 3]), "blue leads | by 4 levels");
    assert_eq!(lead_of(&[3], &[2]), "red leads | by one level");
    assert_eq!(lead_of(&[2, 2], &[3]), "blue leads | by its best players");
    assert_eq!(lead_of(&[2, 1], &[2]), "red leads | by having more players");
    assert_eq!(
        lead_of(&[3, 3, 1], &[3, 3, 1]),
        "2 teams are tied | each with 2 at level 3"
    );
}

#[test]
fn the_ritual_that_would_win_is_counted_down() {
    let mut viewer = TestViewer::with_log(won_game());
    viewer.go_to_tick(325.0);
    let card = panels::announcements(viewer.app()).remove(0);
    assert_eq!(card.text, "red could win in 7.5 s");
    assert_eq!(
        card.detail.unwrap(),
        "Ritual for level 8: 6 players on (4, 5)"
    );
    assert_eq!(card.progress, Some(0.75));
    assert!(card.is_large);

    let in_french = words::in_language(Language::French, || announcements(viewer.app()));
    assert_eq!(in_french, ["red peut gagner dans 7,5 s"]);

    viewer.go_to_tick(405.0);
    assert_eq!(announcements(viewer.app()), ["red wins"]);
}

#[test]
fn only_the_players_who_would_be_at_the_last_level_count_towards_a_win() {
    let first_card = |log: String| announcements(TestViewer::with_log(log).app()).remove(0);
    assert_eq!(first_card(last_ritual(5)), "red tries for level 8");
    assert_eq!(
        first_card(last_ritual(6) + "39.000 pdi #3\n"),
        "red tries for level 8"
    );
    let with_one_already_there = last_ritual(5) + "39.000 pnw #9 0 0 1 8 red\n";
    assert_eq!(first_card(with_one_already_there), "red could win in 1.0 s");
}

#[test]
fn a_new_level_and_the_same_teams_next_ritual_share_a_card() {
    let viewer = TestViewer::with_log(
        "0.000 msz 9 9\n0.000 sgt 10\n0.000 pnw #1 0 0 1 1 red\n0.000 pnw #2 0 0 1 2 blue\n\
         5.000 plv #1 2\n6.000 pic 0 0 2 #1 #2\n",
    );
    assert_eq!(announcements(viewer.app()), ["Level 2 for red"]);
    let detail = panels::announcements(viewer.app()).remove(0).detail;
    assert_eq!(
        detail.unwrap(),
        "Level 3 in 30.0 s: ritual of 2 players on (0, 0)"
    );
}

#[test]
fn lesser_news_gives_way_to_the_ritual_that_would_win() {
    let news = "39.000 pnw #30 0 0 1 1 green\n39.000 pnw #31 0 0 1 1 green\n39.000 plv #30 2\n39.000 pdi #31\n";
    let viewer = TestViewer::with_log(last_ritual(6) + news);
    assert_eq!(announcements(viewer.app()), ["red could win in 1.0 s"]);
}

#[test]
fn the_director_leaves_any_shot_for_the_ritual_that_would_win() {
    let rival = "0.000 pnw #21 25 25 1 7 blue\n9.000 pic 25 25 7 #21\n10.000 pic";
    let mut viewer = TestViewer::with_log(won_game().replace("10.000 pic", rival));
    viewer.send(Command::Replay);
    viewer.go_to_tick(95.0);
    viewer.send(Command::Present);
    for _ in 0..30 {
        viewer.update(0.1);
    }
    let camera = viewer.app().camera();
    let mut figures = viewer.app().instances().figures.iter();
    let leader = figures.find(|figure| figure.id == PlayerId(1)).unwrap();
    assert!(
        camera
            .project(leader.feet)
            .distance(camera.free_area().center())
            < 150.0
    );
}

#[test]
fn a_new_level_and_a_death_are_news_for_a_few_seconds_even_after_a_seek() {
    let mut viewer = TestViewer::with_log(
        "0.000 msz 9 9\n0.000 sgt 10\n0.000 tna red\n0.000 tna blue\n\
         0.000 pnw #1 0 0 1 1 red\n0.000 pnw #2 0 0 1 3 blue\n\
         5.000 plv #1 2\n6.000 pdi #2\n20.000 ppo #1 1 0 1\n",
    );
    viewer.go_to_tick(65.0);
    assert_eq!(
        announcements(viewer.app()),
        ["Level 2 for red", "blue loses a level 3 player"]
    );
    let teams = scoreboard(&viewer).teams;
    assert_eq!(teams[0].level.tone, Tone::Good);
    assert_eq!(teams[1].figure.tone, Tone::Bad);

    for tick in [40.0, 100.0] {
        viewer.go_to_tick(tick);
        assert_eq!(panels::announcements(viewer.app()), []);
    }
}

#[test]
fn the_end_screen_replays_the_winning_moment_on_the_board_alone() {
    let pictured_level = |viewer: &TestViewer| {
        let player = viewer.game().pictured().world().player(PlayerId(1));
        player.unwrap().level.unwrap()
    };
    let mut viewer = TestViewer::with_log(won_game());
    viewer.send(Command::Transport(Transport::End));
    let end = viewer.game().playback.now();

    viewer.update(2.0);
    assert_eq!(announcements(viewer.app()), ["Replay: the winning moment"]);
    assert_eq!(pictured_level(&viewer).get(), 7);
    assert_eq!(viewer.game().playback.now(), end);
    assert!(viewer.app().shows_end_screen());

    viewer.update(3.0);
    assert!(viewer.game().is_replaying_win());
    assert_eq!(pictured_level(&viewer), Level::LAST);
    viewer.update(3.0);
    assert!(!viewer.game().is_replaying_win());

    viewer.send(Command::Present);
    viewer.update(9.0);
    assert!(
        viewer.game().is_replaying_win(),
        "a presentation repeats it"
    );
    viewer.send(Command::DismissEnd);
    assert!(!viewer.game().is_replaying_win());
}

#[test]
fn long_names_are_shortened_so_that_they_still_differ() {
    let names = [
        "The_Incredible_Students_Of_Lyon_1",
        "The_Incredible_Students_Of_Lyon_2",
        "Équipe_de_la_promotion_A_de_Montpellier",
        "Équipe_de_la_promotion_B_de_Montpellier",
    ];
    let mut log = "msz 9 9\n".to_owned();
    for name in names {
        log += &format!("tna {name}\n");
    }
    let teams = scoreboard(&TestViewer::with_log(log)).teams;
    let differences = ["on_1", "on_2", "n_A_", "n_B_"];
    for ((team, name), difference) in teams.iter().zip(names).zip(differences) {
        assert_eq!(team.whole_name, name);
        assert!(team.name.contains(difference), "{}", team.name);
        assert!(team.name.chars().count() <= 17, "{}", team.name);
    }
}

#[test]
fn the_clock_starts_with_the_first_player_and_the_ticks_with_the_server() {
    let mut viewer = TestViewer::new();
    let path = viewer.path("game.log");
    let log = "0.000 msz 9 9\n0.000 sgt 10\n60.000 pnw #1 0 0 1 1 red\n62.500 seg red\n";
    std::fs::write(&path, log).unwrap();
    viewer.send(Command::Open { path, game: None });
    assert_eq!(
        viewer.game().playback.now().tick,
        600.0,
        "a replay skips the wait"
    );
    assert_eq!(viewer.game().seconds(), 0.0);

    viewer.send(Command::Transport(Transport::End));
    let results = panels::results(viewer.app(), viewer.game());
    assert_eq!(results.subtitle, "won after 0:02.5");
}
