//! Faults that students' servers have, each with the one check that must fail for it.

use exam::Check::{self, *};
use protocol::bot::{CommandName, Reply, SeenTile};
use protocol::{Heading, Level, Position, Resource};

use crate::virtual_system::{Build, Moment};

/// A fault, and how it is planted in the built-in server.
pub struct Fault {
    pub check: Check,
    pub description: &'static str,
    pub plant: fn(&mut Build),
}

const fn fault(check: Check, description: &'static str, plant: fn(&mut Build)) -> Fault {
    Fault {
        check,
        description,
        plant,
    }
}

#[rustfmt::skip]
pub const FAULTS: &[Fault] = &[
    fault(FlagSize, "-x and -y are swapped", |build| build.settle = |flags| std::mem::swap(&mut flags.width, &mut flags.height)),
    fault(FlagFrequency, "-f is ignored", |build| build.settle = |flags| flags.time_unit = 100),
    fault(FlagTeams, "the last team is not listed", |build| build.say = |_, line| without("tna blue", line)),
    fault(DefaultFrequency, "-f defaults to 50", |build| build.defaults.time_unit = 50),
    fault(Help, "--help prints nothing", |build| build.prints_usage = false),
    fault(BadFlags, "bad flags give status 1", |build| build.error_status = 1),
    fault(IdleCpu, "the main loop spins", |build| build.spins = true),

    fault(Greeting, "the greeting is miscased", |build| build.dialect.greeting = "Welcome"),
    fault(ObserverJoins, "GRAPHIC is refused", |build| build.hear = |_, text| text.replace("GRAPHIC", "nobody")),
    fault(JoinReply, "a bot is told the height first", |build| build.say = |_, line| exchange("10 12", "12 10", line)),
    fault(JoinTold, "pnw is never sent", |build| build.say = |_, line| without("pnw", line)),
    fault(JoinEgg, "ebo is never sent", |build| build.say = |_, line| without("ebo", line)),
    fault(Slots, "-c is doubled", |build| build.settle = |flags| flags.slots *= 2),
    fault(UnknownTeam, "any team's name is taken", |build| build.hear = |_, text| text.replace("no_such_team", "blue")),
    fault(FullTeam, "a full team spills into the other", |build| build.hear = spill_into_other_team),

    fault(Inventory, "the inventory leaves out thystame", |build| build.say = |_, line| line.replace(", thystame 0", "")),
    fault(ConnectNbr, "Connect_nbr gives -c", |build| build.say = |moment, line| answer_to("Connect_nbr", "6", moment, line)),
    fault(Right, "Right turns left", |build| build.hear = |_, text| text.replace("Right", "Left")),
    fault(Left, "Left turns right", |build| build.hear = |_, text| text.replace("Left", "Right")),
    fault(Forward, "Forward does not move", |build| build.hear = |_, text| text.replace("Forward", "Broadcast x")),
    fault(Orientation, "orientations count from 0", |build| build.dialect.orientations = [0, 1, 2, 3]),
    fault(Look, "Look has braces", |build| build.say = |_, line| line.replace("[ player", "{ player")),
    fault(Set, "Set says ok and drops nothing", |build| build.hear = |_, text| text.replace("Set food", "Broadcast x")),
    fault(SetTold, "pdr is never sent", |build| build.say = |_, line| without("pdr", line)),
    fault(SetRefused, "Set of what is not held says ok", |build| build.say = |moment, line| answer_to("Set thystame", "ok", moment, line)),
    fault(Take, "Take says ok and takes nothing", |build| build.hear = |_, text| text.replace("Take food", "Broadcast x")),
    fault(TakeTold, "a take is told as a drop", |build| build.say = |_, line| line.replace("pgt", "pdr")),
    fault(TakeRefused, "a failed Take says ok", |build| build.say = failed_take_says_ok),
    fault(Stones, "the inventory swaps two stones", |build| build.say = swap_stones_in_inventory),
    fault(StonesTold, "pgt numbers sibur as mendiane", |build| build.say = misnumber_sibur),
    fault(Broadcast, "only the sender's team hears", |build| build.say = only_first_team_hears),
    fault(BroadcastWords, "only the first word is passed on", |build| build.hear = |_, text| text.replace("two words", "two")),
    fault(BroadcastLong, "a message is cut at 256 bytes", |build| build.say = |_, line| line.chars().take(256).collect()),
    fault(BroadcastTold, "pbc is never sent", |build| build.say = |_, line| without("pbc", line)),
    fault(Fork, "Fork is never answered", |build| build.say = |moment, line| answer_to("Fork", "", moment, line)),
    fault(ForkTold, "pfk is never sent", |build| build.say = |_, line| without("pfk", line)),
    fault(Eject, "Eject pushes nobody", |build| build.hear = |_, text| text.replace("Eject", "Broadcast x")),
    fault(EjectTold, "pex is never sent", |build| build.say = |_, line| without("pex", line)),
    fault(EjectAlone, "an eject of nobody gets no answer", |build| build.say = |moment, line| if line == "ko" { answer_to("Eject", "", moment, line) } else { line.to_owned() }),
    fault(UnknownCommand, "an unknown command gets no answer", |build| build.hear = |_, text| without("Dance", text)),
    fault(UnknownResource, "an unknown resource is food", |build| build.hear = |_, text| text.replace("gold", "food")),
    fault(MissingArgument, "a bare Take crashes it", |build| build.hear = |moment, text| crash_on("Take\n", moment, text)),

    fault(Clock, "every command takes twice its time", |build| build.rules.command_ticks = build.rules.command_ticks.map(|ticks| 2 * ticks)),
    fault(CostForward, "Forward takes 14 ticks", |build| set_cost(build, CommandName::Forward, 14)),
    fault(CostLook, "Look takes 1 tick", |build| set_cost(build, CommandName::Look, 1)),
    fault(CostInventory, "Inventory takes 7 ticks", |build| set_cost(build, CommandName::Inventory, 7)),
    fault(CostConnectNbr, "Connect_nbr takes 7 ticks", |build| set_cost(build, CommandName::ConnectNbr, 7)),
    fault(CostTake, "Take takes no time", |build| set_cost(build, CommandName::Take, 0)),
    fault(CostFork, "Fork takes 7 ticks", |build| set_cost(build, CommandName::Fork, 7)),
    fault(CostFork, "Fork takes 84 ticks", |build| set_cost(build, CommandName::Fork, 84)),
    fault(CostIncantation, "a ritual takes 150 ticks", |build| set_cost(build, CommandName::Incantation, 150)),

    fault(CostIncantation, "a ritual takes 450 ticks", |build| set_cost(build, CommandName::Incantation, 450)),

    fault(Wrap, "the left edge is a wall", |build| build.hear = wall_on_the_left),
    fault(LookSize, "Look ends in a comma too many", |build| build.say = |_, line| change_look(line, |tiles| tiles.push(SeenTile::default()))),
    fault(LookOwnTile, "Look leaves the player out", |build| build.say = |_, line| change_look(line, |tiles| tiles[0].players = 0)),
    fault(LookOwnTile, "Look lists each resource once", |build| build.say = |_, line| change_look(line, list_each_once)),
    fault(LookOrder, "Look runs from right to left", |build| build.say = |_, line| change_look(line, |tiles| tiles.swap(1, 3))),
    fault(LookOrder, "Look is mirrored when facing west", |build| build.say = mirror_look_to_the_west),
    fault(LookPlayers, "Look shows no players ahead", |build| build.say = |_, line| change_look(line, |tiles| tiles[2].players = 0)),
    fault(LookEdge, "Look sees nothing across an edge", |build| build.say = blind_at_the_corners),
    fault(LookHigherLevel, "Look does not grow with the level", |build| build.say = |_, line| change_look(line, |tiles| tiles.truncate(4))),
    fault(SoundSameTile, "the own tile is direction 1", |build| build.say = |_, line| line.replace("message 0", "message 1")),
    fault(SoundDirections, "directions run clockwise", |build| build.say = |_, line| change_direction(line, |k| (9 - k) % 8 + 1)),
    fault(SoundFacing, "sound ignores the listener's facing", |build| build.say = sound_ignores_facing),
    fault(SoundEdge, "sound does not cross an edge", |build| build.say = sound_goes_the_long_way),
    fault(EjectMessage, "eject has no colon", |build| build.say = |_, line| line.replace("eject:", "eject")),
    fault(EjectDirection, "K is the way pushed", |build| build.say = |_, line| line.replace("eject: 5", "eject: 1")),
    fault(EjectEggs, "edi is never sent", |build| build.say = |_, line| without("edi", line)),

    fault(StartingInventory, "a player starts with 20 food", |build| build.rules.starting_food = 20),
    fault(Hunger, "food lasts 252 ticks", |build| build.rules.food_ticks = 252),
    fault(Hunger, "food lasts 100 ticks", |build| build.rules.food_ticks = 100),
    fault(Death, "dead is never sent", |build| build.say = |_, line| without("dead", line)),
    fault(DeathTold, "pdi is sent twice", |build| build.say = |_, line| twice("pdi", line)),
    fault(Disconnection, "a bot's leaving crashes it", |build| build.crashes_when_a_bot_leaves = true),
    fault(ForkHatch, "a team never has more than -c", |build| build.hear = refuse_a_seventh_bot),
    fault(Densities, "thystame is as common as food", |build| build.rules.densities[Resource::Thystame] = 50),
    fault(TopUp, "the map is never topped up", |build| build.rules.top_up_ticks = 1_000_000),

    fault(RitualStart, "the first ritual needs two players", |build| build.rules.rituals[0].players = 2),
    fault(RitualStartTold, "pic is never sent", |build| build.say = |_, line| without("pic", line)),
    fault(Ritual, "the old level is told", |build| build.say = |_, line| line.replace("level: 2", "level: 1")),
    fault(RitualTold, "pie is never sent", |build| build.say = |_, line| without("pie", line)),
    fault(RitualUsesStones, "the stones stay", |build| build.say = linemate_stays_under_risen_players),
    fault(RitualWithoutStones, "the stones are not checked at the start", |build| build.say = |moment, line| start_anyway(1, moment, line)),
    fault(RitualWithoutPlayers, "the second ritual needs one player", |build| build.rules.rituals[1].players = 1),
    fault(RitualStoneLeaves, "the stones are not checked at the end", |build| build.say = succeed_without_stones),
    fault(RitualFailureTold, "no pie tells of a failure", |build| build.dialect.results = server::ResultSpelling::SuccessOnly),
    fault(RitualPair, "the partner is not told its level", |build| build.say = partner_is_not_told),
    fault(RitualFrozen, "a ritual's players can turn", |build| build.hear = turn_while_frozen),
    fault(RitualPlayerLeaves, "the players are not checked at the end", |build| build.say = succeed_without_players),
    fault(AllLevels, "level 6 needs seven players", |build| build.rules.rituals[5].players = 7),
    fault(Win, "seven players are needed to win", |build| build.rules.winning_players = 7),

    fault(SplitCommand, "each packet is taken for a line", |build| build.hear = |_, text| format!("{}\n", text.trim_end())),
    fault(SeveralInOne, "only a packet's first command is read", |build| build.hear = first_command_only),
    fault(QueueOfTen, "the queue has no limit", |build| build.rules.queue_length = 100),
    fault(QueueOfTen, "the queue holds five", |build| build.rules.queue_length = 5),
    fault(DeafBot, "a write to a full connection blocks", |build| build.blocks_on_a_full_connection = true),
    fault(StrayLines, "a dropped stone is answered twice", |build| build.say = answer_twice_for_sibur),
    fault(LongLine, "a long line crashes it", |build| build.hear = |moment, text| crash_on(&"z".repeat(2000), moment, text)),

    fault(Requests, "tna is not answered", |build| build.hear = |_, text| without("tna", text)),
    fault(RequestsInOne, "one request of a packet is served", |build| build.dialect.requests_per_write = 1),
    fault(UnknownRequest, "suc is never sent", |build| build.say = |_, line| without("suc", line)),
    fault(RightPlayer, "pin gives the first player's inventory", |build| build.say = pin_of_first_player),
    fault(RiskyRequests, "sst crashes it", |build| build.hear = |moment, text| crash_on("sst", moment, text)),
    fault(MessageFormat, "pin has no position", |build| build.dialect.pin_has_position = false),
    fault(Consistency, "pnw is sent twice", |build| build.say = |_, line| twice("pnw", line)),
];

