//! Each way in which real servers differ, as a few lines with the right state and findings.
//!
//! The lines of a game are written as one text, parted by `|`. A line that starts with `@TICK `
//! arrives at that tick, and so do those after it. A text without any is a plain log.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use world::*;

/// A map, two teams, and player 1, who stands on (2, 2) and faces north.
const OPENING: &str = "msz 10 10|tna A|tna B|pnw #1 2 2 1 1 A";
const NO_CODES: [&str; 0] = [];

/// A game after some lines, with what was seen on the way.
struct Played {
    world: WorldState,
    /// The codes of the findings, in the order in which `check` lists them.
    codes: Vec<String>,
    /// The final outcome of each ritual that has ended.
    outcomes: Vec<Outcome>,
}

impl Played {
    /// Returns the state as `zappy_gui state` prints it.
    fn state(&self) -> Value {
        json!(Report::new(&self.world))
    }

    /// Returns the part of that state that describes one player.
    fn player(&self, id: u32) -> Value {
        let report = Report::new(&self.world);
        json!(report.players.iter().find(|player| player.id.0 == id))
    }

    fn food_of(&self, id: u32) -> Value {
        self.player(id)["inventory"][0].clone()
    }
}

#[derive(Default)]
struct OutcomeCollector {
    outcomes: Vec<Outcome>,
    /// The ritual to which each outcome belongs.
    rituals: Vec<RitualId>,
}

impl Observer for OutcomeCollector {
    fn event(&mut self, _world: &WorldState, event: Event<'_>) {
        match event {
            Event::RitualEnded { ritual, outcome } => {
                self.rituals.push(ritual.id);
                self.outcomes.push(outcome);
            }
            Event::RitualRevised { ritual, outcome } => {
                let index = self.rituals.iter().position(|ended| *ended == ritual);
                self.outcomes[index.expect("only an ended ritual is revised")] = outcome;
            }
            _ => {}
        }
    }
}

/// Plays a whole game.
fn play(lines: &str) -> Played {
    let mut world = WorldState::default();
    let mut referee = Referee::default();
    let mut collector = OutcomeCollector::default();
    let mut when = if lines.contains('@') {
        When::Tick(0.0)
    } else {
        When::Estimated
    };
    for mut line in lines.split('|') {
        if let Some(timed) = line.strip_prefix('@') {
            let (tick, rest) = timed.split_once(' ').unwrap();
            when = When::Tick(tick.parse().unwrap());
            line = rest;
        }
        referee.apply(&mut world, line.as_bytes(), when, &mut collector);
    }
    let mut codes = Vec::new();
    for finding in referee.into_findings().sorted() {
        codes.push(finding.code.to_string());
    }
    Played {
        world,
        codes,
        outcomes: collector.outcomes,
    }
}

/// Plays the opening, and then some more lines.
fn after(lines: &str) -> Played {
    play(&format!("{OPENING}|{lines}"))
}

#[test]
fn things_told_before_the_map_are_kept_if_they_fit() {
    let game = play("bct 1 0 4 0 0 0 0 0 0|enw 1 -1 8 8|enw 2 -1 30 8|pnw 0 2 3 1 1 A|msz 10 10");

    let state = game.state();
    assert_eq!(state["tiles"][1][0], 4);
    assert_eq!(state["tiles"][2], Value::Null);
    let egg = json!({"id": 1, "parent": null, "team": null, "x": 8, "y": 8});
    assert_eq!(state["eggs"], json!([egg]));
    assert_eq!(game.player(0)["y"], 3);
}

#[test]
fn the_dead_stay_dead_until_announced_again() {
    let stray_lines = after("pdi #1|pdi #1|ppo #1 2 1 1");
    assert_eq!(stray_lines.state()["players"], json!([]));

    let successor = after("pin #1 2 2 9 1 0 0 0 0 0|pdi #1|pnw #1 5 5 2 1 B").player(1);
    assert_eq!(successor["team"], "B");
    assert_eq!(successor["inventory"], Value::Null);
}

