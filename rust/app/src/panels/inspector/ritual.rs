//! The selected ritual: needed against present, and what broke it.

use analysis::{Presence, RitualStory, sibur_note};
use world::rules::RITUAL_TICKS;
use world::{Outcome, Resource};

use crate::ShownGame;
use crate::panels::links::{go_to, moment_fact, player_link, tile_fact, time_of};
use crate::panels::log::time_cell;
use crate::panels::{Cell, Icon, Row, RowStyle, Tone};

const COLUMN_WIDTH: f32 = 58.0;

pub(super) fn describe(game: &ShownGame, rows: &mut Vec<Row>) {
    let Some(story @ RitualStory { record, .. }) = &game.story else {
        return;
    };
    let (history, now) = (game.history(), game.playback.now());
    rows.push(
        Row::new([Cell::new(format!(
            "Ritual for level {}",
            record.level.get() + 1
        ))])
        .styled(RowStyle::Title),
    );

    // A cause lies before the end. The story stays whole while the playhead visits it, so the way back is there.
    match record.ended {
        Some(history::RitualEnd { at, outcome }) => {
            let (verb, tone) = match (outcome, at.line <= now.line) {
                (Outcome::Succeeded, past) => {
                    (if past { "Succeeded" } else { "Will succeed" }, Tone::Good)
                }
                (Outcome::Failed, past) => (if past { "Failed" } else { "Will fail" }, Tone::Bad),
                (Outcome::TimedOut, _) => ("No result from the server; given up", Tone::Warning),
            };
            rows.push(
                Row::new([Cell::new(format!("{verb} at {}", time_of(history, at))).toned(tone)])
                    .on_click(go_to(game, at)),
            );
        }
        None => {
            let done = ((now.tick - record.started.tick) / f64::from(RITUAL_TICKS)).clamp(0.0, 1.0);
            rows.push(Row::new([Cell::new(format!(
                "Under way: {:.0}%",
                done * 100.0
            ))]));
        }
    }
    if record
        .outcome()
        .is_some_and(|outcome| outcome != Outcome::Succeeded)
    {
        rows.push(Row::heading("Why"));
        let cause = |cause: &analysis::Cause| {
            Row::new([
                time_cell(history, cause.at),
                Cell::new(&cause.kind).toned(Tone::Link),
            ])
            .on_click(go_to(game, cause.at))
        };
        rows.extend(story.causes.iter().map(cause));
        if story.causes.is_empty() {
            rows.extend(Row::paragraph(
                "Unknown: nothing that the server told was lacking.",
                Tone::Muted,
            ));
        }
    }
    needs_table(story, rows);
    if let Some(note) = sibur_note(record.level, story.sibur_rule) {
        rows.extend(Row::paragraph(note, Tone::Muted));
    }
    rows.push(Row::heading("Where and who"));
    rows.push(tile_fact("Tile", record.position));
    rows.push(moment_fact(
        game,
        "Began at",
        time_of(history, record.started),
        record.started,
    ));
    rows.extend(record.players.iter().map(|life| player_link(game, *life)));
}

fn needs_table(story: &RitualStory, rows: &mut Vec<Row>) {
    let Some(needs) = story.needs else { return };
    let heading = |text| Cell::figure(text, COLUMN_WIDTH);
    rows.push(
        Row::new([
            Cell::new("Needs"),
            heading("Needed"),
            heading("Start"),
            heading("End"),
        ])
        .styled(RowStyle::Heading),
    );
    let succeeded = story.record.outcome() == Some(Outcome::Succeeded);
    let row = |name: Cell, needed: u32, count: &dyn Fn(Presence) -> Option<u32>| {
        let cell = |presence: Option<Presence>| match presence.map(count) {
            Some(Some(present)) => {
                Cell::figure(present, COLUMN_WIDTH).toned(match present >= needed {
                    true => Tone::Good,
                    false if succeeded => Tone::Muted,
                    false => Tone::Bad,
                })
            }
            Some(None) => Cell::figure("unknown", COLUMN_WIDTH).toned(Tone::Muted),
            None => Cell::figure("", COLUMN_WIDTH),
        };
        Row::new([
            name,
            Cell::figure(needed, COLUMN_WIDTH),
            cell(Some(story.at_start)),
            cell(story.at_end),
        ])
    };
    rows.push(row(Cell::new("players"), needs.players, &|presence| {
        Some(presence.players)
    }));
    for stone in Resource::stones().filter(|stone| needs.stones[*stone] > 0) {
        rows.push(row(
            Cell::new(stone).with(Icon::Resource(stone)),
            needs.stones[stone],
            &|presence| Some(presence.stones?[stone]),
        ));
    }
}