fn set_cost(build: &mut Build, command: CommandName, ticks: u32) {
    build.rules.command_ticks[command as usize] = ticks;
}

/// Drops a text that begins in this way.
fn without(start: &str, text: &str) -> String {
    if text.starts_with(start) {
        String::new()
    } else {
        text.to_owned()
    }
}

fn twice(start: &str, line: &str) -> String {
    if line.starts_with(start) {
        format!("{line}\n{line}")
    } else {
        line.to_owned()
    }
}

/// Replaces one whole line with another.
fn exchange(old: &str, new: &str, line: &str) -> String {
    if line == old {
        new.to_owned()
    } else {
        line.to_owned()
    }
}

/// Replaces whatever answers a command.
fn answer_to(command: &str, answer: &str, moment: &Moment<'_>, line: &str) -> String {
    if moment.asked.trim_end() == command {
        answer.to_owned()
    } else {
        line.to_owned()
    }
}

fn crash_on(part: &str, moment: &mut Moment<'_>, text: &str) -> String {
    moment.crashes = text.contains(part);
    text.to_owned()
}

fn level_of(moment: &Moment<'_>) -> u8 {
    moment.player.map_or(0, |player| player.level.get())
}

fn written(reply: &Reply) -> String {
    let mut line = Vec::new();
    reply.write(&mut line);
    String::from_utf8(line).unwrap().trim_end().to_owned()
}