#[test]
fn a_player_never_announced_is_shown_with_what_is_known() {
    let expected = json!({
        "id": 7,
        "team": null,
        "x": 1,
        "y": 1,
        "orientation": 2,
        "level": null,
        "inventory": null,
        "incanting": false,
    });
    assert_eq!(after("ppo #7 1 1 2").player(7), expected);
}

#[test]
fn pin_moves_a_player_only_where_ppo_is_silent() {
    let without_ppo = after("pin #1 3 2 9 0 0 0 0 0 0");
    assert_eq!(without_ppo.player(1)["x"], 3);

    let against_ppo = after("ppo #1 2 2 2|pin #1 7 7 9 0 0 0 0 0 0");
    assert_eq!(against_ppo.player(1)["x"], 2);

    let ejected = after("pnw #2 2 2 1 1 B|ppo #2 2 2 2|pex #2|pin #1 3 2 9 0 0 0 0 0 0");
    assert_eq!(ejected.player(1)["x"], 3);

    let came_after_the_eject =
        after("pnw #2 5 5 1 1 A|ppo #2 5 5 1|pex #2|pnw #1 5 5 1 1 A|pin #1 7 7 9 0 0 0 0 0 0");
    assert_eq!(came_after_the_eject.player(1)["x"], 5);
}

#[test]
fn an_eject_may_have_moved_those_who_stood_on_its_tile_until_they_are_placed_again() {
    let mut crowd = String::new();
    for id in 2..40 {
        crowd += &format!("pnw #{id} {} {} 1 1 A|", id % 10, 5 + id / 10);
    }
    // Players 50 and 51 are there for the eject, and 52 comes after it.
    let eject = "pnw #50 2 2 1 1 B|pnw #51 2 2 1 1 B|pex #1|pnw #52 2 2 1 1 B|";
    // Many ejects elsewhere change how the first one is stored, but not the answer.
    for count in [0, 1, 30] {
        let elsewhere: String = (10..10 + count).map(|id| format!("pex #{id}|")).collect();
        let world = after(&format!("{crowd}{eject}{elsewhere}ppo #51 2 2 1")).world;

        let displaced = |id: &u32| world.may_be_displaced(world.player(PlayerId(*id)).unwrap());
        assert!([1, 50].iter().all(displaced), "after {count} more");
        assert!(![2, 51, 52].iter().any(displaced), "after {count} more");
    }
}

#[test]
fn north_and_orientations_are_learnt_from_moves() {
    assert_eq!(after("ppo #1 3 2 2").state()["north"], Value::Null);
    assert_eq!(after("ppo #1 2 1 1").state()["north"], "y-1");

    let reversed = after("ppo #1 2 3 1|ppo #1 2 4 1|ppo #1 2 4 3");
    assert_eq!(reversed.state()["north"], "y+1");
    assert_eq!(reversed.player(1)["orientation"], 3);

    // This server numbers up, down, left and right from 0 to 3.
    let own_order = after("ppo #1 2 2 0|ppo #1 2 1 0|ppo #1 2 1 2|ppo #1 1 1 2|ppo #1 0 1 2");
    assert_eq!(own_order.state()["north"], "y-1");
    assert_eq!(own_order.player(1)["orientation"], 4);
}

#[test]
fn only_a_move_that_an_eject_may_have_caused_is_left_out_of_the_compass() {
    let pushed = after("pnw #2 2 2 2 1 B|ppo #1 3 2 1|pex #2|ppo #2 3 2 2|ppo #1 4 2 1|pex #2");
    assert_eq!(pushed.player(1)["orientation"], 1);
    assert_eq!(pushed.player(2)["orientation"], 2);

    let turned_since = after("pnw #2 2 2 1 1 A|ppo #1 2 1 1|ppo #1 2 1 2|pex #2");
    assert_eq!(turned_since.state()["north"], "y-1");
}

