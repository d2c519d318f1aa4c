//! The explanations of rituals and deaths, the event log's search, and the statistics.
//!
//! Some tests hold them against the demo game, which knows what truly happened. The others use a
//! few lines of their own.

use std::sync::Arc;

use analysis::{
    Cause, CauseKind, Death, Filter, LogView, Presence, RitualStory, StatsCounter, TeamStats,
    Topic, short, standings, ticks_to_live,
};
use demo::{Config, Dialect, News, Server};
use history::{GameConsumer, History, HistoryOptions, HistoryWriter};
use protocol::Framer;
use world::rules::SiburRule;
use world::{DeathCause, Life, Outcome, Position, RitualId, TeamId, When};

/// This server pushes every change.
const TELLS_ALL: Dialect = Dialect {
    pushes_top_ups: true,
    ..Dialect::REFERENCE_2025
};

/// This server never tells how much food a player has left.
const HIDES_FOOD: Dialect = Dialect {
    pushes_hunger: false,
    pushes_handling: false,
    ..TELLS_ALL
};

/// The first six lines of each short game. Players 1 and 2 stand on the stones for a ritual from
/// level 2, and player 9 stands with them.
const OPENING: [&str; 6] = [
    "msz 9 9",
    "tna A",
    "bct 2 2 0 1 1 1 0 0 0",
    "pnw #1 2 2 1 2 A",
    "pnw #2 2 2 1 2 A",
    "pnw #9 2 2 2 1 A",
];

const NO_CAUSE: [&str; 0] = [];

/// Something that truly happened in a demo game.
#[derive(PartialEq)]
struct Fact {
    tick: u32,
    news: News,
}

/// A demo game as the viewer saw it, and as it was.
struct PlayedGame {
    history: Arc<History>,
    facts: Vec<Fact>,
}

impl PlayedGame {
    fn new(seed: u64, dialect: Dialect) -> Self {
        let mut writer = HistoryWriter::new(HistoryOptions::default());
        let facts = play(&mut writer, seed, dialect);
        let history = Arc::clone(writer.history());
        Self { history, facts }
    }

    /// Returns whether what a ritual on `ritual_tile` is said to have failed of did happen.
    fn confirms(&self, cause: &Cause, ritual_tile: Position) -> bool {
        let tick = cause.at.tick as u32;
        let news = match cause.kind {
            CauseKind::StoneTaken { by, stone } => News::Took {
                id: by,
                resource: stone,
            },
            CauseKind::Ejected {
                by: Some(pusher), ..
            } => News::Ejected { pusher },
            CauseKind::Died(id, death) => News::Died {
                id,
                starved: death == DeathCause::Starved,
            },
            CauseKind::StonesUsedByAnother => return self.has_success(tick, ritual_tile),
            _ => return false,
        };
        self.facts.contains(&Fact { tick, news })
    }

    /// Returns whether a ritual succeeded on this tile at this tick.
    fn has_success(&self, tick: u32, tile: Position) -> bool {
        self.facts.iter().any(|fact| match fact.news {
            News::RitualEnded {
                success, position, ..
            } => success && position == tile && fact.tick == tick,
            _ => false,
        })
    }
}

/// Plays a demo game into `consumer`, and returns what happened in it.
fn play(consumer: &mut impl GameConsumer, seed: u64, dialect: Dialect) -> Vec<Fact> {
    let mut facts = Vec::new();
    let config = Config::new(12, 24, seed);
    Server::play(config, dialect, 20_000, |server, all_news, bytes| {
        let tick = server.game().tick();
        Framer::default().feed(bytes, |line| {
            consumer.received(line, When::Tick(tick.into()), &mut ());
        });
        for news in all_news.iter().cloned() {
            facts.push(Fact { tick, news });
        }
    });
    facts
}

/// Returns the history of [`OPENING`] and then `lines`, which are separated by `|`.
fn short_game(lines: &str) -> Arc<History> {
    let mut writer = HistoryWriter::new(HistoryOptions::default());
    for line in OPENING.into_iter().chain(lines.split('|')) {
        writer.received(line.as_bytes(), When::Estimated, &mut ());
    }
    Arc::clone(writer.history())
}

