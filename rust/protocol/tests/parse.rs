//! What the parser makes of correct lines, of lines that it forgives, and of lines that it refuses.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::{
    EggId, Facing, Level, Message, ParseError, Parsed, PlayerId, Position, Quirks, Resource,
    RitualReport, Stock, parse,
};

// These are the values that the lines below spell out.
const POSITION: Position = Position::new(3, 14);
const PLAYER: PlayerId = PlayerId(7);
const EGG: EggId = EggId(5);
const STOCK: Stock = Stock([10, 1, 2, 3, 4, 5, 6]);

fn parsed(line: &str) -> Parsed<'_> {
    parse(line.as_bytes()).unwrap()
}

/// Checks that a line gives `message`, with nothing forgiven and nothing left over.
#[track_caller]
fn assert_clean(line: &str, message: Message<'_>) {
    let expected = Parsed {
        message,
        quirks: Quirks::empty(),
        glued: None,
    };
    assert_eq!(parsed(line), expected);
}

/// Checks that a line gives the same message as `clean_line`, and exactly these `quirks`.
#[track_caller]
fn assert_forgiven(line: &str, clean_line: &str, quirks: Quirks) {
    assert_eq!(parsed(line).message, parsed(clean_line).message);
    assert_eq!(parsed(line).quirks, quirks);
}

#[test]
fn messages_about_the_game_parse_without_quirks() {
    assert_clean("WELCOME", Message::Greeting);
    assert_clean(
        "msz 10 12",
        Message::MapSize {
            width: 10,
            height: 12,
        },
    );
    assert_clean(
        "bct 3 14 10 1 2 3 4 5 6",
        Message::Tile {
            position: POSITION,
            stock: STOCK,
        },
    );
    assert_clean("tna les bleus", Message::Team { name: b"les bleus" });
    assert_clean(
        "sgt 100",
        Message::TimeUnit {
            ticks_per_second: 100,
        },
    );
    assert_clean(
        "sst 5",
        Message::TimeUnitSet {
            ticks_per_second: 5,
        },
    );
    assert_clean("seg red", Message::GameOver { winner: b"red" });
    assert_clean("smg", Message::ServerText { text: b"" });
    assert_clean("suc", Message::UnknownCommand);
    assert_clean("sbp", Message::BadParameter);
}

#[test]
fn messages_about_a_players_state_parse_without_quirks() {
    let level = Level::new(2).unwrap();
    let facing = Facing::new(4);
    assert_clean(
        "pnw #7 3 14 4 2 42",
        Message::PlayerJoined {
            id: PLAYER,
            position: POSITION,
            facing,
            level,
            team: b"42",
        },
    );
    assert_clean(
        "ppo #7 3 14 4",
        Message::PlayerPosition {
            id: PLAYER,
            position: POSITION,
            facing,
        },
    );
    assert_clean("plv #7 2", Message::PlayerLevel { id: PLAYER, level });
    assert_clean(
        "pin #7 3 14 10 1 2 3 4 5 6",
        Message::Inventory {
            id: PLAYER,
            position: Some(POSITION),
            stock: STOCK,
        },
    );
    assert_clean("pdi #7", Message::Death { id: PLAYER });
}

#[test]
fn messages_about_a_players_actions_parse_without_quirks() {
    assert_clean("pex #7", Message::Eject { id: PLAYER });
    assert_clean(
        "pbc #7  a  b ",
        Message::Broadcast {
            id: PLAYER,
            text: b" a  b ",
        },
    );
    assert_clean("pfk #7", Message::Fork { id: PLAYER });
    assert_clean(
        "pdr #7 6",
        Message::Drop {
            id: PLAYER,
            resource: Resource::Thystame,
        },
    );
    assert_clean(
        "pgt #7 0",
        Message::Take {
            id: PLAYER,
            resource: Resource::Food,
        },
    );
}

#[test]
fn messages_about_eggs_parse_without_quirks() {
    assert_clean(
        "enw #5 #7 3 14",
        Message::EggLaid {
            egg: EGG,
            parent: Some(PLAYER),
            position: POSITION,
        },
    );
    assert_clean(
        "enw #5 #-1 3 14",
        Message::EggLaid {
            egg: EGG,
            parent: None,
            position: POSITION,
        },
    );
    assert_clean("eht #5", Message::EggRipe { egg: EGG });
    assert_clean("ebo #5", Message::EggUsed { egg: EGG });
    assert_clean("edi #5", Message::EggDied { egg: EGG });
}

