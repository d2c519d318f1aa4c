//! Streams that mislead a reader who believes every line, each with what really happened.

use serde_json::{Value, json};
use world::rules::{SiburRule, heard_from};
use world::*;

const OPENING: &str = "msz 10 10|tna red|tna blue|pnw #1 2 2 1 1 red";

/// A game after some lines, with what was seen on the way.
#[derive(Default)]
struct Played {
    world: WorldState,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    codes: Vec<Code>,
    pushers: Vec<u32>,
    eject_lines: Vec<u32>,
    rises: u32,
}

impl Observer for Seen {
    fn event(&mut self, world: &WorldState, event: Event<'_>) {
        match event {
            Event::Ejected { pusher } => {
                self.pushers.push(pusher.id.0);
                self.eject_lines.push(world.now().line);
            }
            Event::Leveled { .. } => self.rises += 1,
            _ => {}
        }
    }

    fn finding(&mut self, code: Code) {
        self.codes.push(code);
    }
}

impl Played {
    fn state(&self) -> Value {
        json!(Report::new(&self.world))
    }

    fn player(&self, id: u32) -> Value {
        let report = Report::new(&self.world);
        json!(report.players.iter().find(|player| player.id.0 == id))
    }

    /// Returns a player's x, y and orientation.
    fn stance(&self, id: u32) -> Value {
        let player = self.player(id);
        json!([player["x"], player["y"], player["orientation"]])
    }

    fn egg_ids(&self) -> Vec<u32> {
        let report = Report::new(&self.world);
        report.eggs.iter().map(|egg| egg.id.0).collect()
    }

    fn found(&self, code: Code) -> bool {
        self.seen.codes.contains(&code)
    }
}

/// Plays a plain log, whose lines are parted by `|`.
fn play(lines: &str) -> Played {
    let mut played = Played::default();
    for line in lines.split('|') {
        played
            .world
            .apply(line.as_bytes(), When::Estimated, &mut played.seen);
    }
    played
}

fn after(lines: &str) -> Played {
    play(&format!("{OPENING}|{lines}"))
}

#[test]
fn the_sibur_rule_follows_the_stones_that_a_ritual_uses_up() {
    let ritual = |before: u32, after: u32| {
        format!(
            "bct 4 4 0 1 1 {before} 0 0 0|pic 4 4 2 #2 #3|pie 4 4 1|bct 4 4 0 0 0 {after} 0 0 0"
        )
    };
    let rule = |lines: &str| after(lines).world.sibur_rule();
    assert_eq!(rule("sgt 100"), SiburRule::Unknown);
    assert_eq!(rule(&ritual(0, 0)), SiburRule::NotNeeded);
    assert_eq!(rule(&ritual(2, 2)), SiburRule::NotNeeded);
    assert_eq!(rule(&ritual(1, 0)), SiburRule::Needed);

    let hidden_top_up = [ritual(0, 0), ritual(1, 0), ritual(2, 1)].join("|");
    assert_eq!(rule(&hidden_top_up), SiburRule::Needed);
    let taken_after_failure = ritual(0, 0).replace("pie 4 4 1", "pie 4 4 0");
    assert_eq!(rule(&taken_after_failure), SiburRule::Unknown);

    let world = after(&ritual(0, 0)).world;
    let sibur_from = |level| {
        let needs = world.ritual_needs(Level::new(level).unwrap()).unwrap();
        needs.stones[Resource::Sibur]
    };
    assert_eq!([sibur_from(2), sibur_from(3)], [0, 1]);
}

#[test]
fn a_sound_comes_from_where_the_reference_server_says() {
    // What a listener in the middle hears from each tile, as it sees them when facing up.
    const HEARD: [&str; 9] = [
        "222111888",
        "222211888",
        "222218888",
        "332218887",
        "333307777",
        "344456677",
        "444456666",
        "444556666",
        "444555666",
    ];
    let size = MapSize::new(13, 11).unwrap();
    let listener = Position::new(1, 9);
    // With north at y+1 the borders lie on the same tiles, and left and right change places.
    for (north, names) in [(North::MinusY, "012345678"), (North::PlusY, "018765432")] {
        for heading in Heading::ALL {
            for (ahead, row) in (-4..=4).rev().zip(HEARD) {
                let mut heard = String::new();
                for right in -4..=4 {
                    let way = heading.step() * ahead + heading.right().step() * right;
                    let source = size.offset(listener, way);
                    let direction = heard_from(size, north, listener, heading, source);
                    heard.push(names.as_bytes()[usize::from(direction)].into());
                }
                assert_eq!(heard, row, "{ahead} ahead, {heading:?}, north at {north:?}");
            }
        }
    }
}

#[test]
fn a_size_opens_another_game_once_a_terminal_has_connected_again() {
    let is_split = |lines: &str| after(lines).world.is_ended_by(b"msz 10 10");

    assert!(is_split("^C|$ nc localhost 4242|GRAPHIC"));
    assert!(is_split("\x1b[?2004l\rWELCOME\r"));
    assert!(!is_split("ppo #1 2 1 1"));
    assert!(!is_split("pbc #1 WELCOME"));
    assert!(!is_split("seg red"));
}