fn first_ritual(lines: &str) -> RitualStory {
    RitualStory::of(&short_game(lines), RitualId(0)).unwrap()
}

fn sentences(story: &RitualStory) -> Vec<String> {
    let causes = story.causes.iter();
    causes.map(|cause| cause.kind.to_string()).collect()
}

/// Checks the story of each ritual in one game, and returns how many causes of failure it gave.
fn check_ritual_stories(seed: u64) -> usize {
    let game = PlayedGame::new(seed, TELLS_ALL);
    let mut rituals_ended = 0;
    let mut cause_count = 0;
    for fact in &game.facts {
        let News::RitualEnded {
            level,
            success,
            present,
            stones,
            ..
        } = fact.news
        else {
            continue;
        };
        // All rituals take equally long, so they end in the order of their ids.
        let story = RitualStory::of(&game.history, RitualId(rituals_ended)).unwrap();
        rituals_ended += 1;

        let presence = Presence {
            players: present as u32,
            stones: Some(stones),
        };
        assert_eq!(story.at_end, Some(presence));
        assert_eq!(story.needs, story.sibur_rule.ritual_needs(level));
        assert_eq!(
            story.record.outcome().unwrap() == Outcome::Succeeded,
            success
        );
        assert_eq!(story.causes.is_empty(), success);
        for cause in &story.causes {
            assert!(
                game.confirms(cause, story.record.position),
                "seed {seed}: {cause:?}"
            );
            cause_count += 1;
        }
    }
    cause_count
}

#[test]
fn every_failed_ritual_is_explained_by_something_that_happened() {
    let mut cause_count = 0;
    for seed in 1..=5 {
        cause_count += check_ritual_stories(seed);
    }
    assert!(cause_count > 10);
}

#[test]
fn causes_read_as_sentences_and_an_untold_one_is_not_guessed() {
    let causes = |during_ritual: &str| {
        let lines = format!("pic 2 2 2 #1 #2|{during_ritual}|pie 2 2 0");
        sentences(&first_ritual(&lines))
    };
    assert_eq!(
        causes("pgt #9 0|pgt #9 3|bct 2 2 0 1 1 0 0 0 0"),
        ["#9 took a sibur"]
    );
    assert_eq!(causes("ppo #1 3 2 1|pex #9"), ["#1 was ejected by #9"]);
    assert_eq!(causes("pex #1|ppo #1 3 2 1"), ["#1 was ejected by #9"]);
    assert_eq!(causes("pin #2 2 2 0 0 0 0 0 0 0|pdi #2"), ["#2 starved"]);
    assert_eq!(causes("pdi #2"), ["#2 died"]);
    assert_eq!(causes("pbc #9 nothing happens"), NO_CAUSE);
}

#[test]
fn a_missing_sibur_is_blamed_only_where_the_server_may_need_it() {
    const NOTHING: &str = "smg x";
    let failure_without_sibur = |during_ritual: &str, afterwards: &str| {
        let start = "bct 2 2 0 1 1 0 0 0 0|pic 2 2 2 #1 #2";
        first_ritual(&format!("{start}|{during_ritual}|pie 2 2 0|{afterwards}"))
    };

    let unexplained = failure_without_sibur(NOTHING, NOTHING);
    assert_eq!(sentences(&unexplained), ["It began short of 1 sibur"]);

    let with_a_death = failure_without_sibur("pdi #2", NOTHING);
    assert_eq!(sentences(&with_a_death), ["#2 died"]);

    let success = "pic 2 2 2 #1 #2|plv #1 3|plv #2 3|pie 2 2 1|bct 2 2 0 0 0 0 0 0 0";
    let before_a_success = failure_without_sibur(NOTHING, success);
    assert_eq!(sentences(&before_a_success), NO_CAUSE);
    assert_eq!(before_a_success.sibur_rule, SiburRule::NotNeeded);
    let needs = before_a_success.needs.unwrap();
    assert_eq!(needs.stones.0, [0, 1, 1, 0, 0, 0, 0]);
}

/// One death of a demo game, as the viewer explains it and as it was.
struct ExplainedDeath {
    death: Death,
    true_cause: DeathCause,
}