fn change_look(line: &str, change: impl Fn(&mut Vec<SeenTile>)) -> String {
    let Some(Reply::Look(mut tiles)) = Reply::parse(line.as_bytes()) else {
        return line.to_owned();
    };
    change(&mut tiles);
    written(&Reply::Look(tiles))
}

/// Changes the direction of a broadcast that comes from another tile.
fn change_direction(line: &str, change: impl Fn(u8) -> u8) -> String {
    match Reply::parse(line.as_bytes()) {
        Some(Reply::Message {
            direction: direction @ 1..,
            text,
        }) => written(&Reply::Message {
            direction: change(direction),
            text,
        }),
        _ => line.to_owned(),
    }
}

fn is_in_a_corner(moment: &Moment<'_>) -> bool {
    let size = moment.game.size();
    moment.player.is_some_and(|player| {
        let Position { x, y } = player.position;
        (x == 0 || x == size.width() - 1) && (y == 0 || y == size.height() - 1)
    })
}

fn answer_twice_for_sibur(moment: &mut Moment<'_>, line: &str) -> String {
    if moment.asked == "Set sibur\n" {
        twice("ok", line)
    } else {
        line.to_owned()
    }
}

fn spill_into_other_team(moment: &mut Moment<'_>, text: &str) -> String {
    if moment.game.free_slots(1) == 0 {
        text.replace("blue", "red")
    } else {
        text.to_owned()
    }
}

