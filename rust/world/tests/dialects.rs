//! Each way in which real servers differ, as a few lines with the right state and findings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use world::*;

const OPENING: &str = "msz 10 10|tna A|tna B|pnw #1 2 2 1 1 A";

/// Lines are parted by `|`. One that starts with `@TICK ` arrives then; without any, the log is plain.
fn play(lines: &str) -> (WorldState, Vec<String>) {
    let (mut world, mut referee) = (WorldState::default(), Referee::default());
    let mut when = if lines.contains('@') {
        When::Tick(0.0)
    } else {
        When::Estimated
    };
    for mut line in lines.split('|') {
        if let Some((tick, rest)) = line.strip_prefix('@').and_then(|line| line.split_once(' ')) {
            (when, line) = (When::Tick(tick.parse().unwrap()), rest);
        }
        referee.apply(&mut world, line.as_bytes(), when, &mut ());
    }
    (
        world,
        referee
            .into_findings()
            .sorted()
            .iter()
            .map(|finding| finding.code.to_string())
            .collect(),
    )
}

fn state(lines: &str) -> Value {
    json!(Report::new(&play(lines).0))
}

fn after(lines: &str) -> Value {
    state(&format!("{OPENING}|{lines}"))
}

fn codes(lines: &str) -> Vec<String> {
    play(&format!("{OPENING}|{lines}")).1
}

fn outcomes(lines: &str) -> Vec<Outcome> {
    struct Outcomes(Vec<Outcome>);
    impl Observer for Outcomes {
        fn event(&mut self, _: &WorldState, event: Event<'_>) {
            match event {
                Event::RitualEnded { outcome, .. } => self.0.push(outcome),
                Event::RitualRevised { ritual, outcome } => self.0[ritual.0 as usize] = outcome,
                _ => {}
            }
        }
    }
    let (mut world, mut seen) = (WorldState::default(), Outcomes(Vec::new()));
    format!("{OPENING}|{lines}")
        .split('|')
        .for_each(|line| world.apply(line.as_bytes(), When::Estimated, &mut seen));
    seen.0
}

#[test]
fn things_told_before_the_map_are_kept_if_they_fit() {
    let state = state("bct 1 0 4 0 0 0 0 0 0|enw 1 -1 8 8|enw 2 -1 30 8|pnw 0 2 3 1 1 A|msz 10 10");
    assert_eq!(
        (&state["tiles"][1][0], &state["tiles"][2]),
        (&json!(4), &Value::Null)
    );
    assert_eq!(
        state["eggs"],
        json!([{"id": 1, "parent": null, "team": null, "x": 8, "y": 8}])
    );
    assert_eq!(state["players"][0]["y"], 3);
}

#[test]
fn the_dead_stay_dead_until_announced_again() {
    assert_eq!(after("pdi #1|pdi #1|ppo #1 2 1 1")["players"], json!([]));
    let reborn = &after("pin #1 2 2 9 1 0 0 0 0 0|pdi #1|pnw #1 5 5 2 1 B")["players"][0];
    assert_eq!(
        (&reborn["team"], &reborn["inventory"]),
        (&json!("B"), &Value::Null)
    );
}

#[test]
fn a_player_never_announced_is_shown_with_what_is_known() {
    let expected = json!({"id": 7, "team": null, "x": 1, "y": 1, "orientation": 2, "level": null, "inventory": null, "incanting": false});
    assert_eq!(after("ppo #7 1 1 2")["players"][1], expected);
}

#[test]
fn pin_moves_a_player_only_where_ppo_is_silent() {
    assert_eq!(after("pin #1 3 2 9 0 0 0 0 0 0")["players"][0]["x"], 3);
    let came_after_the_eject =
        "pnw #2 5 5 1 1 A|ppo #2 5 5 1|pex #2|pnw #1 5 5 1 1 A|pin #1 7 7 9 0 0 0 0 0 0";
    assert_eq!(after(came_after_the_eject)["players"][0]["x"], 5);
    assert_eq!(
        after("ppo #1 2 2 2|pin #1 7 7 9 0 0 0 0 0 0")["players"][0]["x"],
        2
    );
    assert_eq!(
        after("pnw #2 2 2 1 1 B|ppo #2 2 2 2|pex #2|pin #1 3 2 9 0 0 0 0 0 0")["players"][0]["x"],
        3
    );
}