fn deaths_of(seed: u64, dialect: Dialect) -> Vec<ExplainedDeath> {
    let game = PlayedGame::new(seed, dialect);
    let mut deaths = Vec::new();
    for fact in &game.facts {
        let News::Died { id, starved } = fact.news else {
            continue;
        };
        // The demo never uses an id again, so a player's id is also the number of its life.
        let death = Death::of(&game.history, Life(id.0)).unwrap();
        let true_cause = if starved {
            DeathCause::Starved
        } else {
            DeathCause::Disconnected
        };

        // Leaving within moments of starving cannot be told from it.
        let ticks_left = ticks_to_live(&death.player, death.at.tick);
        let was_about_to_starve = ticks_left.is_some_and(|ticks| ticks < 9.0);
        if starved || !was_about_to_starve {
            deaths.push(ExplainedDeath { death, true_cause });
        }
    }
    assert!(!deaths.is_empty());
    deaths
}

#[test]
fn each_death_gets_its_true_cause() {
    for seed in 1..=3 {
        for ExplainedDeath { death, true_cause } in deaths_of(seed, TELLS_ALL) {
            assert_eq!(death.cause, true_cause, "seed {seed}, {}", death.player.id);
            if true_cause == DeathCause::Starved {
                let ticks_left = ticks_to_live(&death.player, death.at.tick - 10.0);
                assert_eq!(ticks_left, Some(10.0));
            }
        }
    }
}

#[test]
fn a_death_gets_no_cause_where_food_is_not_told() {
    for ExplainedDeath { death, .. } in deaths_of(1, HIDES_FOOD) {
        assert_eq!(death.cause, DeathCause::Unknown, "{}", death.player.id);
    }
}

#[test]
fn the_nearest_food_may_lie_round_the_edge() {
    let history = short_game("bct 8 2 1 0 0 0 0 0 0|bct 2 6 1 0 0 0 0 0 0|pgt #1 0|pdi #1");
    let death = Death::of(&history, Life(0)).unwrap();
    let food = death.nearest_food.unwrap();
    assert_eq!(food.tile, Position::new(8, 2));
    assert_eq!(food.steps, 3);
    assert_eq!(death.player.last_meal.unwrap().line, 9);
}

/// Returns a filter that searches the sentences of the event log.
fn search_events(text: &str) -> Filter {
    Filter {
        text: text.into(),
        ..Filter::default()
    }
}

/// Returns a filter that searches the lines as the server sent them.
fn search_raw(text: &str) -> Filter {
    Filter {
        raw: true,
        ..search_events(text)
    }
}

/// Returns the numbers of the lines that the log shows with this filter.
fn lines_shown(history: &History, filter: Filter) -> Vec<u32> {
    let mut view = LogView::new(filter);
    while !view.scan(history) {}
    assert_eq!(view.rows_until(history, 0), 0);

    let line_of_row = |row| match view.line(row) {
        Some(raw_line) => raw_line,
        None => view.entry(history, row).unwrap().line,
    };
    (0..view.len()).map(line_of_row).collect()
}

#[test]
fn the_log_filters_by_topic_player_and_text() {
    // These are lines 7 to 12.
    let history =
        short_game("pbc #1 Meet ME|pgt #2 3|pgt #1 0|pic 2 2 2 #1 #2|tna B|pnw #5 0 0 1 1 B");
    let shown = |filter| lines_shown(&history, filter);
    assert_eq!(shown(Filter::default()), [4, 5, 6, 7, 8, 9, 10, 12]);

    let items = Filter {
        topics: vec![Topic::Items],
        ..Filter::default()
    };
    assert_eq!(shown(items), [8, 9]);

    let second_player = Filter {
        player: Some(Life(1)),
        ..Filter::default()
    };
    assert_eq!(shown(second_player), [5, 8, 10]);

    let second_team = Filter {
        team: Some(TeamId(1)),
        ..Filter::default()
    };
    assert_eq!(shown(second_team), [12]);

    assert_eq!(shown(search_events("meet me")), [7]);
    assert_eq!(shown(search_events("Sibur")), [8]);
    assert_eq!(shown(search_events("#1: m")), [7]);
    assert_eq!(shown(search_raw("tna")), [2, 11]);
}