#[test]
fn a_name_cut_short_is_no_team() {
    let ended = after("seg re");
    assert_eq!(ended.state()["winner"], Value::Null);
    assert_eq!(ended.state()["teams"], json!(["red", "blue"]));
    assert!(ended.found(Code::NameCutShort));

    let joined = after("pnw #2 3 3 1 1 bl");
    assert_eq!(joined.state()["teams"], json!(["red", "blue"]));
    assert_eq!(joined.player(2)["team"], Value::Null);
    assert_eq!(joined.stance(2), json!([3, 3, 1]));
    assert!(joined.found(Code::NameCutShort));

    assert_eq!(after("seg re|seg red").state()["winner"], "red");
    assert_eq!(after("tna re|seg re").state()["winner"], "re");
    assert_eq!(after("seg green").state()["winner"], "green");
}

#[test]
fn an_answer_about_a_blank_player_changes_nothing() {
    let pushed = "pnw #0 6 7 2 3 red|pin #0 6 7 8 1 0 0 0 0 0|ppo #0 6 7 3";
    let answers = "plv #0 1|pin #0 0 0 10 0 0 0 0 0 0|ppo #0 0 0 1|plv #0 1";
    let played = after(&format!("{pushed}|{answers}"));
    assert_eq!(played.player(0), after(pushed).player(0));
    assert!(played.found(Code::ContradictingAnswer));

    let walked_on = after(&format!("{pushed}|{answers}|ppo #0 6 8 3|{answers}"));
    assert_eq!(walked_on.stance(0), json!([6, 8, 3]));
}

#[test]
fn an_answer_about_another_player_changes_nothing() {
    let pushed = "pnw #2 7 7 2 1 blue|pgt #2 4|pin #2 7 7 9 0 0 0 1 0 0|pin #1 2 2 9 0 0 0 0 0 0";
    let played = after(&format!("{pushed}|pin #1 7 7 9 0 0 0 1 0 0|ppo #1 7 7 2"));
    assert_eq!(played.player(1), after(pushed).player(1));
    assert!(played.found(Code::ContradictingAnswer));
}

#[test]
fn a_teleport_and_an_untold_walk_are_still_believed() {
    for lines in [
        "pin #1 2 2 9 0 0 0 0 0 0|ppo #1 0 0 1|pin #1 0 0 10 0 0 0 0 0 0",
        "ppo #1 2 2 1|pin #1 2 2 9 0 0 0 0 0 0|pin #1 0 0 8 0 0 0 0 0 0|ppo #1 0 0 1",
    ] {
        let played = after(lines);
        assert_eq!(played.stance(1), json!([0, 0, 1]), "{lines}");
        assert!(!played.found(Code::ContradictingAnswer), "{lines}");
    }
}

#[test]
fn a_stray_id_is_no_player_until_it_has_a_place() {
    for stray in [
        "plv #9 2",
        "pgt #9 0",
        "pdr #9 0",
        "pex #9",
        "pfk #9",
        "pbc #9 x",
        "pin #9 1 0 0 0 0 0 0",
    ] {
        let played = after(&format!("{stray}|{stray}"));
        assert_eq!(played.world.players().len(), 1, "{stray}");
        assert!(played.found(Code::UnknownPlayer), "{stray}");
    }
    assert_eq!(after("plv #9 4|ppo #9 5 5 1").player(9)["level"], 4);

    // On a server that tells nothing but events, a player shows itself by acting again.
    assert_eq!(play("msz 9 9|pgt #9 0").world.players().len(), 0);
    assert_eq!(play("msz 9 9|pgt #9 0|pgt #9 1").world.players().len(), 1);
}

#[test]
fn the_egg_under_a_new_player_hatches_whatever_id_is_given() {
    let eggs = "enw #4 #1 3 3|enw #5 #1 6 6";
    for hatching in [
        "ebo #-1|pnw #2 3 3 1 1 red",
        "pnw #2 3 3 1 1 red|ebo #-1",
        "ebo #77|pnw #2 3 3 1 1 red",
        "pnw #2 3 3 1 1 red|ebo #5",
    ] {
        let played = after(&format!("{eggs}|{hatching}"));
        assert_eq!(played.egg_ids(), [5], "{hatching}");
        let newborn = played.world.player(PlayerId(2)).unwrap();
        assert_eq!(newborn.parent, Some(Life(0)), "{hatching}");
    }
    let other_team = after(&format!("{eggs}|ebo #-1|pnw #2 3 3 1 1 blue"));
    assert_eq!(other_team.egg_ids(), [4, 5]);
}

