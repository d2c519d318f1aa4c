//! The greeting, what the flags have made of the game, and joining a team.

use protocol::{Level, MapSize, Message, Position, Resource, Stock};
use world::Egg;
use world::rules::{TOP_UP_TICKS, resources_on_map};

use super::program::flags;
use crate::stage::{Bot, Flags, Side, Stage, Welcome};
use crate::step::{Step, Stop, ensure};
use crate::transcript::{Mark, shown};
use crate::{Check, Room, Target};

/// A name that no team is expected to have.
const NO_SUCH_TEAM: &str = "no_such_team";

/// The server starts, and an observer finds the game that was asked for.
pub fn first_contact(stage: &mut Stage<'_>) -> Step {
    let start = stage.mark();
    stage.start_server(Some(Flags::QUICK))?;
    let mut observer = None;
    stage.check(Check::Starts, |stage| match stage.connect_observer() {
        Ok(connection) => {
            observer = Some(connection);
            Ok(())
        }
        Err(Stop::ServerLost(how)) => Err(Stop::wrong("a server that listens on its port", how)),
        Err(stop) => Err(stop),
    })?;
    let Some(observer) = observer else {
        return Ok(());
    };
    stage.check_further(Check::Greeting, |stage| stage.expect_greeting(observer))?;
    stage.check_further(Check::ObserverJoins, |stage| {
        stage.join_as_observer(observer)
    })?;

    stage.check_further(Check::FlagSize, |stage| {
        let asked_for = flags(stage)?.size;
        let told = stage.size()?;
        ensure(
            told == asked_for,
            format!("`msz {}`", sides(asked_for)),
            format!("`msz {}`", sides(told)),
        )
    })?;
    stage.check_further(Check::FlagTeams, |stage| {
        for team in flags(stage)?.teams {
            if stage.world.teams().is_empty() {
                return Err(Stop::NotApplicable(
                    "the server does not tell its teams".to_owned(),
                ));
            }
            let is_team = |message: Message<'_>| {
                message
                    == Message::Team {
                        name: team.as_bytes(),
                    }
            };
            stage.expect_told(start, &format!("tna {team}"), is_team)?;
        }
        Ok(())
    })?;
    stage.check_further(Check::FlagFrequency, |stage| {
        flags(stage)?;
        super::program::expect_time_unit(stage, Flags::QUICK)
    })?;
    stage.check(Check::Densities, densities)
}

fn densities(stage: &mut Stage<'_>) -> Step {
    stage.skip_if_failed(Check::FlagSize)?;
    // A server that adds to the map without counting shows that after a top-up or two.
    stage.wait_ticks(2 * TOP_UP_TICKS)?;
    let totals = totals_on_map(stage)?;
    let size = stage.size()?;
    for (resource, wanted) in resources_on_map(size).iter() {
        let total = totals[resource];
        // Servers round as they like. In a game that has been played, players have dropped more.
        let may_have_surplus = stage.options.target == Target::Running;
        let is_right = total.abs_diff(wanted) <= 1 || (may_have_surplus && total > wanted);
        let expected = format!("{wanted} {resource} on {} tiles", size.area());
        ensure(
            is_right,
            expected,
            format!("{total}, by the answer to `mct`"),
        )?;
    }
    Ok(())
}

/// Returns how much of each resource lies on the whole map.
pub fn totals_on_map(stage: &mut Stage<'_>) -> Step<Stock> {
    let mut totals = Stock::default();
    for tile in stage.survey()? {
        for resource in Resource::ALL {
            totals[resource] = totals[resource].saturating_add(tile[resource]);
        }
    }
    Ok(totals)
}

