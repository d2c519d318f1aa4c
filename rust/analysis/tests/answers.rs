//! The explanations, held against the demo game, which knows the truth.

use std::sync::Arc;
use std::time::Duration;

use analysis::*;
use demo::{Config, Dialect, News, Server};
use history::{GameConsumer, History, HistoryWriter};
use protocol::Framer;
use world::rules::SiburRule;
use world::{DeathCause, Life, Outcome, PlayerId, RitualId, TeamId, When};

const TELLS_ALL: Dialect = Dialect {
    pushes_top_ups: true,
    ..Dialect::REFERENCE_2025
};

fn play<F: GameConsumer>(mut follower: F, seed: u64, dialect: Dialect) -> (F, Vec<(u32, News)>) {
    let mut truth = Vec::new();
    Server::play(
        Config::new(12, 24, seed),
        dialect,
        20_000,
        |server, news, bytes| {
            let tick = server.game().tick();
            Framer::default().feed(bytes, |line| {
                follower.received(line, When::Tick(tick.into()), &mut ())
            });
            truth.extend(news.iter().map(|news| (tick, news.clone())));
        },
    );
    (follower, truth)
}

fn history(seed: u64, dialect: Dialect) -> (Arc<History>, Vec<(u32, News)>) {
    let (writer, truth) = play(
        HistoryWriter::new(history::HistoryOptions::default()),
        seed,
        dialect,
    );
    (Arc::clone(writer.history()), truth)
}

fn log(lines: &str) -> Arc<History> {
    let mut writer = HistoryWriter::new(history::HistoryOptions::default());
    let lines = format!(
        "msz 9 9|tna A|bct 2 2 0 1 1 1 0 0 0|pnw #1 2 2 1 2 A|pnw #2 2 2 1 2 A|pnw #9 2 2 2 1 A|{lines}"
    );
    lines
        .split('|')
        .for_each(|line| writer.received(line.as_bytes(), When::Estimated, &mut ()));
    Arc::clone(writer.history())
}

#[test]
fn every_failed_ritual_is_explained_by_something_that_happened() {
    let mut failures = 0;
    for seed in 1..=5 {
        let (history, truth) = history(seed, TELLS_ALL);
        let ends = truth
            .iter()
            .filter(|(_, news)| matches!(news, News::RitualEnded { .. }));
        for (number, (_, end)) in ends.enumerate() {
            let &News::RitualEnded {
                level,
                success,
                present,
                stones,
                ..
            } = end
            else {
                continue;
            };
            let story = RitualStory::of(&history, RitualId(number as u32)).unwrap();
            assert_eq!(
                story.at_end,
                Some(Presence {
                    players: present as u32,
                    stones: Some(stones)
                })
            );
            assert_eq!(
                (story.needs, story.causes.is_empty()),
                (story.sibur_rule.ritual_needs(level), success)
            );
            assert_eq!(
                story.record.outcome().unwrap() == Outcome::Succeeded,
                success
            );
            for Cause { at, kind } in story.causes {
                let happened = |news: News| truth.contains(&(at.tick as u32, news));
                failures += 1;
                assert!(match kind {
                    CauseKind::StoneTaken { by, stone } => happened(News::Handled { id: by, resource: stone, took: true }),
                    CauseKind::Ejected { by: Some(pusher), .. } => happened(News::Ejected { pusher }),
                    CauseKind::Died(id, cause) => happened(News::Died { id, starved: cause == DeathCause::Starved }),
                    CauseKind::StonesUsedByAnother => truth.iter().any(|(tick, news)| {
                        *tick == at.tick as u32 && matches!(news, News::RitualEnded { success: true, position, .. } if *position == story.record.position)
                    }),
                    _ => false,
                }, "seed {seed}: {kind:?} at {at:?}");
            }
        }
    }
    assert!(failures > 10);
}

#[test]
fn causes_read_as_sentences_and_an_untold_one_is_not_guessed() {
    let causes = |lines: &str| -> Vec<String> {
        let story = RitualStory::of(
            &log(&format!("pic 2 2 2 #1 #2|{lines}|pie 2 2 0")),
            RitualId(0),
        )
        .unwrap();
        story
            .causes
            .iter()
            .map(|cause| cause.kind.to_string())
            .collect()
    };
    assert_eq!(
        causes("pgt #9 0|pgt #9 3|bct 2 2 0 1 1 0 0 0 0"),
        ["#9 took a sibur"]
    );
    assert_eq!(causes("ppo #1 3 2 1|pex #9"), ["#1 was ejected by #9"]);
    assert_eq!(causes("pex #1|ppo #1 3 2 1"), ["#1 was ejected by #9"]);
    assert_eq!(causes("pin #2 2 2 0 0 0 0 0 0 0|pdi #2"), ["#2 starved"]);
    assert_eq!(causes("pdi #2"), ["#2 died"]);
    assert_eq!(causes("pbc #9 nothing happens"), [""; 0]);
}

