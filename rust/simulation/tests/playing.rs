//! Plays small games by hand, and checks each rule's effect and timing.

use protocol::bot::Command;
use protocol::{MapSize, PlayerId, Position, Resource};
use simulation::{Control, Game, News, Rules, Setup, Time};

const ONLY_TILE: Position = Position::new(0, 0);

/// On a map of one tile everyone stands together, on at least one of each resource.
fn game_with_players(side: u32, players: usize) -> Game {
    let mut game = Game::new(Setup {
        size: MapSize::new(side, side).unwrap(),
        teams: vec!["red".into(), "blue".into()],
        seed: 1,
        rules: Rules::SUBJECT,
        is_endless: false,
    });
    for _ in 0..players {
        game.add_egg(0);
        game.join(0, Control::Remote).unwrap();
    }
    take_news(&mut game);
    game
}

fn take_news(game: &mut Game) -> Vec<News> {
    let mut news = Vec::new();
    game.take_news(&mut news);
    news
}

fn advance(game: &mut Game) {
    game.advance_to(game.now() + Time::ticks(1));
}

/// Advances until some news matches, and returns the tick at which it did.
fn tick_of(game: &mut Game, is_wanted: impl Fn(&News) -> bool) -> u32 {
    while !take_news(game).iter().any(&is_wanted) {
        assert!(game.tick() < 2000, "it never happened");
        advance(game);
    }
    game.tick()
}

#[test]
fn a_player_needs_an_egg_of_its_own_team() {
    let mut game = game_with_players(5, 1);
    assert_eq!(game.join(0, Control::Remote), None);

    game.submit(PlayerId(0), [Ok(Command::Fork)]);
    assert_eq!(
        tick_of(&mut game, |news| matches!(news, News::EggLaid { .. })),
        42
    );
    assert_eq!(game.join(1, Control::Remote), None);
    assert_eq!(
        game.join(0, Control::Remote).unwrap().parent,
        Some(PlayerId(0))
    );
}

#[test]
fn ten_actions_queue_and_run_seven_ticks_apart() {
    let mut game = game_with_players(5, 1);
    let start = game.player(PlayerId(0)).unwrap().position;
    // The queue has no room for the last two.
    for _ in 0..12 {
        game.submit(PlayerId(0), [Ok(Command::Forward)]);
    }

    for step in 1..=10 {
        assert_eq!(
            tick_of(&mut game, |news| matches!(news, News::Moved { .. })),
            step * 7
        );
    }
    let player = game.player(PlayerId(0)).unwrap();
    assert_eq!(player.position, start, "it has gone round the map twice");
    assert!(player.is_idle());
}

#[test]
fn a_player_who_never_eats_starves_after_ten_meals() {
    let mut game = game_with_players(5, 1);
    let starves = |news: &News| matches!(news, News::Died { starved: true, .. });
    assert_eq!(tick_of(&mut game, starves), 1260);
}

#[test]
fn a_ritual_raises_all_on_the_tile_and_suspends_their_actions() {
    let mut game = game_with_players(1, 2);
    game.submit(PlayerId(1), [Ok(Command::Right)]);
    advance(&mut game);
    game.submit(PlayerId(0), [Ok(Command::Incantation)]);

    let succeeds = |news: &News| {
        matches!(
            news,
            News::RitualEnded {
                success: true,
                present: 2,
                ..
            }
        )
    };
    assert_eq!(tick_of(&mut game, succeeds), 301);
    assert!(game.players().all(|player| player.level.get() == 2));
    assert_eq!(game.tile(ONLY_TILE)[Resource::Linemate], 0);
    assert_eq!(
        tick_of(&mut game, |news| matches!(news, News::Moved { .. })),
        307
    );
}

#[test]
fn a_ritual_without_its_stone_is_refused_and_costs_no_time() {
    let mut game = game_with_players(1, 1);
    for action in [
        Command::Take(Resource::Linemate),
        Command::Incantation,
        Command::Left,
    ] {
        game.submit(PlayerId(0), [Ok(action)]);
    }
    assert_eq!(
        tick_of(&mut game, |news| matches!(news, News::Moved { .. })),
        14
    );
    assert_eq!(game.rituals().count(), 0);
}
