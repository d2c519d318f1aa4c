//! What each command costs, does and answers.

use protocol::bot::Reply;
use protocol::{Heading, Position};
use server::Options;
use simulation::Rules;
use world::North;

use crate::{TICK, Table, without_hunger};

#[test]
fn each_line_costs_its_ticks_from_the_moment_that_it_arrives() {
    let mut table = Table::new(10);
    let bot = table.join("red");
    for (line, reply, ticks) in [
        ("Forward", "ok", 7),
        (" Left", "ok", 7),
        ("Connect_nbr", "5", 0),
        ("Set\tfood", "ok", 7),
        ("Take  food ", "ok", 7),
        ("Set phiras", "ko", 7),
        ("Fork", "ok", 42),
        ("Broadcast \"two words\"", "ok", 7),
        ("Broadcast two words", "ko", 7),
        ("Sing", "ko", 0),
        ("Left\r", "ko", 0),
        ("Left twice", "ko", 7),
        ("Take gold", "ko", 7),
        ("Inventory all", "ko", 1),
        ("Fork twins", "ko", 0),
        ("Incantation now", "ko", 0),
    ] {
        table.pass(TICK / 4);
        let sent_at = table.now;
        assert_eq!(table.ask(bot, line), reply, "{line:?}");
        assert_eq!(table.now - sent_at, TICK * ticks, "{line:?}");
    }
    assert_eq!(
        table.ask(bot, "Inventory"),
        "[ food 9, linemate 0, deraumere 0, sibur 0, mendiane 0, phiras 0, thystame 0 ]"
    );
}

#[test]
fn a_take_is_observed_and_so_is_the_top_up_that_follows() {
    let mut table = Table::new(1);
    let bot = table.join("red");
    assert_eq!(table.ask(bot, "Take sibur"), "ok");
    assert_eq!(
        table.observed(),
        [
            "pgt #0 3",
            "pin #0 0 0 9 0 0 1 0 0 0",
            "bct 0 0 1 1 1 0 1 1 1"
        ]
    );
    assert_eq!(table.ask(bot, "Take sibur"), "ko");
    table.pass(TICK * 5);
    assert!(table.observed().is_empty());
    table.pass(TICK);
    assert_eq!(table.observed(), ["bct 0 0 1 1 1 1 1 1 1"]);
}

#[test]
fn a_look_lists_players_resources_and_eggs_from_left_to_right() {
    let mut table = Table::new(4);
    let bot = table.join("red");
    table.join("blue");
    for heading in Heading::ALL {
        table.face(bot, heading);
        let Some(Reply::Look(seen)) = Reply::parse(table.ask(bot, "Look").as_bytes()) else {
            panic!("that is no look");
        };
        let game = table.server.game();
        let me = table.player(bot);
        let tiles: Vec<_> =
            world::rules::vision(game.size(), me.position, heading, me.level).collect();
        assert_eq!(seen.len(), tiles.len());
        for (seen, tile) in seen.iter().zip(tiles) {
            let players = game.players().filter(|player| player.position == tile);
            let eggs = game.eggs().filter(|egg| egg.position == tile);
            assert_eq!(seen.stock, *game.tile(tile));
            assert_eq!(seen.players as usize, players.count());
            assert_eq!(seen.eggs as usize, eggs.count());
        }
    }
}

#[test]
fn sound_comes_by_the_shortest_way_from_every_tile() {
    let mut table = Table::with(10, without_hunger(), Options::default());
    let speaker = table.join("red");
    let listener = table.join("blue");
    let size = table.server.game().size();
    for tile in size.positions() {
        table.walk_to(speaker, tile);
        table.ask(listener, "Left");
        assert_eq!(table.ask(speaker, "Broadcast here"), "ok");

        let me = table.player(listener);
        let direction =
            world::rules::heard_from(size, North::MinusY, me.position, me.heading, tile);
        let expected = format!("message {direction}, here");
        assert_eq!(table.read(listener.connection), [expected], "from {tile}");
    }
}

#[test]
fn by_the_subject_a_sender_hears_its_own_sentence() {
    let mut table = Table::with(10, Rules::SUBJECT, Options::default());
    let bot = table.join("red");
    assert_eq!(
        table.ask(bot, "Broadcast come  here"),
        "message 0, come  here|ok"
    );
}

#[test]
fn an_ejected_bot_is_told_the_side_that_it_came_from() {
    let mut table = Table::with(10, without_hunger(), Options::default());
    let pusher = table.join("red");
    let victim = table.join("blue");
    let tile = Position::new(4, 0);
    table.walk_to(pusher, tile);
    table.face(pusher, Heading::MinusY);
    for (heading, side) in Heading::ALL.into_iter().zip([5, 7, 1, 3]) {
        table.walk_to(victim, tile);
        table.face(victim, heading);
        assert_eq!(table.ask(pusher, "Eject"), "ok");
        assert_eq!(table.read(victim.connection), [format!("eject: {side}")]);
        assert_eq!(table.player(victim).position, Position::new(4, 9));
    }

    table.ask(pusher, "Fork");
    table.observed();
    assert_eq!(table.ask(pusher, "Eject"), "ok");
    assert_eq!(table.ask(pusher, "Eject"), "ko");
    assert_eq!(table.observed(), ["edi #12", "pex #0"]);
}

#[test]
fn ten_commands_queue_unless_the_reference_gets_more_in_one_write() {
    let answers = |rules: Rules, writes: usize, lines_in_each: usize| {
        let mut table = Table::with(10, rules, Options::default());
        let bot = table.join("red");
        for _ in 0..writes {
            table.write(bot.connection, &vec!["Left"; lines_in_each].join("\n"));
        }
        table.pass(TICK * 200);
        table.read(bot.connection).len()
    };
    assert_eq!(answers(Rules::REFERENCE, 14, 1), 10);
    assert_eq!(answers(Rules::REFERENCE, 1, 14), 14);
    assert_eq!(answers(Rules::REFERENCE, 5, 4), 12);
    assert_eq!(answers(Rules::SUBJECT, 1, 14), 10);
}