#[test]
fn joins_may_count_orientations_from_0_while_moves_count_from_1() {
    let idlers = "msz 10 10|pnw #1 1 1 0 1 red|pnw #2 2 2 2 1 red|pnw #3 3 3 1 1 red";
    for proof in [
        "ppo #3 4 3 2",
        "ppo #3 3 3 3|ppo #3 3 3 4|ppo #3 3 3 1|ppo #3 3 3 2",
    ] {
        let played = play(&format!("{idlers}|{proof}"));
        let facings = [1, 2, 3].map(|id| played.player(id)["orientation"].clone());
        assert_eq!(facings, [1, 3, 2], "{proof}");
        assert!(played.found(Code::JoinOrientation), "{proof}");
    }

    let no_zero_yet = after("pnw #2 5 5 1 1 red|pnw #3 7 7 3 1 red|ppo #1 3 2 2|ppo #2 6 5 2");
    assert_eq!(no_zero_yet.stance(3), json!([7, 7, 4]));

    let both_from_zero = play(&format!("{idlers}|ppo #3 4 3 1|ppo #3 4 3 0"));
    assert_eq!(both_from_zero.stance(2), json!([2, 2, 3]));
    assert!(!both_from_zero.found(Code::JoinOrientation));

    let only_moves_from_zero = after("pnw #2 5 5 4 1 red|ppo #1 2 1 0");
    assert_eq!(only_moves_from_zero.stance(2), json!([5, 5, 4]));
}

#[test]
fn a_success_raises_its_players_where_no_level_is_told() {
    let level = |lines: &str| after(lines).player(1)["level"].clone();
    let success = "pic 2 2 1 #1|pie 2 2 1";
    assert_eq!(level(&format!("{success}|ppo #1 2 1 1")), 2);
    assert_eq!(level(&format!("{success}|seg red")), 2);
    assert_eq!(level(&format!("{success}|pic 2 2 2 #1|pie 2 2 1")), 3);
    assert_eq!(level("pic 2 2 2 #1|pie 2 2 ok|pic 2 2 3 #1|pie 2 2 ok"), 3);
    assert_eq!(level("pic 2 2 1 #1|pie 2 2 0|ppo #1 2 1 1"), 1);

    let confirmed = after(&format!("{success}|pgt #1 0|plv #1 2"));
    assert_eq!(confirmed.player(1)["level"], 2);
    assert_eq!(confirmed.seen.rises, 1);

    let pair = after(
        "pnw #2 2 2 1 1 red|pnw #3 2 2 1 1 red|pic 2 2 1 #1 #2 #3|ppo #3 3 2 1|pie 2 2 1|pgt #1 0",
    );
    assert_eq!([2, 3].map(|id| pair.player(id)["level"].clone()), [2, 1]);
}

#[test]
fn what_the_server_tells_overrules_an_inferred_level() {
    let level = |lines: &str| after(lines).player(1)["level"].clone();
    let inferred = "pic 2 2 1 #1|pie 2 2 1|pgt #1 0";
    assert_eq!(level(&format!("{inferred}|plv #1 1")), 1);
    assert_eq!(level(&format!("{inferred}|pic 2 2 1 #1")), 1);
    let tells_levels = "pic 2 2 1 #1|pie 2 2 1|plv #1 2";
    assert_eq!(
        level(&format!("{tells_levels}|pic 2 2 2 #1|pie 2 2 1|pgt #1 0")),
        2
    );
}

/// Player 1 faces north. Player 2 faces east and player 3 north, on its tile.
const CROWDED_TILE: &str = "pnw #2 2 2 2 1 blue|pnw #3 2 2 1 1 blue";

#[test]
fn an_eject_is_credited_once_to_its_pusher_where_victims_are_named() {
    for eject in [
        "ppo #3 2 1 1|ppo #2 2 1 2|pex #3|pex #2",
        "pex #2|pex #3|ppo #2 2 1 2|ppo #3 2 1 1",
        "pex #2|ppo #2 2 1 2|pex #3|ppo #3 2 1 1",
        "pex #3|ppo #3 2 1 1|pex #2|ppo #2 2 1 2",
        "pex #1|pex #2|pex #3|ppo #2 2 1 2|ppo #3 2 1 1",
    ] {
        let played = after(&format!("{CROWDED_TILE}|{eject}|smg over"));
        assert_eq!(played.seen.pushers, [1], "{eject}");
        assert!(played.found(Code::EjectNamesVictim), "{eject}");
    }
}

#[test]
fn a_named_pusher_keeps_its_eject() {
    for (eject, pushers) in [
        ("ppo #2 2 1 2|ppo #3 2 1 1|pex #1", &[1][..]),
        ("pex #1|ppo #2 2 1 2|ppo #3 2 1 1", &[1]),
        // It walks on, before any victim's move is told.
        ("pex #1|ppo #1 2 1 1", &[1]),
        // It walks off a tile on which another faces the same way, and then ejects.
        ("ppo #3 2 1 1|pex #3", &[3]),
        // A victim strikes back.
        (
            "ppo #2 2 1 2|ppo #3 2 1 1|pex #1|ppo #3 3 1 1|pex #2",
            &[1, 2],
        ),
    ] {
        let played = after(&format!("{CROWDED_TILE}|{eject}|smg over"));
        assert_eq!(played.seen.pushers, pushers, "{eject}");
        assert!(!played.found(Code::EjectNamesVictim), "{eject}");
    }
    let credited_late = after(&format!("{CROWDED_TILE}|pex #1|smg over"));
    assert_eq!(credited_late.seen.eject_lines, [7]);
}