#[test]
fn food_counted_in_ticks_is_shown_in_units() {
    let just_joined = after("@50 pnw #0 2 2 1 1 A|pin #0 2 2 1245 0 0 0 0 0 0");
    assert_eq!(just_joined.food_of(0), 10);

    let runs_down_fast = after("pin #1 2 2 1245 0 0 0 0 0 0|pin #1 2 2 1155 0 0 0 0 0 0");
    assert_eq!(runs_down_fast.food_of(1), 10);

    let gains_many = after("pin #1 2 2 500 1 0 0 0 0 0|pgt #1 0|pin #1 2 2 615 1 0 0 0 0 0");
    assert_eq!(gains_many.food_of(1), 5);
}

#[test]
fn much_food_is_not_taken_for_ticks() {
    let was_there_before = after("pin #1 2 2 1100 0 0 0 0 0 0");
    assert_eq!(was_there_before.food_of(1), 1100);

    let gains_one = after("pin #1 2 2 500 1 0 0 0 0 0|pgt #1 0|pin #1 2 2 501 1 0 0 0 0 0");
    assert_eq!(gains_one.food_of(1), 501);
}

#[test]
fn levels_overrule_the_result_of_a_ritual() {
    use Outcome::{Failed, Succeeded};
    let check = |lines: &str, expected: &[Outcome]| {
        assert_eq!(after(lines).outcomes, expected, "{lines}");
    };

    check("pic 2 2 1 #1|plv #1 2|pie 2 2 0", &[Succeeded]);
    check("pic 2 2 1 #1|pie 2 2 0|plv #1 2", &[Succeeded]);
    check("pic 2 2 1 #1|pie 2 2 1|plv #1 1", &[Failed]);
    check(
        "pic 2 2 2 #1|pie 2 2 ok|pic 2 2 3 #1|pie 2 2 ko",
        &[Succeeded, Failed],
    );
    check(
        "pic 2 2 1 #1|plv #1 2|pie 2 2 2|pic 2 2 2 #1|pie 2 2 2",
        &[Succeeded, Failed],
    );
    check(
        "pic 2 2 1 #1|pie 2 2 1|pic 2 2 1 #1|plv #1 2|pie 2 2 2",
        &[Failed, Succeeded],
    );
}

#[test]
fn a_ritual_that_was_started_again_gets_the_result() {
    let game = after("pic 2 2 1 #1|pic 2 2 1 #1|pie 2 2 1|plv #1 2");
    assert_eq!(game.player(1)["incanting"], false);
}

#[test]
fn a_ritual_without_a_result_frees_its_players() {
    let just_due = after("@0 pic 2 2 1 #1|@300 smg x");
    assert_eq!(just_due.player(1)["incanting"], true);

    let overdue = after("@0 pic 2 2 1 #1|@400 smg x");
    assert_eq!(overdue.player(1)["incanting"], false);

    let plain_log = after(&format!("pic 2 2 1 #1{}", "|pbc #1 x".repeat(60)));
    assert_eq!(plain_log.outcomes, [Outcome::TimedOut]);
}

#[test]
fn a_server_slower_than_its_time_unit_is_waited_for() {
    let after_slow_ritual = |lines: &str| {
        after(&format!(
            "@0 pic 2 2 1 #1|@400 smg x|@500 plv #1 2|pie 2 2 1|{lines}"
        ))
    };

    let plays_on = after_slow_ritual("ppo #1 2 1 1|@1000 ppo #1 2 0 1");
    assert_eq!(plays_on.codes, NO_CODES);

    let still_slow = after_slow_ritual("pic 2 2 2 #1|@1000 smg x");
    assert_eq!(still_slow.player(1)["incanting"], true);

    let caught_up =
        after_slow_ritual("pic 2 2 2 #1|@800 plv #1 3|pie 2 2 1|pic 2 2 3 #1|@1300 smg x");
    assert_eq!(caught_up.player(1)["incanting"], false);
}

