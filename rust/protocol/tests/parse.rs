use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::*;

fn message(line: &str) -> Message<'_> {
    parse(line.as_bytes()).unwrap().message
}

fn quirks(line: &str) -> Quirks {
    parse(line.as_bytes()).unwrap().quirks
}

const AT: Position = Position::new(3, 14);
const SEVEN: PlayerId = PlayerId(7);

#[test]
fn every_message_of_the_document_parses_without_quirks() {
    let stock = Stock([10, 1, 2, 3, 4, 5, 6]);
    let (level, facing) = (Level::new(2).unwrap(), Facing::new(4));
    let cases = [
        ("WELCOME", Message::Greeting),
        (
            "msz 10 12",
            Message::MapSize {
                width: 10,
                height: 12,
            },
        ),
        (
            "bct 3 14 10 1 2 3 4 5 6",
            Message::Tile {
                position: AT,
                stock,
            },
        ),
        ("tna les bleus", Message::Team { name: b"les bleus" }),
        (
            "pnw #7 3 14 4 2 42",
            Message::PlayerJoined {
                id: SEVEN,
                position: AT,
                facing,
                level,
                team: b"42",
            },
        ),
        (
            "ppo #7 3 14 4",
            Message::PlayerPosition {
                id: SEVEN,
                position: AT,
                facing,
            },
        ),
        ("plv #7 2", Message::PlayerLevel { id: SEVEN, level }),
        (
            "pin #7 3 14 10 1 2 3 4 5 6",
            Message::Inventory {
                id: SEVEN,
                position: Some(AT),
                stock,
            },
        ),
        ("pex #7", Message::Eject { id: SEVEN }),
        (
            "pbc #7  a  b ",
            Message::Broadcast {
                id: SEVEN,
                text: b" a  b ",
            },
        ),
        (
            "pie 3 14 1",
            Message::RitualEnded {
                position: AT,
                report: RitualReport::Number(1),
            },
        ),
        ("pfk #7", Message::Fork { id: SEVEN }),
        (
            "pdr #7 6",
            Message::Drop {
                id: SEVEN,
                resource: Resource::Thystame,
            },
        ),
        (
            "pgt #7 0",
            Message::Take {
                id: SEVEN,
                resource: Resource::Food,
            },
        ),
        ("pdi #7", Message::Death { id: SEVEN }),
        (
            "enw #5 #7 3 14",
            Message::EggLaid {
                egg: EggId(5),
                parent: Some(SEVEN),
                position: AT,
            },
        ),
        (
            "enw #5 #-1 3 14",
            Message::EggLaid {
                egg: EggId(5),
                parent: None,
                position: AT,
            },
        ),
        ("eht #5", Message::EggRipe { egg: EggId(5) }),
        ("ebo #5", Message::EggUsed { egg: EggId(5) }),
        ("edi #5", Message::EggDied { egg: EggId(5) }),
        (
            "sgt 100",
            Message::TimeUnit {
                ticks_per_second: 100,
            },
        ),
        (
            "sst 5",
            Message::TimeUnitSet {
                ticks_per_second: 5,
            },
        ),
        ("seg red", Message::GameOver { winner: b"red" }),
        ("smg", Message::ServerText { text: b"" }),
        ("suc", Message::UnknownCommand),
        ("sbp", Message::BadParameter),
    ];
    for (line, expected) in cases {
        assert_eq!(
            parse(line.as_bytes()),
            Ok(Parsed {
                message: expected,
                quirks: Quirks::empty(),
                glued: None
            }),
            "{line}"
        );
    }
    let Message::RitualStarted { position, ids, .. } = message("pic 3 14 2 #7 #12") else {
        panic!()
    };
    assert_eq!((position, ids.collect()), (AT, vec![SEVEN, PlayerId(12)]));
}