#[test]
fn an_eject_may_have_moved_those_who_stood_on_its_tile_until_they_are_placed_again() {
    let crowd: String = (2..40)
        .map(|id| format!("|pnw #{id} {} {} 1 1 A", id % 10, 5 + id / 10))
        .collect();
    for others in [0, 1, 30] {
        let ejects: String = (10..10 + others).map(|id| format!("|pex #{id}")).collect();
        let lines = format!(
            "{OPENING}{crowd}|pnw #50 2 2 1 1 B|pnw #51 2 2 1 1 B|pex #1|pnw #52 2 2 1 1 B{ejects}|ppo #51 2 2 1"
        );
        let (world, _) = play(&lines);
        let displaced = [1, 50, 51, 52, 2]
            .map(|id| world.may_be_displaced(world.player(PlayerId(id)).unwrap()));
        assert_eq!(
            displaced,
            [true, true, false, false, false],
            "after {others} more"
        );
    }
}

#[test]
fn north_and_orientations_are_learnt_from_moves() {
    assert_eq!(after("ppo #1 3 2 2")["north"], Value::Null);
    assert_eq!(after("ppo #1 2 1 1")["north"], "y-1");
    let down = after("ppo #1 2 3 1|ppo #1 2 4 1|ppo #1 2 4 3");
    assert_eq!(
        (&down["north"], &down["players"][0]["orientation"]),
        (&json!("y+1"), &json!(3))
    );
    // Up, down, left and right as 0 to 3.
    let own_order = after("ppo #1 2 2 0|ppo #1 2 1 0|ppo #1 2 1 2|ppo #1 1 1 2|ppo #1 0 1 2");
    assert_eq!(
        (&own_order["north"], &own_order["players"][0]["orientation"]),
        (&json!("y-1"), &json!(4))
    );
    assert_eq!(
        after("pnw #2 2 2 1 1 A|ppo #1 2 1 1|ppo #1 2 1 2|pex #2")["north"],
        "y-1",
        "it had turned since"
    );
    let pushed = after("pnw #2 2 2 2 1 B|ppo #1 3 2 1|pex #2|ppo #2 3 2 2|ppo #1 4 2 1|pex #2");
    assert_eq!(
        [0, 1].map(|index| &pushed["players"][index]["orientation"]),
        [1, 2],
        "a push is no step"
    );
}

#[test]
fn food_counted_in_ticks_is_shown_in_units() {
    assert_eq!(
        after("@50 pnw #0 2 2 1 1 A|pin #0 2 2 1245 0 0 0 0 0 0")["players"][0]["inventory"][0],
        10
    );
    assert_eq!(
        after("pin #1 2 2 1245 0 0 0 0 0 0|pin #1 2 2 1155 0 0 0 0 0 0")["players"][0]["inventory"]
            [0],
        10
    );
    assert_eq!(
        after("pin #1 2 2 1100 0 0 0 0 0 0")["players"][0]["inventory"][0],
        1100,
        "a late joiner may meet a hoarder"
    );
    assert_eq!(
        after("pin #1 2 2 500 1 0 0 0 0 0|pgt #1 0|pin #1 2 2 615 1 0 0 0 0 0")["players"][0]["inventory"]
            [0],
        5
    );
    assert_eq!(
        after("pin #1 2 2 500 1 0 0 0 0 0|pgt #1 0|pin #1 2 2 501 1 0 0 0 0 0")["players"][0]["inventory"]
            [0],
        501
    );
}