#[test]
fn a_new_player_knows_its_parent_even_when_the_egg_id_is_garbage() {
    for hatching in [
        "pnw #2 2 2 1 1 A|ebo #4",
        "ebo #4|pnw #2 2 2 1 1 A",
        "pnw #2 2 2 1 1 A|ebo #15257",
    ] {
        let world = after(&format!("enw #4 #1 2 2|{hatching}")).world;

        let child = world.player(PlayerId(2)).unwrap();
        assert_eq!(child.parent, Some(Life(0)), "{hatching}");
        assert_eq!(world.eggs().len(), 0, "{hatching}");
    }
}

#[test]
fn an_egg_told_gone_twice_takes_no_other_with_it() {
    let game = after("enw #0 #1 2 2|enw #1 #1 2 2|edi #0|pnw #2 2 2 1 1 A|ebo #0");
    assert_eq!(game.state()["eggs"][0]["id"], 1);
}

#[test]
fn a_server_that_announces_nobody_may_use_an_id_again() {
    let game = play("msz 9 9|ppo #1 2 2 1|pdi #1|ppo #1 5 5 1");
    assert_eq!(game.player(1)["x"], 5);
}

#[test]
fn a_pin_that_has_been_false_is_not_believed_after_an_eject() {
    let game = after("ppo #1 2 2 2|pin #1 0 0 9 0 0 0 0 0 0|pex #1|pin #1 0 0 9 0 0 0 0 0 0");
    assert_eq!(game.player(1)["x"], 2);
}

#[test]
fn an_answer_does_not_pass_for_a_push() {
    let mut world = WorldState::default();
    let mut referee = Referee::default();
    for line in format!("{OPENING}|pgt #1 1").split('|') {
        referee.apply(&mut world, line.as_bytes(), When::Tick(0.0), &mut ());
    }

    // The first request is too early to show that nothing was pushed, and the second is not.
    referee.asked(&world, b"bct 2 2", 2.0);
    referee.asked(&world, b"pin #1", 12.0);

    let findings = referee.into_findings();
    let findings = findings.sorted();
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].code, Code::UntoldInventory);
    assert_eq!(&*findings[0].text, "pgt #1 1");
}

#[test]
fn internal_teams_are_left_out() {
    let game = play("msz 5 5|tna -SERVER|tna GRAPHIC|tna red|pnw #1 0 0 1 1 red");
    assert_eq!(game.state()["teams"], json!(["red"]));
}

#[test]
fn a_plain_log_is_timed_by_its_actions() {
    let tick_after = |lines: &str| after(&format!("pnw #2 0 0 1 1 B|{lines}")).world.now().tick;

    // The two players act at the same time, and the last line changes nothing.
    let two_steps = "ppo #1 2 1 1|ppo #2 0 9 1|ppo #1 2 0 1|ppo #1 2 0 1";
    assert_eq!(tick_after(two_steps), 14.0);
    assert_eq!(tick_after("pic 2 2 1 #1|smg x|pie 2 2 0"), 300.0);
    // A failure on the very next line is a refusal, which takes no time.
    assert_eq!(tick_after("pic 2 2 1 #1|pie 2 2 0"), 0.0);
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
        assert_eq!(after(lines).codes, [code], "{lines}");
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
        // A step across the edge is no jump.
        "ppo #1 2 1 1|ppo #1 2 0 1|ppo #1 2 9 1",
        // A broadcast may quote a message.
        "pbc #1 tell pdi #2",
    ] {
        assert_eq!(after(lines).codes, NO_CODES, "{lines}");
    }
}

#[test]
fn the_server_is_not_blamed_for_the_other_lines_of_a_saved_terminal() {
    let game = play("$ nc localhost 4242|WELCOME\r|GRAPHIC||msz 10 10\r|msz|plv #1|^C");
    assert_eq!(game.codes, NO_CODES);
}