#[test]
fn a_missing_sibur_is_blamed_only_where_the_server_may_need_it() {
    let story = |failure: &str, later: &str| {
        let lines = format!("bct 2 2 0 1 1 0 0 0 0|pic 2 2 2 #1 #2|{failure}|pie 2 2 0|{later}");
        RitualStory::of(&log(&lines), RitualId(0)).unwrap()
    };
    let causes = |story: RitualStory| -> Vec<String> {
        story
            .causes
            .iter()
            .map(|cause| cause.kind.to_string())
            .collect()
    };
    assert_eq!(
        causes(story("smg x", "smg x")),
        ["It began short of 1 sibur"]
    );
    assert_eq!(causes(story("pdi #2", "smg x")), ["#2 died"]);

    let success = "pic 2 2 2 #1 #2|plv #1 3|plv #2 3|pie 2 2 1|bct 2 2 0 0 0 0 0 0 0";
    let shown_later = story("smg x", success);
    assert_eq!(shown_later.sibur_rule, SiburRule::NotNeeded);
    assert_eq!(shown_later.needs.unwrap().stones.0, [0, 1, 1, 0, 0, 0, 0]);
    assert_eq!(causes(shown_later), [""; 0]);
}

#[test]
fn each_death_gets_its_true_cause_or_none_where_food_is_not_told() {
    let silent = Dialect {
        pushes_hunger: false,
        pushes_handling: false,
        ..TELLS_ALL
    };
    for (seed, dialect) in [(1, TELLS_ALL), (2, TELLS_ALL), (3, TELLS_ALL), (1, silent)] {
        let (history, truth) = history(seed, dialect);
        let deaths = truth.iter().filter_map(|(_, news)| {
            if let News::Died { id, starved } = *news {
                Some((id, starved))
            } else {
                None
            }
        });
        let deaths: Vec<_> = deaths.collect();
        assert!(!deaths.is_empty());
        for (PlayerId(id), starved) in deaths {
            let real = if starved {
                DeathCause::Starved
            } else {
                DeathCause::Disconnected
            };
            let death = Death::of(&history, Life(id)).unwrap();
            // Leaving within moments of starving cannot be told from it.
            if !starved
                && ticks_to_live(&death.player, death.at.tick).is_some_and(|ticks| ticks < 9.0)
            {
                continue;
            }
            assert_eq!(
                death.cause,
                if dialect == silent {
                    DeathCause::Unknown
                } else {
                    real
                },
                "seed {seed}, #{id}"
            );
            if starved && dialect != silent {
                assert_eq!(
                    ticks_to_live(&death.player, death.at.tick - 10.0),
                    Some(10.0)
                );
            }
        }
    }
}

#[test]
fn the_nearest_food_may_lie_round_the_edge() {
    let death = Death::of(
        &log("bct 8 2 1 0 0 0 0 0 0|bct 2 6 1 0 0 0 0 0 0|pgt #1 0|pdi #1"),
        Life(0),
    )
    .unwrap();
    assert_eq!(death.nearest_food, Some((world::Position::new(8, 2), 3)));
    assert_eq!(death.player.last_meal.unwrap().line, 9);
}

#[test]
fn the_log_filters_by_topic_player_and_text() {
    let history = log("pbc #1 Meet ME|pgt #2 3|pgt #1 0|pic 2 2 2 #1 #2|tna B|pnw #5 0 0 1 1 B");
    let rows = |filter| {
        let mut view = LogView::new(filter);
        assert!(view.scan(&history, Duration::MAX));
        assert_eq!(view.rows_until(&history, 0), 0);
        (0..view.len())
            .map(|row| {
                view.line(row)
                    .or(view.entry(&history, row).map(|entry| entry.line))
                    .unwrap()
            })
            .collect::<Vec<_>>()
    };
    assert_eq!(rows(Filter::default()), [4, 5, 6, 7, 8, 9, 10, 12]);
    assert_eq!(
        rows(Filter {
            topics: vec![Topic::Items],
            ..Filter::default()
        }),
        [8, 9]
    );
    assert_eq!(
        rows(Filter {
            player: Some(Life(1)),
            ..Filter::default()
        }),
        [5, 8, 10]
    );
    assert_eq!(
        rows(Filter {
            team: Some(TeamId(1)),
            ..Filter::default()
        }),
        [12]
    );
    assert_eq!(
        rows(Filter {
            text: "meet me".into(),
            ..Filter::default()
        }),
        [7]
    );
    assert_eq!(
        rows(Filter {
            text: "Sibur".into(),
            ..Filter::default()
        }),
        [8]
    );
    assert_eq!(
        rows(Filter {
            text: "#1: m".into(),
            ..Filter::default()
        }),
        [7]
    );
    assert_eq!(
        rows(Filter {
            text: "tna".into(),
            raw: true,
            ..Filter::default()
        }),
        [2, 11]
    );
}