#[test]
fn levels_have_the_last_word_on_a_ritual() {
    use Outcome::*;
    assert_eq!(outcomes("pic 2 2 1 #1|plv #1 2|pie 2 2 0"), [Succeeded]);
    assert_eq!(outcomes("pic 2 2 1 #1|pie 2 2 0|plv #1 2"), [Succeeded]);
    assert_eq!(outcomes("pic 2 2 1 #1|pie 2 2 1|plv #1 1"), [Failed]);
    assert_eq!(
        outcomes("pic 2 2 2 #1|pie 2 2 ok|pic 2 2 3 #1|pie 2 2 ko"),
        [Succeeded, Failed]
    );
    assert_eq!(
        outcomes("pic 2 2 1 #1|plv #1 2|pie 2 2 2|pic 2 2 2 #1|pie 2 2 2"),
        [Succeeded, Failed]
    );
    assert_eq!(
        outcomes("pic 2 2 1 #1|pie 2 2 1|pic 2 2 1 #1|plv #1 2|pie 2 2 2"),
        [Failed, Succeeded]
    );
    assert_eq!(
        after("pic 2 2 1 #1|pic 2 2 1 #1|pie 2 2 1|plv #1 2")["players"][0]["incanting"],
        false,
        "a retry gets the result"
    );
    assert_eq!(
        outcomes(&format!("pic 2 2 1 #1{}", "|pbc #1 x".repeat(60))),
        [TimedOut]
    );
}

#[test]
fn a_ritual_without_a_result_frees_its_players() {
    assert_eq!(
        after("@0 pic 2 2 1 #1|@300 smg x")["players"][0]["incanting"],
        true
    );
    assert_eq!(
        after("@0 pic 2 2 1 #1|@400 smg x")["players"][0]["incanting"],
        false
    );
}

#[test]
fn a_server_slower_than_its_time_unit_is_waited_for() {
    let late = "@0 pic 2 2 1 #1|@400 smg x|@500 plv #1 2|pie 2 2 1";
    assert_eq!(
        codes(&format!("{late}|ppo #1 2 1 1|@1000 ppo #1 2 0 1")),
        [""; 0]
    );
    let incanting_at =
        |lines: &str| after(&format!("{late}|{lines}"))["players"][0]["incanting"].clone();
    assert_eq!(incanting_at("pic 2 2 2 #1|@1000 smg x"), true);
    assert_eq!(
        incanting_at("pic 2 2 2 #1|@800 plv #1 3|pie 2 2 1|pic 2 2 3 #1|@1300 smg x"),
        false,
        "it has caught up"
    );
}

#[test]
fn a_hatchling_knows_its_parent_even_when_the_egg_id_is_garbage() {
    for hatching in [
        "pnw #2 2 2 1 1 A|ebo #4",
        "ebo #4|pnw #2 2 2 1 1 A",
        "pnw #2 2 2 1 1 A|ebo #15257",
    ] {
        let (world, _) = play(&format!("{OPENING}|enw #4 #1 2 2|{hatching}"));
        assert_eq!(
            (
                world.player(PlayerId(2)).unwrap().parent,
                world.eggs().len()
            ),
            (Some(Life(0)), 0),
            "{hatching}"
        );
    }
}

#[test]
fn an_egg_told_gone_twice_takes_no_other_with_it() {
    assert_eq!(
        after("enw #0 #1 2 2|enw #1 #1 2 2|edi #0|pnw #2 2 2 1 1 A|ebo #0")["eggs"][0]["id"],
        1
    );
}

#[test]
fn a_server_that_announces_nobody_may_use_an_id_again() {
    assert_eq!(
        state("msz 9 9|ppo #1 2 2 1|pdi #1|ppo #1 5 5 1")["players"][0]["x"],
        5
    );
}

#[test]
fn a_pin_that_has_lied_is_not_believed_after_an_eject() {
    assert_eq!(
        after("ppo #1 2 2 2|pin #1 0 0 9 0 0 0 0 0 0|pex #1|pin #1 0 0 9 0 0 0 0 0 0")["players"]
            [0]["x"],
        2
    );
}

#[test]
fn an_answer_does_not_pass_for_a_push() {
    let (mut world, mut referee) = (WorldState::default(), Referee::default());
    format!("{OPENING}|pgt #1 1")
        .split('|')
        .for_each(|line| referee.apply(&mut world, line.as_bytes(), When::Tick(0.0), &mut ()));
    referee.asked(&world, b"bct 2 2", 2.0);
    referee.asked(&world, b"pin #1", 12.0);
    let findings = referee.into_findings();
    assert_eq!(
        findings
            .sorted()
            .iter()
            .map(|it| (it.code, &*it.text))
            .collect::<Vec<_>>(),
        [(Code::UntoldInventory, "pgt #1 1")]
    );
}

