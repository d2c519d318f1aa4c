//! All the bots: their findings by kind, each team's use of time, and the list of connections.

use analysis::{finding_meaning, short};
use history::Index;
use strum::VariantArray;
use transcript::{BotCode, BotId, TimeUse};
use words::tr;
use world::TeamId;

use super::{COUNT_WIDTH, bot_cell, finding_row, team_of, time_rows};
use crate::panels::links::team_cell;
use crate::panels::{Cell, Listing, Row, RowStyle, Tone};
use crate::{Command, ShownGame};

/// A row of the overview. There may be thousands of bots, so theirs are built only when in view.
enum Planned {
    Built(Row),
    Finding(BotId, BotCode),
    Bot(BotId),
}

pub(super) fn list(game: &ShownGame) -> Listing<'_> {
    let index = game.history().index();
    if index.bots.is_empty() {
        let mut rows = vec![Row::heading(&tr!("bots-none-title"))];
        rows.extend(Row::paragraph(&tr!("bots-how"), Tone::Muted));
        return rows.into();
    }

    let mut plan = Vec::new();
    plan_findings(&index, &mut plan);
    plan.extend(team_rows(game, &index).into_iter().map(Planned::Built));
    let header = [
        Cell::new(tr!("bots-list")),
        Cell::figure(tr!("bots-sent"), COUNT_WIDTH),
    ];
    plan.push(Planned::Built(Row::new(header).styled(RowStyle::Heading)));
    plan.extend(index.all_bots().map(|(bot, _)| Planned::Bot(bot)));

    Listing {
        len: plan.len(),
        current: None,
        row: Box::new(move |place| build(game, &index, &plan[place]).unwrap_or_default()),
    }
}

fn plan_findings(index: &Index, plan: &mut Vec<Planned>) {
    plan.push(Planned::Built(Row::heading(&tr!("bots-findings"))));
    let mut has_any = false;
    for &code in BotCode::VARIANTS {
        let mut bots = Vec::new();
        let mut count = 0;
        for (bot, record) in index.all_bots() {
            if let Some(finding) = record.finding(code) {
                bots.push(Planned::Finding(bot, code));
                count += finding.count;
            }
        }
        if bots.is_empty() {
            continue;
        }
        has_any = true;
        let title = [
            Cell::new(code).toned(Tone::Warning),
            Cell::figure(format!("×{}", short(count as f32)), COUNT_WIDTH),
        ];
        plan.push(Planned::Built(Row::new(title).styled(RowStyle::Current)));
        let meaning = Row::paragraph(&finding_meaning(code), Tone::Muted);
        plan.extend(meaning.into_iter().map(Planned::Built));
        plan.extend(bots);
    }
    if !has_any {
        let all_is_well = Row::text_in(tr!("bots-no-findings"), Tone::Good);
        plan.push(Planned::Built(all_is_well));
    }
}

fn team_rows(game: &ShownGame, index: &Index) -> Vec<Row> {
    let mut by_team = vec![None::<TimeUse>; index.teams.len()];
    for (bot, record) in index.all_bots() {
        if let Some(team) = team_of(game, bot)
            && let Some(time_use) = by_team.get_mut(usize::from(team.0))
        {
            time_use.get_or_insert_default().add_all(&record.time_use);
        }
    }
    let mut rows = vec![Row::heading(&tr!("bots-time-by-team"))];
    for (team, time_use) in (0..=u8::MAX).map(TeamId).zip(by_team) {
        if let Some(time_use) = time_use {
            rows.push(Row::new([team_cell(game, team)]).styled(RowStyle::Current));
            rows.extend(time_rows(&time_use));
        }
    }
    rows
}

fn build(game: &ShownGame, index: &Index, planned: &Planned) -> Option<Row> {
    match *planned {
        Planned::Built(ref row) => Some(row.clone()),
        Planned::Finding(bot, code) => {
            let finding = index.bot(bot)?.finding(code)?;
            Some(finding_row(game, bot, finding, bot_cell(game, bot)))
        }
        Planned::Bot(bot) => {
            let sent = short(index.bot(bot)?.commands_sent() as f32);
            let cells = [bot_cell(game, bot), Cell::figure(sent, COUNT_WIDTH)];
            Some(Row::new(cells).on_click(Command::RevealBot { bot, tick: None }))
        }
    }
}