fn refuse_a_seventh_bot(moment: &mut Moment<'_>, text: &str) -> String {
    if moment.game.tally(1).joins >= 6 {
        text.replace("blue", "nobody")
    } else {
        text.to_owned()
    }
}

fn failed_take_says_ok(moment: &mut Moment<'_>, line: &str) -> String {
    if moment.asked.starts_with("Take")
        && !moment.asked.contains("gold")
        && moment.asked != "Take\n"
    {
        return exchange("ko", "ok", line);
    }
    line.to_owned()
}

fn swap_stones_in_inventory(_: &mut Moment<'_>, line: &str) -> String {
    let Some(Reply::Inventory(mut stock)) = Reply::parse(line.as_bytes()) else {
        return line.to_owned();
    };
    stock
        .0
        .swap(Resource::Sibur as usize, Resource::Phiras as usize);
    written(&Reply::Inventory(stock))
}

fn misnumber_sibur(_: &mut Moment<'_>, line: &str) -> String {
    match line.strip_suffix(" 3") {
        Some(start) if line.starts_with("pgt") => format!("{start} 4"),
        _ => line.to_owned(),
    }
}

fn only_first_team_hears(moment: &mut Moment<'_>, line: &str) -> String {
    if moment.player.is_some_and(|player| player.team > 0) {
        without("message", line)
    } else {
        line.to_owned()
    }
}