#[test]
fn internal_teams_are_left_out() {
    assert_eq!(
        state("msz 5 5|tna -SERVER|tna GRAPHIC|tna red|pnw #1 0 0 1 1 red")["teams"],
        json!(["red"])
    );
}

#[test]
fn a_plain_log_is_paced_by_its_actions() {
    let tick = |lines: &str| {
        play(&format!("{OPENING}|pnw #2 0 0 1 1 B|{lines}"))
            .0
            .now()
            .tick
    };
    assert_eq!(
        tick("ppo #1 2 1 1|ppo #2 0 9 1|ppo #1 2 0 1|ppo #1 2 0 1"),
        14.0
    );
    assert_eq!(
        [
            tick("pic 2 2 1 #1|smg x|pie 2 2 0"),
            tick("pic 2 2 1 #1|pie 2 2 0")
        ],
        [300.0, 0.0]
    );
}

#[test]
fn each_fault_gets_its_code() {
    let empty_tile = "bct 2 2 0 0 0 0 0 0 0";
    for (lines, code) in [
        ("ko", "unknown-message"),
        ("pin #1 8 1 0 0 0 0 2", "missing-field"),
        ("pdi #1 1", "extra-field"),
        ("pfk #1pex #1", "missing-newline"),
        ("ppo #1 10 2 2", "off-the-map"),
        ("ppo #1 2 2 0", "bad-orientation"),
        ("plv #9 1", "unknown-player"),
        ("@0 suc\r", "carriage-return"),
        ("pbc #1 hellopdi #1", "glued-text"),
        ("ppo #1 4 2 1", "jump"),
        ("plv #1 2", "level-without-ritual"),
        ("seg A", "early-win"),
        ("ebo #3", "unknown-egg"),
        (
            "pgt #1 1|pin #1 2 2 9 1 0 0 0 0 0|ppo #1 2 1 1",
            "untold-tile",
        ),
        (
            &format!("pin #1 2 2 9 0 0 0 0 0 0|pgt #1 1|pin #1 2 2 9 0 0 0 0 0 0|{empty_tile}"),
            "idle-take",
        ),
        (
            &format!("{empty_tile}|pic 2 2 1 #1|plv #1 2|pie 2 2 1"),
            "ritual-without-stones",
        ),
        (
            "pnw #2 0 0 1 2 A|pic 0 0 2 #2|plv #2 3|pie 0 0 1",
            "ritual-without-players",
        ),
        (
            "@0 pic 2 2 1 #1|@400 ppo #1 2 1 1|@800 ppo #1 2 0 1",
            "missing-result",
        ),
        (
            "@0 pic 2 2 1 #1|@300 pie 2 2 1|ppo #1 2 1 1|@800 ppo #1 2 0 1",
            "untold-level",
        ),
        (
            "pic 2 2 1 #1|pie 2 2 1|pic 2 2 2 #1|pie 2 2 0",
            "untold-level",
        ),
        ("@900 pie 2 2 0", "result-without-ritual"),
        (
            "@0 pic 2 2 1 #1|@9 plv #1 2|pie 2 2 1|pie 2 2 0",
            "result-without-ritual",
        ),
    ] {
        assert_eq!(codes(lines), [code], "{lines}");
    }
}

#[test]
fn what_the_reference_server_does_raises_nothing() {
    for lines in [
        // A late joiner sees the end of a ritual only.
        "plv #1 2|pie 2 2 1",
        // The linemate came with a top-up, which is never pushed.
        "@0 bct 2 2 0 0 0 0 0 0 0|@90 pic 2 2 1 #1|@390 plv #1 2|pie 2 2 1|bct 2 2 0 0 0 0 0 0 0",
        // One action is enough to see it.
        "@0 bct 2 2 0 0 0 0 0 0 0|@6.5 pic 2 2 1 #1|@306 plv #1 2|pie 2 2 1|bct 2 2 0 0 0 0 0 0 0",
        // The operator paused the game.
        "@0 pic 2 2 1 #1|@5000 pie 2 2 0|ppo #1 2 1 1|@6000 ppo #1 2 0 1",
        // The first result is of a ritual that began before the observer came.
        "@0 pic 2 2 1 #1|@200 pie 2 2 0|@300 pie 2 2 1|plv #1 2",
        "ppo #1 2 1 1|ppo #1 2 0 1|ppo #1 2 9 1",
        "pbc #1 tell pdi #2",
    ] {
        assert_eq!(codes(lines), [""; 0], "{lines}");
    }
    assert_eq!(
        play("$ nc localhost 4242|WELCOME\r|GRAPHIC||msz 10 10\r|msz|plv #1|^C").1,
        [""; 0]
    );
}