#[test]
fn limits_are_refused_by_name() {
    let too_wide = Limit::MapSide {
        width: 1025,
        height: 3,
    };
    assert_eq!(play("msz 1025 3").world.exceeded(), Some(too_wide));

    let mut lines = String::from("msz 1024 1024");
    for id in 0..=Limit::PLAYERS {
        lines += &format!("|pnw #{id} 0 0 1 1 A");
    }
    let crowded = play(&lines).world;
    assert_eq!(crowded.players().len(), Limit::PLAYERS);
    assert_eq!(crowded.exceeded(), Some(Limit::Players));
}

#[test]
fn a_clone_of_the_largest_map_shares_what_has_not_changed() {
    let mut lines = String::from("msz 1024 1024");
    for diagonal in 0..1024 {
        lines += &format!("|bct {diagonal} {diagonal} 1 0 0 0 0 0 0");
    }
    let original = play(&lines).world;

    let mut changed = original.clone();
    changed.apply(b"bct 5 5 2 0 0 0 0 0 0", When::Estimated, &mut ());

    assert!(changed.bytes_beyond(Some(&original)) < 400_000);
    assert_eq!(
        original.tile(Position::new(5, 5)).unwrap()[Resource::Food],
        1
    );
    assert_eq!(changed.tiles().unwrap().totals()[0], 1025);
}

#[test]
fn hearing_reaches_round_the_edges() {
    let size = MapSize::new(10, 10).unwrap();
    let corner = Position::new(0, 0);
    let heard = |north, source| rules::heard_from(size, north, corner, Heading::MinusY, source);

    let sources = [
        corner,
        Position::new(0, 8),
        Position::new(9, 9),
        Position::new(7, 0),
        Position::new(9, 1),
        Position::new(0, 4),
        Position::new(2, 2),
        Position::new(1, 0),
        Position::new(1, 9),
    ];
    let directions = sources.map(|source| heard(North::MinusY, source));
    assert_eq!(directions, [0, 1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(heard(North::PlusY, Position::new(1, 0)), 3);
}

#[test]
fn sight_reaches_round_the_edges() {
    let size = MapSize::new(10, 10).unwrap();
    let corner = Position::new(0, 0);

    let seen: Vec<_> = rules::vision(size, corner, Heading::MinusY, Level::FIRST).collect();

    let row_ahead = [9, 0, 1].map(|x| Position::new(x, 9));
    assert_eq!(seen[0], corner);
    assert_eq!(seen[1..], row_ahead);
}

/// Makes lines with small numbers, so that they often concern the same players and tiles.
fn any_line() -> impl Strategy<Value = String> {
    prop_oneof![
        "(msz|plv|pgt|pdr|pex|pdi|ebo|edi|pie|ppo|pic|enw|sgt|seg|tna|pfk)( #?[0-4]){1,5}",
        "pnw [0-4] [0-4] [0-4] [0-4] [1-3] [AB]",
        "(bct|pin)( [0-4]){8,10}",
        "[ -~]{0,12}",
    ]
}

fn assert_is_consistent(world: &WorldState) {
    for id in world.players().filter_map(|player| player.ritual) {
        assert!(world.rituals().any(|ritual| ritual.id == id));
    }
    let Some(tiles) = world.tiles() else {
        return;
    };
    let size = tiles.size();
    for position in world.players().filter_map(|player| player.position) {
        assert!(size.contains(position));
    }
    for egg in world.eggs() {
        assert!(size.contains(egg.position));
    }
    let stocks = size.positions().filter_map(|position| tiles.get(position));
    let food: u64 = stocks.map(|stock| u64::from(stock[Resource::Food])).sum();
    assert_eq!(food, tiles.totals()[0]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn any_lines_leave_a_consistent_state(lines in prop::collection::vec(any_line(), 0..200)) {
        // An `@` would be read as a tick.
        let game = play(&lines.join("|").replace('@', ""));
        assert_is_consistent(&game.world);
    }
}