/// Three bots join one team, and a fourth names a team that does not exist.
pub fn joining(stage: &mut Stage<'_>) -> Step {
    stage.open()?;
    let team = stage.team(Side::First)?;
    let eggs: Vec<Egg> = stage.world.eggs().cloned().collect();
    let ann = stage.greeted_bot(Room::Usual)?;
    let joining = stage.mark();

    let mut first_slots = 0;
    stage.check(Check::JoinReply, |stage| {
        let Some(welcome) = stage.name_team(ann, &team)? else {
            return Err(refusal_of_first_bot(stage, &team));
        };
        first_slots = welcome.slots;
        expect_true_size(stage, welcome)
    })?;
    stage.check_further(Check::JoinTold, |stage| {
        stage.identify(ann, joining)?;
        let size = stage.size()?;
        let may_be_off_the_map = stage.has_failed(Check::FlagSize);
        let expected = format!("pnw #n X Y O 1 {team}");
        stage.expect_told(joining, &expected, |message| match message {
            Message::PlayerJoined {
                position,
                level,
                team: told,
                ..
            } => {
                let is_on_the_map = size.contains(position) || may_be_off_the_map;
                is_on_the_map && level == Level::FIRST && told == team.as_bytes()
            }
            _ => false,
        })
    })?;
    stage.check_further(Check::JoinEgg, |stage| {
        if eggs.is_empty() {
            return Err(Stop::NotApplicable(
                "the server does not tell of its first eggs".to_owned(),
            ));
        }
        expect_hatching(stage, ann, joining, &eggs)
    })?;

    let mut last_slots = 0;
    stage.check_further(Check::Slots, |stage| {
        if let Some(flags) = &stage.flags {
            // The reference server leaves out the newcomer's own slot, and the subject may count it.
            let slots = flags.slots;
            let expected = format!("{} or {slots} slots, with `-c {slots}`", slots - 1);
            ensure(
                first_slots == slots || first_slots == slots - 1,
                expected,
                first_slots,
            )?;
        }
        stage.prepare(|stage| stage.keep_slots(ann, 2))?;
        let before = join_for_slots(stage, &team)?;
        last_slots = join_for_slots(stage, &team)?;
        let expected = format!("one slot fewer than {before}");
        ensure(
            before.checked_sub(1) == Some(last_slots),
            expected,
            last_slots,
        )
    })?;
    stage.check_further(Check::ConnectNbr, |stage| {
        let free = stage.free_slots(ann)?;
        match &stage.flags {
            Some(flags) => {
                let left = flags.slots - 3;
                ensure(
                    free == left,
                    format!("{left}, since 3 of {} slots are taken", flags.slots),
                    free,
                )
            }
            None => ensure(
                free == last_slots || free + 1 == last_slots,
                last_slots,
                free,
            ),
        }
    })?;

    stage.check(Check::UnknownTeam, |stage| {
        let stranger = stage.greeted_bot(Room::Usual)?;
        let welcome = stage.name_team(stranger, NO_SUCH_TEAM)?;
        ensure(
            welcome.is_none(),
            "`ko`, or a close",
            "the slots and the size of the map",
        )
    })
}

/// Returns what it means that the very first bot is refused.
fn refusal_of_first_bot(stage: &Stage<'_>, team: &str) -> Stop {
    if stage.flags.is_some() {
        return Stop::wrong("the team's free slots", "a refusal");
    }
    let team = shown(team.as_bytes());
    let teams = stage.world.teams();
    if teams.is_empty() || teams.iter().any(|known| *known.name == team) {
        return Stop::Refused(format!(
            "the team `{team}` refuses a bot; has it a free slot?"
        ));
    }
    let names: Vec<String> = teams
        .iter()
        .map(|team| shown(team.name.as_bytes()))
        .collect();
    Stop::Refused(format!(
        "the server has no team `{team}`; it has {}",
        names.join(", ")
    ))
}

fn expect_true_size(stage: &Stage<'_>, welcome: Welcome) -> Step {
    let asked_for = stage.flags.as_ref().map(|flags| flags.size);
    let sizes = [asked_for, stage.world.size()];
    // Where the flags and `msz` disagree, that has failed a check of its own.
    let Some(size) = asked_for.or(stage.world.size()) else {
        return Ok(());
    };
    let got = format!("`{}`", sides(welcome.size));
    ensure(
        sizes.contains(&Some(welcome.size)),
        format!("`{}`", sides(size)),
        got,
    )
}

fn sides(size: MapSize) -> String {
    format!("{} {}", size.width(), size.height())
}

/// Joins a team that has a slot, and returns the number of slots that the bot is told.
fn join_for_slots(stage: &mut Stage<'_>, team: &str) -> Step<u32> {
    let bot = stage.aside(|stage| stage.greeted_bot(Room::Usual))?;
    match stage.name_team(bot, team)? {
        Some(welcome) => Ok(welcome.slots),
        None if stage.flags.is_some() => Err(Stop::wrong("a free slot", "a refusal")),
        None => Err(Stop::NotApplicable("the team has too few slots".to_owned())),
    }
}

/// Expects that a bot which has joined since a mark has come out of one of these eggs.
pub fn expect_hatching(stage: &mut Stage<'_>, bot: Bot, since: Mark, eggs: &[Egg]) -> Step {
    let position: Position = stage.position(bot)?;
    let under_player: Vec<&Egg> = eggs.iter().filter(|egg| egg.position == position).collect();
    let Some(first) = under_player.first() else {
        let got = format!("a player on {position}, where no `enw` has put an egg");
        return Err(Stop::wrong("a player on the tile of an egg", got));
    };
    stage.expect_told(since, &format!("ebo {}", first.id), |message| {
        under_player
            .iter()
            .any(|egg| message == Message::EggUsed { egg: egg.id })
    })
}