#[test]
fn what_can_be_understood_is_noted_as_a_quirk() {
    for (line, clean, quirk) in [
        ("ppo 7 3 14 4", "ppo #7 3 14 4", Quirks::BARE_ID),
        (" ppo  #7\t3 14 4 \0", "ppo #7 3 14 4", Quirks::ODD_SPACING),
        ("tna A\r", "tna A", Quirks::CARRIAGE_RETURN),
        ("plv #7 2 9", "plv #7 2", Quirks::EXTRA_FIELD),
        ("sgt 0.050000", "sgt 20", Quirks::FRACTIONAL_TIME_UNIT),
        ("BIENVENUE", "WELCOME", Quirks::OLD_GREETING),
        ("sdp", "sbp", Quirks::MISSPELT),
        (
            "enw #1 #18446744073709551615 2 2",
            "enw #1 #-1 2 2",
            Quirks::empty(),
        ),
    ] {
        assert_eq!(
            (message(line), quirks(line)),
            (message(clean), quirk),
            "{line}"
        );
    }
    assert!(matches!(
        message("pin #7 8 1 0 0 0 0 2"),
        Message::Inventory {
            position: None,
            stock: Stock([8, 1, 0, 0, 0, 0, 2]),
            ..
        }
    ));
    assert!(matches!(
        message("pnw #7 3 14 2 42"),
        Message::PlayerJoined {
            facing: None,
            team: b"42",
            ..
        }
    ));
    assert!(matches!(
        message("pie 1 1 KO"),
        Message::RitualEnded {
            report: RitualReport::Word { success: false },
            ..
        }
    ));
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
fn a_line_splits_after_a_number_and_never_inside_text() {
    assert_eq!(
        parse(b"pic 7 4 2 0pdi 2").unwrap().glued,
        Some(&b"pdi 2"[..])
    );
    assert_eq!(
        parse(b"ppo #1 1 1 1 seg A").unwrap().glued,
        Some(&b"seg A"[..])
    );
    for line in [
        "pbc #1 byepdi #2",
        "pbc #1 1 pdi #2",
        "pbc #1pdi #2",
        "smg 1seg A",
        "tna 1seg A",
        "pbc #1 a\rpdi #2",
    ] {
        assert_eq!(parse(line.as_bytes()).unwrap().glued, None, "{line}");
    }
}

#[test]
fn an_endless_line_is_cut_and_refused() {
    let (mut framer, mut lines) = (Framer::default(), Vec::new());
    (0..100).for_each(|_| framer.feed(&[b'x'; 10_000], |line| lines.push(line.to_vec())));
    framer.feed(b"\nsuc\n", |line| lines.push(line.to_vec()));
    assert_eq!(lines[0].len(), MAX_LINE_BYTES + 1);
    assert_eq!(parse(&lines[0]), Err(ParseError::TooLong));
    assert_eq!(lines[1], b"suc");
}

#[test]
fn requests_read_back_in_either_id_form() {
    for request in [
        Request::Graphic,
        Request::Tile(AT),
        Request::AllTiles,
        Request::Inventory(SEVEN),
        Request::SetTimeUnit(9),
    ] {
        for form in [IdForm::Hash, IdForm::Bare] {
            let mut line = Default::default();
            request.write(form, &mut line);
            assert_eq!(Request::parse(&line), Some(request));
        }
    }
}

#[test]
fn printable_text_holds_no_control_characters() {
    assert_eq!(
        printable("\x1b[2Jé\u{202e}\u{9b}".as_bytes(), 20),
        "\\u{1b}[2Jé\\u{202e}\\u{9b}"
    );
    assert_eq!(printable("青青青".as_bytes(), 2), "青青…");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn framing_does_not_depend_on_where_reads_split(text in "[a-c \n\r]{0,200}", read in 1usize..20) {
        let (mut framer, mut lines) = (Framer::default(), Vec::new());
        text.as_bytes().chunks(read).for_each(|bytes| framer.feed(bytes, |line| lines.push(line.to_vec())));
        framer.finish(|line| lines.push(line.to_vec()));
        prop_assert_eq!(lines, text.split_terminator('\n').map(str::as_bytes).collect::<Vec<_>>());
    }

    #[test]
    fn a_glued_remainder_is_always_shorter(line in "(ppo|pic|pin|pnw|enw|sgt|pie)( ?[#-]?[0-9]{1,11}|[ \t.]|pdi){0,12}") {
        if let Ok(Parsed { glued: Some(rest), .. }) = parse(line.as_bytes()) {
            prop_assert!(rest.len() < line.len() && line.as_bytes().ends_with(rest));
        }
    }
}