#[test]
fn a_ritual_has_its_tile_its_players_and_its_result() {
    let message = parsed("pic 3 14 2 #7 #12").message;
    let Message::RitualStarted { position, ids, .. } = message else {
        panic!("{message:?} starts no ritual");
    };
    assert_eq!(position, POSITION);
    assert_eq!(ids.collect::<Vec<_>>(), [PLAYER, PlayerId(12)]);

    assert_clean(
        "pie 3 14 1",
        Message::RitualEnded {
            position: POSITION,
            report: RitualReport::Number(1),
        },
    );
}

#[test]
fn what_can_be_understood_is_noted_as_a_quirk() {
    assert_forgiven("ppo 7 3 14 4", "ppo #7 3 14 4", Quirks::BARE_ID);
    assert_forgiven(" ppo  #7\t3 14 4 \0", "ppo #7 3 14 4", Quirks::ODD_SPACING);
    assert_forgiven("tna A\r", "tna A", Quirks::CARRIAGE_RETURN);
    assert_forgiven("plv #7 2 9", "plv #7 2", Quirks::EXTRA_FIELD);
    assert_forgiven("sgt 0.050000", "sgt 20", Quirks::FRACTIONAL_TIME_UNIT);
    assert_forgiven("BIENVENUE", "WELCOME", Quirks::OLD_GREETING);
    assert_forgiven("sdp", "sbp", Quirks::MISSPELT);
}

#[test]
fn minus_one_printed_as_unsigned_is_no_parent() {
    for parent in [u64::from(u32::MAX), u64::MAX] {
        let line = format!("enw #1 #{parent} 2 2");
        assert_forgiven(&line, "enw #1 #-1 2 2", Quirks::empty());
    }
}

#[test]
fn an_inventory_may_lack_its_position() {
    let expected = Message::Inventory {
        id: PLAYER,
        position: None,
        stock: Stock([8, 1, 0, 0, 0, 0, 2]),
    };
    assert_eq!(parsed("pin #7 8 1 0 0 0 0 2").message, expected);
}

#[test]
fn a_new_player_may_lack_its_orientation_even_if_its_team_is_a_number() {
    let expected = Message::PlayerJoined {
        id: PLAYER,
        position: POSITION,
        facing: None,
        level: Level::new(2).unwrap(),
        team: b"42",
    };
    assert_eq!(parsed("pnw #7 3 14 2 42").message, expected);
}

#[test]
fn a_rituals_result_may_be_a_word() {
    let expected = Message::RitualEnded {
        position: POSITION,
        report: RitualReport::Word { success: false },
    };
    assert_eq!(parsed("pie 3 14 KO").message, expected);
}

#[test]
fn errors_name_their_cause() {
    for (line, error) in [
        ("", ParseError::Blank),
        ("ko", ParseError::UnknownMessage),
        ("ppo #1 3", ParseError::MissingField),
        ("pin #1 1 2 3 4 5 6 7 8", ParseError::MissingField),
        ("bct 1 1 1.5 0 0 0 0 0 0", ParseError::BadNumber),
        ("bct 1 1 -1 0 0 0 0 0 0", ParseError::BadNumber),
        ("pdi #4294967296", ParseError::BadNumber),
        ("ppo #1 65536 0 1", ParseError::BadPosition),
        ("ppo #1 0 0 5", ParseError::BadOrientation),
        ("plv #1 264", ParseError::BadLevel),
        ("pgt #1 7", ParseError::BadResource),
        ("sst 0", ParseError::BadTimeUnit),
    ] {
        assert_eq!(parse(line.as_bytes()), Err(error), "{line}");
    }
}

#[test]
fn a_line_splits_after_a_number() {
    assert_eq!(parsed("pic 7 4 2 0pdi 2").glued.unwrap(), b"pdi 2");
    assert_eq!(parsed("ppo #1 1 1 1 seg A").glued.unwrap(), b"seg A");
}

#[test]
fn a_line_never_splits_inside_text() {
    for line in [
        "pbc #1 byepdi #2",
        "pbc #1 1 pdi #2",
        "pbc #1pdi #2",
        "smg 1seg A",
        "tna 1seg A",
        "pbc #1 a\rpdi #2",
    ] {
        assert_eq!(parsed(line).glued, None, "{line}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// A reader parses each glued part in turn, and would otherwise never finish.
    #[test]
    fn a_glued_remainder_is_always_shorter(
        line in "(ppo|pic|pin|pnw|enw|sgt|pie)( ?[#-]?[0-9]{1,11}|[ \t.]|pdi){0,12}",
    ) {
        if let Ok(parsed) = parse(line.as_bytes())
            && let Some(glued) = parsed.glued
        {
            prop_assert!(glued.len() < line.len());
            prop_assert!(line.as_bytes().ends_with(glued));
        }
    }
}
