//! A bot's commands and a server's replies are read and written as the reference server does.

use protocol::bot::{BadCommand, Command, CommandName, Reply, SeenTile, is_one_word};
use protocol::{Resource, Stock};

#[test]
fn every_command_is_written_as_it_was_read() {
    for name in CommandName::ALL {
        let line = match name {
            CommandName::Take | CommandName::Set => format!("{name} phiras"),
            CommandName::Broadcast => format!("{name} meet  me\r"),
            _ => name.to_string(),
        };
        let command = Command::parse(line.as_bytes()).unwrap();
        assert_eq!(command.name(), CommandName::ALL[name as usize]);

        let mut written = Vec::new();
        command.write(&mut written);
        assert_eq!(written, format!("{line}\n").as_bytes());
    }
}

#[test]
fn spaces_and_tabs_separate_words_but_a_carriage_return_does_not() {
    for line in ["Set sibur", " Set  sibur ", "Set\tsibur"] {
        let command = Command::parse(line.as_bytes());
        assert_eq!(command, Ok(Command::Set(Resource::Sibur)), "{line:?}");
    }
    for line in ["", " ", "left", "Left\r", "Jump high"] {
        let command = Command::parse(line.as_bytes());
        assert_eq!(command, Err(BadCommand::Unknown), "{line:?}");
    }
    for line in ["Set", "Set Sibur", "Set sibur\r", "Set sibur sibur"] {
        let expected = Err(BadCommand::BadArgument(CommandName::Set));
        assert_eq!(Command::parse(line.as_bytes()), expected, "{line:?}");
    }
    assert!(Command::parse(b"Left twice").is_err());
    assert!(Command::parse(b"Broadcast ").is_err());
}

#[test]
fn quotes_make_one_word_of_several() {
    assert!(is_one_word(b"north"));
    assert!(is_one_word(b"\"go north\""));
    assert!(!is_one_word(b"go north"));
    assert!(!is_one_word(b"{\"go\":1}"));
    assert!(!is_one_word(b"\"go north\" now"));
}

#[test]
fn every_reply_is_written_as_it_was_read() {
    for line in [
        "WELCOME",
        "4",
        "11 13",
        "ok",
        "ko",
        "dead",
        "[ player player food food sibur egg,, thystame, ]",
        "[ food 3, linemate 0, deraumere 1, sibur 0, mendiane 0, phiras 2, thystame 0 ]",
        "message 3, a, b: [c] ",
        "eject: 7",
        "Elevation underway",
        "Current level: 8",
    ] {
        let mut written = Vec::new();
        Reply::parse(line.as_bytes()).unwrap().write(&mut written);
        assert_eq!(written, format!("{line}\n").as_bytes());
    }
}

#[test]
fn replies_are_read_whatever_their_spacing_and_order() {
    let own_tile = SeenTile {
        players: 1,
        stock: Stock([1, 0, 0, 0, 0, 0, 0]),
        eggs: 0,
    };
    let look = Reply::Look(vec![own_tile, SeenTile::default()]);
    assert_eq!(Reply::parse(b"[food player,]\r"), Some(look));

    let inventory = Reply::Inventory(Stock([2, 0, 0, 1, 0, 0, 0]));
    assert_eq!(Reply::parse(b"[sibur 1,food 2]"), Some(inventory));

    for line in ["", "OK", "[ gold ]", "[ food -1 ]", "Current level: 9"] {
        assert_eq!(Reply::parse(line.as_bytes()), None, "{line:?}");
    }
}
