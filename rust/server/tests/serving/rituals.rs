//! Rituals and the win. On a map of one tile, everyone stands together on one of each resource.

use protocol::Stock;
use server::{Options, Pace, Steering, StopCause, StopOn};
use simulation::Rules;

use crate::{SLOTS, TICK, Table, without_hunger};

#[test]
fn everyone_of_the_level_is_frozen_and_rises_but_a_latecomer_does_not() {
    let mut table = Table::new(1);
    let helper = table.join("blue");
    let starter = table.join("red");
    table.write(helper.connection, "Right\nConnect_nbr");
    table.pass(TICK * 3);
    assert_eq!(table.ask(starter, "Incantation"), "Elevation underway");
    assert_eq!(table.observed(), ["pic 0 0 1 #0 #1"]);
    table.join("red");

    table.pass(TICK * 299);
    assert_eq!(table.read(helper.connection), ["Elevation underway"]);
    table.observed();
    table.pass(TICK);
    assert_eq!(table.read(starter.connection), ["Current level: 2"]);
    assert_eq!(table.read(helper.connection), ["Current level: 2"]);
    assert_eq!(
        table.observed(),
        ["plv #0 2", "plv #1 2", "pie 0 0 1", "bct 0 0 1 0 1 1 1 1 1"]
    );

    assert_eq!(table.wait_for_lines(helper), ["ok", "5"]);
    assert_eq!(table.tick(), 307, "its turn went on from where it was");
}

#[test]
fn only_the_subject_wants_a_sibur_at_level_two() {
    let second_ritual = |mut rules: Rules| {
        rules.densities = Stock([100, 200, 100, 0, 0, 0, 0]);
        let mut table = Table::with(1, rules, Options::default());
        let bot = table.join("red");
        table.join("red");
        table.ask(bot, "Incantation");
        table.wait_for_lines(bot);
        table.ask(bot, "Incantation")
    };
    assert_eq!(second_ritual(Rules::REFERENCE), "Elevation underway");
    assert_eq!(second_ritual(Rules::SUBJECT), "ko");
}

#[test]
fn a_game_can_stop_at_a_failed_ritual_before_the_bot_is_told() {
    let mut table = Table::new(3);
    table.server.set_stop_on(StopOn {
        failed_ritual: true,
        death: false,
    });
    let starter = table.join("red");
    let game = table.server.game();
    let mut tiles = game.size().positions();
    let tile = tiles.find(|tile| game.tile(*tile).0[1] > 0).unwrap();
    table.walk_to(starter, tile);
    assert_eq!(table.ask(starter, "Incantation"), "Elevation underway");
    let end_tick = table.tick() + 300;

    let spoiler = table.join("blue");
    table.walk_to(spoiler, tile);
    table.ask(spoiler, "Eject");
    table.read(starter.connection);
    table.pass(TICK * 1000);
    assert_eq!(
        table.server.clock_state().pace,
        Pace::Stopped(StopCause::FailedRitual(tile))
    );
    assert_eq!(table.tick(), end_tick);
    assert_eq!(
        table.observed().pop(),
        Some(format!("pie {} {} 0", tile.x, tile.y))
    );
    assert!(table.read(starter.connection).is_empty());

    table.server.steer(Steering::Step);
    assert_eq!(table.read(starter.connection), ["ko"]);
    assert_eq!(table.tick(), end_tick);
}

#[test]
fn six_at_the_last_level_win_and_every_bot_is_closed_without_a_death() {
    let rules = Rules {
        densities: Stock([2000; 7]),
        ..without_hunger()
    };
    let mut table = Table::with(1, rules, Options::default());
    let bots: Vec<_> = (0..SLOTS).map(|_| table.join("blue")).collect();
    table.write(bots[0].connection, &["Incantation"; 7].join("\n"));
    table.pass(TICK * 5000);

    assert_eq!(table.tick(), 7 * 300);
    assert_eq!(table.observed().pop().unwrap(), "seg blue");
    for bot in bots {
        assert_eq!(
            table.read(bot.connection).pop().unwrap(),
            "Current level: 8"
        );
        assert!(table.server.is_closed(bot.connection));
        table.server.disconnect(bot.connection, table.now);
    }
    assert!(table.observed().is_empty());

    let late = table.connect();
    table.write(late, "red");
    assert_eq!(table.read(late), ["ko"]);
    table.write(late, "GRAPHIC");
    assert_eq!(table.read(late).pop().unwrap(), "seg blue");
}