#[test]
fn a_search_finds_whole_ids_teams_causes_and_accents() {
    let history = short_game(
        "pnw #10 0 0 1 1 Été|pgt #10 0|pin #10 0 0 0 0 0 0 0 0 0|pdi #10|pic 2 2 2 #1 #2|pie 2 2 0",
    );
    let count = |filter| lines_shown(&history, filter).len();
    assert_eq!(count(search_events("#1")), 3);
    assert_eq!(count(search_raw("#1")), 2);
    assert_eq!(count(search_events("ÉTÉ")), 3);
    assert_eq!(count(search_events("starved")), 1);
    assert_eq!(count(search_events("(")), 0);
}

#[test]
fn a_search_misses_neither_an_id_at_a_lines_end_nor_a_team_told_late() {
    // This line has 50 bytes. Its length is stored just after `pex #1`, and reads as the digit 2.
    let filler = format!("smg {}", "z".repeat(46));
    let history = short_game(&format!(
        "pex #1|{filler}|pbc #7 x|pnw #7 0 0 1 1 red|pbc #7 y"
    ));
    for search in [search_raw("pex #1"), search_events("red")] {
        let filter = Filter {
            topics: vec![Topic::Messages],
            ..search.clone()
        };
        assert_eq!(lines_shown(&history, filter).len(), 1, "{}", search.text);
    }
}

/// Searches the raw lines one by one, in the plainest way.
fn lines_containing(history: &History, text: &str) -> Vec<u32> {
    // An id is searched for whole, so `#1` must not find `#12`.
    let wanted = if text.starts_with('#') {
        format!("{text} ")
    } else {
        text.to_owned()
    };
    let mut reader = history.world.lines();
    let mut found = Vec::new();
    for number in 1..=history.world.end().line {
        let line = String::from_utf8_lossy(reader.get(number).unwrap().text);
        if format!("{line} ").contains(&wanted) {
            found.push(number);
        }
    }
    found
}

#[test]
fn a_raw_search_by_pages_finds_what_one_by_lines_does() {
    let history = PlayedGame::new(1, TELLS_ALL).history;
    // A line's length lies before it in the page, and may be a digit or a space.
    for text in ["pp", "#1", "0 0", "0\u{b}", " p", "hurry"] {
        let mut view = LogView::new(search_raw(text));
        while !view.scan(&history) {}

        let found: Vec<u32> = (0..view.len()).filter_map(|row| view.line(row)).collect();
        assert_eq!(found, lines_containing(&history, text), "{text}");
    }
}

#[test]
fn stats_and_standings_agree_with_the_game() {
    let mut tally = StatsCounter::default();
    let facts = play(&mut tally, 4, TELLS_ALL);
    let leader = standings(tally.world()).remove(0);
    assert_eq!(Some(leader.team), tally.world().winner());
    assert_eq!(leader.progress(), 1.0);

    let stats = tally.finish();
    let total = |figure: fn(&TeamStats) -> u64| stats.teams.iter().map(figure).sum::<u64>();
    let count = |is_wanted: fn(&News) -> bool| {
        facts.iter().filter(|fact| is_wanted(&fact.news)).count() as u64
    };
    let joins = count(|news| matches!(news, News::Joined { .. }));
    let deaths = count(|news| matches!(news, News::Died { .. }));
    let broadcasts = count(|news| matches!(news, News::Broadcast { .. }));
    let failures = count(|news| matches!(news, News::RitualEnded { success: false, .. }));
    assert_eq!(total(|team| team.joined), joins);
    assert_eq!(total(|team| team.deaths), deaths);
    assert_eq!(total(|team| team.broadcasts), broadcasts);
    // A ritual with players of several teams counts for each.
    assert!(total(|team| team.rituals_failed) >= failures);

    let winner = &stats.teams[usize::from(leader.team.0)];
    let last_tick = facts.last().unwrap().tick;
    assert_eq!(winner.max_level, 8);
    assert_eq!(winner.ticks_to_level[&8], u64::from(last_tick));
}

#[test]
fn a_short_figure_never_takes_more_than_four_characters() {
    assert_eq!(short(999.0), "999");
    assert_eq!(short(1000.0), "1.0k");
    assert_eq!(short(9949.0), "9.9k");
    assert_eq!(short(9950.0), "10k");
    assert_eq!(short(999_999.0), "1M");
    assert_eq!(short(999_999_999.0), "1G");
}