fn wall_on_the_left(moment: &mut Moment<'_>, text: &str) -> String {
    if moment
        .player
        .is_some_and(|player| player.position.x == 0 && player.heading == Heading::MinusX)
    {
        return text.replace("Forward", "Broadcast x");
    }
    text.to_owned()
}

fn list_each_once(tiles: &mut Vec<SeenTile>) {
    for tile in tiles {
        tile.stock.0 = tile.stock.0.map(|count| count.min(1));
    }
}

fn mirror_look_to_the_west(moment: &mut Moment<'_>, line: &str) -> String {
    if moment
        .player
        .is_some_and(|player| player.heading == Heading::MinusX)
    {
        return change_look(line, |tiles| tiles.swap(1, 3));
    }
    line.to_owned()
}

fn blind_at_the_corners(moment: &mut Moment<'_>, line: &str) -> String {
    if is_in_a_corner(moment) {
        return change_look(line, |tiles| tiles[1..].fill(SeenTile::default()));
    }
    line.to_owned()
}

fn sound_ignores_facing(moment: &mut Moment<'_>, line: &str) -> String {
    let quarters = moment.player.map_or(0, |player| player.heading as u8);
    change_direction(line, |k| (k - 1 + 8 - 2 * quarters) % 8 + 1)
}

fn sound_goes_the_long_way(moment: &mut Moment<'_>, line: &str) -> String {
    if is_in_a_corner(moment) {
        change_direction(line, |k| (k + 3) % 8 + 1)
    } else {
        line.to_owned()
    }
}

fn linemate_stays_under_risen_players(moment: &mut Moment<'_>, line: &str) -> String {
    for player in moment.game.players() {
        let Position { x, y } = player.position;
        if Level::FIRST.next() == Some(player.level) && line.starts_with(&format!("bct {x} {y} ")) {
            let mut stock = *moment.game.tile(player.position);
            stock[Resource::Linemate] += 1;
            return format!(
                "bct {x} {y} {}",
                stock.0.map(|count| count.to_string()).join(" ")
            );
        }
    }
    if level_of(moment) == 2 {
        return change_look(line, |tiles| tiles[0].stock[Resource::Linemate] += 1);
    }
    line.to_owned()
}

fn start_anyway(level: u8, moment: &Moment<'_>, line: &str) -> String {
    if moment.asked == "Incantation\n" && level_of(moment) == level {
        return exchange("ko", "Elevation underway", line);
    }
    line.to_owned()
}

fn succeed_without_stones(moment: &mut Moment<'_>, line: &str) -> String {
    if moment.asked == "Incantation\n" && level_of(moment) == 1 && moment.game.players().len() > 1 {
        return exchange("ko", "Current level: 2", line);
    }
    line.to_owned()
}

fn succeed_without_players(moment: &mut Moment<'_>, line: &str) -> String {
    if level_of(moment) == 3 {
        exchange("ko", "Current level: 4", line)
    } else {
        line.to_owned()
    }
}

fn partner_is_not_told(moment: &mut Moment<'_>, line: &str) -> String {
    if moment.asked == "Incantation\n" {
        line.to_owned()
    } else {
        without("Current level: 3", line)
    }
}

fn turn_while_frozen(moment: &mut Moment<'_>, text: &str) -> String {
    if text == "Right\n" && moment.player.is_some_and(|player| player.is_frozen) {
        moment.replies += "ok\n";
        return String::new();
    }
    text.to_owned()
}

fn first_command_only(moment: &mut Moment<'_>, text: &str) -> String {
    if moment.is_observer {
        return text.to_owned();
    }
    text.split_inclusive('\n')
        .next()
        .unwrap_or_default()
        .to_owned()
}

fn pin_of_first_player(moment: &mut Moment<'_>, line: &str) -> String {
    let Some(first) = moment.game.players().next() else {
        return line.to_owned();
    };
    if !line.starts_with("pin") {
        return line.to_owned();
    }
    let start: Vec<&str> = line.split(' ').take(4).collect();
    format!(
        "{} {}",
        start.join(" "),
        first.inventory.0.map(|count| count.to_string()).join(" ")
    )
}