#[test]
fn a_search_finds_whole_ids_teams_causes_and_accents() {
    let history = log(
        "pnw #10 0 0 1 1 Été|pgt #10 0|pin #10 0 0 0 0 0 0 0 0 0|pdi #10|pic 2 2 2 #1 #2|pie 2 2 0",
    );
    for (text, raw, count) in [
        ("#1", false, 3),
        ("#1", true, 2),
        ("ÉTÉ", false, 3),
        ("starved", false, 1),
        ("(", false, 0),
    ] {
        let mut view = LogView::new(Filter {
            text: text.into(),
            raw,
            ..Filter::default()
        });
        assert!(view.scan(&history, Duration::MAX));
        assert_eq!(view.len(), count, "{text}");
    }
}

#[test]
fn a_search_misses_neither_an_id_at_a_lines_end_nor_a_team_told_late() {
    let history = log(&format!(
        "pex #1|smg {}|pbc #7 x|pnw #7 0 0 1 1 red|pbc #7 y",
        "z".repeat(46)
    ));
    for (text, raw, count) in [("pex #1", true, 1), ("red", false, 1)] {
        let mut view = LogView::new(Filter {
            text: text.into(),
            raw,
            topics: vec![Topic::Messages],
            ..Filter::default()
        });
        assert!(
            view.scan(&history, Duration::MAX) && view.len() == count,
            "{text}"
        );
    }
}

#[test]
fn a_raw_search_by_pages_finds_what_one_by_lines_does() {
    let (history, _) = history(1, TELLS_ALL);
    // A line's length lies before it in the page, and may be a digit or a space.
    for text in ["pp", "#1", "0 0", "0\u{b}", " p", "hurry"] {
        let mut view = LogView::new(Filter {
            text: text.into(),
            raw: true,
            ..Filter::default()
        });
        while !view.scan(&history, Duration::ZERO) {}
        let mut lines = history.world.lines();
        let has_it = |line: &u32| {
            let line = format!(
                "{} ",
                String::from_utf8_lossy(lines.get(*line).unwrap().text)
            );
            if text == "#1" {
                line.contains("#1 ")
            } else {
                line.contains(text)
            }
        };
        let expected: Vec<_> = (1..=history.world.end().line).filter(has_it).collect();
        assert_eq!(
            (0..view.len())
                .filter_map(|row| view.line(row))
                .collect::<Vec<_>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn stats_and_standings_agree_with_the_game() {
    let (tally, truth) = play(Tally::default(), 4, TELLS_ALL);
    let leader = standings(tally.world()).remove(0);
    assert_eq!(
        (Some(leader.team), leader.progress()),
        (tally.world().winner(), 1.0)
    );

    let stats = tally.finish();
    let count =
        |wanted: fn(&News) -> bool| truth.iter().filter(|(_, news)| wanted(news)).count() as u64;
    let total = |of: fn(&TeamStats) -> u64| stats.teams.iter().map(of).sum::<u64>();
    assert_eq!(
        total(|team| team.joined),
        count(|news| matches!(news, News::Joined { .. }))
    );
    assert_eq!(
        total(|team| team.deaths),
        count(|news| matches!(news, News::Died { .. }))
    );
    assert_eq!(
        total(|team| team.broadcasts),
        count(|news| matches!(news, News::Broadcast { .. }))
    );
    assert!(
        total(|team| team.rituals_failed)
            >= count(|news| matches!(news, News::RitualEnded { success: false, .. }))
    );
    let winner = &stats.teams[usize::from(leader.team.0)];
    assert_eq!(
        (winner.max_level, winner.ticks_to_level[&8]),
        (8, truth.last().unwrap().0.into())
    );
}

#[test]
fn a_short_figure_never_takes_more_than_four_characters() {
    let figures = [999.0, 1000.0, 9949.0, 9950.0, 999_999.0, 999_999_999.0].map(short);
    assert_eq!(figures, ["999", "1.0k", "9.9k", "10k", "1M", "1G"]);
}
