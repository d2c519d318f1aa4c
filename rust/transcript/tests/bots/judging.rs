//! What the server is found to tell its bots wrongly.

use protocol::Resource;
use protocol::bot::Reply;

use crate::games::{Mind, as_tapped, forager, play};
use crate::{Timed, follow};

fn journal() -> Vec<Timed> {
    play(&[forager as Mind; 12], 1200, 9)
}

/// Returns what is found when every reply to a bot is changed in some way.
fn codes_with(change: fn(&mut Reply)) -> Vec<String> {
    codes_of_lines_with(as_tapped(&journal(), 4.0), change)
}

fn codes_of_lines_with(mut lines: Vec<Timed>, change: fn(&mut Reply)) -> Vec<String> {
    for line in lines.iter_mut().filter(|line| line.is_traffic) {
        if let Some((connection, text)) = line.text.split_once(" < ")
            && let Some(mut reply) = Reply::parse(text.as_bytes())
        {
            change(&mut reply);
            let mut text = Vec::new();
            reply.write(&mut text);
            line.text = format!(
                "{connection} < {}",
                String::from_utf8(text).unwrap().trim_end()
            );
        }
    }
    follow(&lines).server_codes()
}

fn mirror_look(reply: &mut Reply) {
    if let Reply::Look(tiles) = reply {
        tiles.swap(1, 3);
    }
}

fn count_clockwise(reply: &mut Reply) {
    if let Reply::Message {
        direction: direction @ 2..,
        ..
    } = reply
    {
        *direction = 10 - *direction;
    }
}

#[test]
fn a_mirrored_look_is_found_where_the_observer_misses_many_moves() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut lines = as_tapped(&journal(), 4.0);
    lines.retain(|line| !line.text.starts_with("ppo") || random.f64() > 0.3);
    assert_eq!(codes_of_lines_with(lines.clone(), |_| {}), [""; 0]);
    assert_eq!(codes_of_lines_with(lines, mirror_look), ["look-order"]);
}

#[test]
fn a_right_server_gets_no_finding_however_late_the_observer_is() {
    let journal = journal();
    assert_eq!(follow(&journal).server_codes(), [""; 0]);
    for lateness in [0.0, 4.0, 20.0, 60.0, 300.0] {
        let codes = follow(&as_tapped(&journal, lateness)).server_codes();
        assert_eq!(codes, [""; 0], "{lateness} ticks late");
    }
}

#[test]
fn a_wrong_look_is_found() {
    assert_eq!(codes_with(mirror_look), ["look-order"]);
    let short = codes_with(|reply| {
        if let Reply::Look(tiles) = reply {
            tiles.pop();
        }
    });
    assert_eq!(short, ["look-size"]);
    let without_itself = codes_with(|reply| {
        if let Reply::Look(tiles) = reply {
            tiles[0].players -= 1;
        }
    });
    assert_eq!(without_itself, ["look-contents"]);
    let without_linemate = codes_with(|reply| {
        if let Reply::Look(tiles) = reply {
            for tile in tiles {
                tile.stock[Resource::Linemate] = 0;
            }
        }
    });
    assert_eq!(without_linemate, ["look-contents"]);
}

#[test]
fn a_look_with_two_faults_is_named_for_both() {
    let mut codes = codes_with(|reply| {
        mirror_look(reply);
        if let Reply::Look(tiles) = reply {
            for tile in tiles {
                tile.stock[Resource::Linemate] = 0;
            }
        }
    });
    codes.sort();
    assert_eq!(codes, ["look-contents", "look-order"]);
}

#[test]
fn a_wrong_inventory_and_a_wrong_direction_are_found() {
    let food_in_ticks = codes_with(|reply| {
        if let Reply::Inventory(stock) = reply {
            stock[Resource::Food] *= 126;
        }
    });
    assert_eq!(food_in_ticks, ["wrong-inventory"]);
    assert_eq!(codes_with(count_clockwise), ["sound-direction"]);
}

#[test]
fn a_server_that_moves_players_as_a_command_starts_is_judged_like_any_other() {
    let mut lines = as_tapped(&journal(), 0.0);
    for line in &mut lines {
        if line.text.starts_with("ppo") && line.tick > 7.0 {
            line.tick -= 7.0;
        }
    }
    lines.sort_by(|one, other| one.tick.total_cmp(&other.tick));
    let clockwise = codes_of_lines_with(lines, count_clockwise);
    assert_eq!(clockwise, ["sound-direction"]);
}

#[test]
fn commands_that_take_the_wrong_time_are_found() {
    for (pace, code) in [(0.5, "command-too-quick"), (3.0, "command-too-slow")] {
        let mut lines = as_tapped(&journal(), 0.0);
        for line in &mut lines {
            line.tick *= pace;
        }
        assert_eq!(follow(&lines).server_codes(), [code]);
    }
}

#[test]
fn a_look_may_follow_a_level_that_an_operator_has_set() {
    let looks = "100 > Look\n107 < [ player,,,,,,,, ]\n".repeat(5);
    assert_eq!(crate::follow_script(&looks).server_codes(), ["look-size"]);
    let raised = crate::follow_script(&format!("10 gui plv #0 2\n{looks}"));
    assert_eq!(raised.server_codes(), [""; 0]);
}