#[test]
fn limits_are_refused_by_name() {
    assert_eq!(
        play("msz 1025 3").0.exceeded(),
        Some(Limit::MapSide {
            width: 1025,
            height: 3
        })
    );
    let crowd: String = (0..=Limit::PLAYERS)
        .map(|id| format!("|pnw #{id} 0 0 1 1 A"))
        .collect();
    let (world, _) = play(&format!("msz 1024 1024{crowd}"));
    assert_eq!(
        (world.players().len(), world.exceeded()),
        (Limit::PLAYERS, Some(Limit::Players))
    );
}

#[test]
fn a_clone_of_the_largest_map_shares_what_has_not_changed() {
    let tiles: String = (0..1024)
        .map(|at| format!("|bct {at} {at} 1 0 0 0 0 0 0"))
        .collect();
    let (before, _) = play(&format!("msz 1024 1024{tiles}"));
    let mut after = before.clone();
    after.apply(b"bct 5 5 2 0 0 0 0 0 0", When::Estimated, &mut ());
    assert!(after.bytes_beyond(Some(&before)) < 400_000);
    assert_eq!(
        (
            before.tile(Position::new(5, 5)).unwrap().0[0],
            after.tiles().unwrap().totals()[0]
        ),
        (1, 1025)
    );
}

#[test]
fn hearing_and_sight_reach_round_the_edges() {
    let (size, corner) = (MapSize::new(10, 10).unwrap(), Position::new(0, 0));
    let heard =
        |north, x, y| rules::heard_from(size, north, corner, Heading::MinusY, Position::new(x, y));
    let around = [
        (0, 0),
        (0, 8),
        (9, 9),
        (7, 0),
        (9, 1),
        (0, 4),
        (2, 2),
        (1, 0),
        (1, 9),
    ];
    assert_eq!(
        around.map(|(x, y)| heard(North::MinusY, x, y)),
        [0, 1, 2, 3, 4, 5, 6, 7, 8]
    );
    assert_eq!(heard(North::PlusY, 1, 0), 3);
    let seen: Vec<_> = rules::vision(size, corner, Heading::MinusY, Level::FIRST)
        .map(|at| (at.x, at.y))
        .collect();
    assert_eq!(seen, [(0, 0), (9, 9), (0, 9), (1, 9)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_lines_leave_a_sound_state(lines in prop::collection::vec(prop_oneof![
        "(msz|plv|pgt|pdr|pex|pdi|ebo|edi|pie|ppo|pic|enw|sgt|seg|tna|pfk)( #?[0-4]){1,5}",
        "pnw [0-4] [0-4] [0-4] [0-4] [1-3] [AB]",
        "(bct|pin)( [0-4]){8,10}",
        "[ -~]{0,12}",
    ], 0..200)) {
        let (world, _) = play(&lines.join("|").replace('@', ""));
        if let Some(size) = world.size() {
            prop_assert!(world.players().filter_map(|player| player.position).all(|at| size.contains(at)));
            prop_assert!(world.eggs().all(|egg| size.contains(egg.position)));
            let food: u64 = size.positions().filter_map(|at| world.tile(at)).map(|tile| u64::from(tile.0[0])).sum();
            prop_assert_eq!(food, world.tiles().unwrap().totals()[0]);
        }
        let running: Vec<_> = world.rituals().map(|ritual| ritual.id).collect();
        prop_assert!(world.players().filter_map(|player| player.ritual).all(|id| running.contains(&id)));
    }
}
