//! Which player each bot is.

use transcript::{Identity, Walk};
use world::Life;

use crate::games::{Mind, as_tapped, forager, play};
use crate::{Followed, follow, follow_script};

fn identities(followed: &Followed) -> Vec<Identity> {
    followed
        .bots
        .iter()
        .map(|bot| bot.identity.clone())
        .collect()
}

#[test]
fn bots_that_join_at_once_are_matched_as_the_server_itself_has_them() {
    for seed in 0..4 {
        let journal = play(&[forager as Mind; 30], 500, seed);
        let truth = identities(&follow(&journal));
        assert!(truth.iter().all(|one| matches!(one, Identity::Player(_))));
        // The last is eight commands late.
        for lateness in [0.0, 4.0, 60.0] {
            let tapped = follow(&as_tapped(&journal, lateness));
            assert_eq!(
                identities(&tapped),
                truth,
                "seed {seed}, {lateness} ticks late"
            );
        }
    }
}

#[test]
fn bots_that_nothing_tells_apart_stay_uncertain_and_the_one_that_differs_does_not() {
    let spinner: Mind = |_, _| vec!["Left", "Inventory"];
    let journal = play(&[spinner, spinner, forager], 40, 1);
    let truth = identities(&follow(&journal));
    let tapped = identities(&follow(&as_tapped(&journal, 4.0)));

    let uncertain = |one: &&Identity| matches!(one, Identity::Uncertain(lives) if lives.len() == 2);
    assert_eq!(tapped.iter().filter(uncertain).count(), 2, "{tapped:?}");
    assert_eq!(
        tapped
            .iter()
            .zip(&truth)
            .filter(|(one, other)| one == other)
            .count(),
        1
    );
}

#[test]
fn a_player_who_joined_past_the_tap_is_not_taken_for_the_bot() {
    let script = "1 gui pnw #1 2 2 1 1 red\n";
    let undecided = follow_script(script);
    assert_eq!(
        undecided.bots[0].identity,
        Identity::Uncertain(vec![Life(0), Life(1)])
    );

    let decided = follow_script(&format!(
        "{script}2 > Broadcast a\n9 < ok\n9 gui pbc #1 a\n"
    ));
    assert_eq!(decided.bots[0].identity, Identity::Player(Life(1)));
}

#[test]
fn a_bots_own_moves_put_it_where_its_player_ends_up_after_ejects_too() {
    let followed = follow(&as_tapped(&play(&[forager as Mind; 20], 900, 5), 4.0));
    assert!(
        followed
            .rows
            .texts
            .iter()
            .any(|text| text.starts_with("eject"))
    );
    let world = &followed.world;
    for (place, bot) in followed.bots.iter().enumerate() {
        let is_own = |id: &transcript::BotId| id.0 as usize == place;
        let last_line = followed.rows.lines.iter().rfind(|(id, _)| is_own(id));
        let walk: Walk = last_line.unwrap().1.standing.walk;
        // The first origin is the one from its joining.
        let reckoned = bot.viewpoint(0.0, walk, world.size().unwrap(), world.compass());
        let player = world
            .players()
            .find(|player| Some(player.life) == bot.life());
        assert_eq!(Some(reckoned.unwrap().position), player.unwrap().position);
    }
}

#[test]
fn a_bot_that_an_operator_has_moved_is_placed_anew_from_then_on() {
    let followed = follow_script("50 gui ppo #0 1 2 2\n60 > Look\n67 < [ player,,, ]\n");
    let world = &followed.world;
    let tile_at = |tick| {
        let viewpoint =
            followed.bots[0].viewpoint(tick, Walk::default(), world.size()?, world.compass());
        Some(viewpoint?.position.to_string())
    };
    assert_eq!(tile_at(10.0), Some(world::Position::new(5, 5).to_string()));
    assert_eq!(tile_at(67.0), Some(world::Position::new(1, 2).to_string()));
}

#[test]
fn a_move_that_the_observer_is_told_as_it_starts_counts_once() {
    for time_unit in [2, 100] {
        let followed = follow_script(&format!(
            "0 gui sgt {time_unit}\n50 > Forward\n50 gui ppo #0 5 4 1\n56 < message 1, hello\n57 < ok\n"
        ));
        let world = &followed.world;
        let size = world.size().unwrap();
        let start = followed.bots[0].viewpoint(57.0, Walk::default(), size, world.compass());
        let expected = world::Position::new(5, 5);
        assert_eq!(start.unwrap().position, expected, "at {time_unit}");
    }
}

#[test]
fn the_order_of_joining_tells_apart_bots_that_do_nothing() {
    let mut lines = play(&[], 1, 1);
    let mut add = |tick, is_traffic, text: String| {
        lines.push(crate::Timed {
            tick,
            is_traffic,
            text,
        });
    };
    for bot in 0..3 {
        for text in ["+ 5000", "> red", "< 1"] {
            add(0.0, true, format!("{bot} {text}"));
        }
    }
    for player in 0..3 {
        add(4.0, false, format!("pnw #{player} 1 1 1 1 red"));
    }
    let players = [0, 1, 2].map(|life| Identity::Player(Life(life)));
    assert_eq!(identities(&follow(&lines)), players);
}

#[test]
fn a_player_whom_an_operator_has_moved_is_not_ruled_out_for_that() {
    let mut script = "1 gui pnw #1 2 9 1 1 red\n5 gui ppo #0 8 9 1\n".to_owned();
    for step in 1..6 {
        let tick = 10 * step;
        let y = 9 - step;
        script += &format!(
            "{tick} > Forward\n{tick} < ok\n{tick} gui ppo #0 8 {y} 1\n{tick} gui ppo #1 2 {y} 1\n"
        );
    }
    script += "70 > Broadcast a\n77 < ok\n77 gui pbc #0 a\n";
    assert_eq!(
        follow_script(&script).bots[0].identity,
        Identity::Player(Life(0))
    );
}
