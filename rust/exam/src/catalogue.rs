//! The list of checks. A check's name is stable: scripts and `--only` match on it.

use std::collections::BTreeSet;

use strum::VariantArray;

/// A group of checks, as the summary shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Area {
    /// The server as a program: its flags, its exit status and its use of the processor.
    Program,
    /// The greeting, the teams and their slots.
    Joining,
    /// Each command's answer and effect, and what observers are told of it.
    Commands,
    /// The ticks that each command takes.
    Timing,
    /// The edges of the map, sight, sound and pushing.
    Space,
    /// Hunger, death, eggs and the resources on the map.
    Life,
    /// Incantations, up to the win.
    Rituals,
    /// How bytes are cut into packets, and clients that do not behave.
    Wire,
    /// An observer's requests, and the lines that it is sent.
    Observer,
}

/// When a check is run, and what it takes to fail it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// It fails the first time that the server breaks its rule.
    Sure,
    /// A busy machine or an unlucky top-up can make it seem broken, so it has to fail repeatedly.
    Repeated,
    /// It is known to crash servers, so it is run only with `--risky`.
    Risky,
    /// It is run only with `--long`.
    Long,
}

/// Defines [`Check`] from rows of the form
/// `Area Kind Name [the checks that it needs] "the observer's lines that concern it": "its rule";`.
macro_rules! checks {
    ($($area:ident $kind:ident $name:ident [$($need:ident),*] $verbs:literal: $rule:literal;)*) => {
        /// One rule that a server passes or fails. It prints as its name in kebab case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(strum::Display, strum::EnumString, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        pub enum Check {
            $(#[doc = $rule] $name,)*
        }

        impl Check {
            /// Returns the area under which the check is counted.
            pub const fn area(self) -> Area {
                match self { $(Self::$name => Area::$area,)* }
            }

            /// Returns the rule, in whole sentences.
            pub const fn rule(self) -> &'static str {
                match self { $(Self::$name => $rule,)* }
            }

            /// Returns the checks that must have passed for this one to mean anything.
            pub const fn needs(self) -> &'static [Check] {
                match self { $(Self::$name => &[$(Self::$need),*],)* }
            }

            pub(crate) const fn kind(self) -> Kind {
                match self { $(Self::$name => Kind::$kind,)* }
            }

            const fn verbs(self) -> &'static str {
                match self { $(Self::$name => $verbs,)* }
            }
        }
    };
}

checks! {
    Program Sure Starts [] "": "The server starts with `-p port -x width -y height -n name1 name2 -c clientsNb -f freq`, and listens on that port.";
    Program Sure FlagSize [ObserverJoins] "msz": "`-x` is the map's width, and `-y` its height.";
    Program Sure FlagTeams [ObserverJoins] "tna": "`-n` names the teams.";
    Program Sure FlagFrequency [ObserverJoins] "sgt": "`-f` is the time unit: the number of ticks in a second.";
    Program Sure DefaultFrequency [FlagFrequency] "sgt": "`-f` may be left out, and is then 100.";
    Program Sure Help [] "": "`--help` prints the usage, and the server exits.";
    Program Sure BadFlags [Starts] "": "With missing or senseless flags, the server exits with status 84.";
    Program Repeated IdleCpu [JoinReply] "": "A server that has nothing to do waits in `poll`, and does not spin.";
    Program Sure StaysUp [] "": "The server neither crashes nor hangs, whatever its clients do.";

    Joining Sure Greeting [Starts] "": "The server greets each new connection with `WELCOME` and a newline.";
    Joining Sure ObserverJoins [Greeting] "GRAPHIC msz": "A client that answers the greeting with `GRAPHIC` is an observer, and can learn the map's size.";
    Joining Sure JoinReply [Greeting] "msz": "A bot that names its team is sent the team's free slots on one line, then the map's width and height on the next.";
    Joining Sure JoinTold [JoinReply, ObserverJoins] "pnw": "Observers are told of a new player by `pnw #n X Y O L N`, with level 1 and its team.";
    Joining Sure JoinEgg [JoinTold] "enw pnw ebo edi": "A new player comes out of an egg: it stands where the egg lay, and `ebo` names that egg.";
    Joining Sure Slots [JoinReply] "": "A team starts with `-c` slots, and each bot that joins takes one.";
    Joining Sure UnknownTeam [JoinReply] "pnw": "A bot that names no team of the game is refused, by `ko` or by closing its connection.";
    Joining Sure FullTeam [Slots, Inventory] "pnw": "A team with no free slot takes no more bots.";

    Commands Sure Inventory [JoinReply] "": "`Inventory` is answered with `[food n, linemate n, …]`, which lists all seven resources.";
    Commands Sure ConnectNbr [Slots] "": "`Connect_nbr` is answered with the number of the team's free slots.";
    Commands Sure Right [JoinTold] "ppo": "`Right` is answered with `ok`, and turns the player on the spot: from north (1) to east (2), south (3) and west (4).";
    Commands Sure Left [Right] "ppo": "`Left` is answered with `ok`, and turns the player on the spot: from north (1) to west (4), south (3) and east (2).";
    Commands Sure Forward [Left] "ppo": "`Forward` is answered with `ok`, and moves the player by one tile, the way that it faces.";
    Commands Sure Orientation [Forward] "ppo": "Orientations are 1 for north, 2 for east, 3 for south and 4 for west. East is towards higher x, and north is either way along y.";
    Commands Sure Look [JoinReply] "": "`Look` is answered with `[tile, tile, …]`, where a tile lists `player`, `egg` and resources, with spaces between them.";
    Commands Repeated Set [Inventory] "bct": "`Set` is answered with `ok`, and moves one of a resource from the inventory to the player's tile.";
    Commands Sure SetTold [Set, JoinTold] "pdr pgt": "Observers are told of a drop by `pdr #n i`, where food is 0.";
    Commands Sure SetRefused [Set] "pdr": "`Set` of what the player does not hold is answered with `ko`, and observers are told of no drop.";
    Commands Repeated Take [Set] "bct": "`Take` is answered with `ok`, and moves one of a resource from the player's tile to the inventory.";
    Commands Sure TakeTold [Take, JoinTold] "pgt pdr": "Observers are told of a take by `pgt #n i`, where food is 0.";
    Commands Repeated TakeRefused [Take, JoinTold] "bct pgt": "`Take` of what is not on the tile is answered with `ko`, and observers are told of no take.";
    Commands Sure Stones [Take, Forward] "bct": "Each of the six stones can be taken where `bct` shows it, and is then in the inventory under its own name.";
    Commands Sure StonesTold [Stones, SetTold, TakeTold] "pdr pgt pin": "`pdr`, `pgt` and `pin` number the resources: food 0, linemate 1, deraumere 2, sibur 3, mendiane 4, phiras 5, thystame 6.";
    Commands Sure Broadcast [JoinReply] "": "`Broadcast text` is answered with `ok`, and the other players, of every team, get `message K, text`.";
    Commands Sure BroadcastWords [Broadcast] "": "A broadcast of several words is passed on whole, or else refused with `ko`.";
    Commands Sure BroadcastLong [Broadcast] "": "A broadcast of 400 bytes is passed on whole, or else refused with `ko`.";
    Commands Sure BroadcastTold [Broadcast, JoinTold] "pbc": "Observers are told of a broadcast by `pbc #n text`.";
    Commands Sure Fork [JoinReply] "": "`Fork` is answered with `ok`.";
    Commands Sure ForkTold [Fork, JoinTold] "pfk enw": "Observers are told of a fork by `pfk #n`, and of its egg by `enw #e #n X Y`, on the player's tile.";
    Commands Sure Eject [Forward] "ppo": "`Eject` is answered with `ok`, and pushes the other players of the tile one step the way that the pusher faces. Nobody turns.";
    Commands Sure EjectTold [Eject] "pex": "Observers are told of an eject by `pex #n`.";
    Commands Sure EjectAlone [Eject] "": "`Eject` on a tile with no other player is answered with `ok` or `ko`.";
    Commands Sure UnknownCommand [Inventory] "": "A line that is no command is answered with `ko`, and the bot plays on.";
    Commands Sure UnknownResource [Take] "": "`Take` and `Set` of something that is no resource are answered with `ko`.";
    Commands Risky MissingArgument [UnknownCommand, Take] "": "`Take` and `Set` with no argument are answered with `ko`, and a bare `Broadcast` is answered too.";

    Timing Repeated Clock [JoinReply] "sgt": "A command of n ticks takes n/f seconds, where f is the time unit.";
    Timing Repeated CostForward [Clock, Forward] "": "`Forward` takes 7 ticks.";
    Timing Repeated CostRight [Clock, Right] "": "`Right` takes 7 ticks.";
    Timing Repeated CostLeft [Clock, Left] "": "`Left` takes 7 ticks.";
    Timing Repeated CostLook [Clock, Look] "": "`Look` takes 7 ticks.";
    Timing Repeated CostInventory [Clock, Inventory] "": "`Inventory` takes 1 tick.";
    Timing Repeated CostConnectNbr [Clock, ConnectNbr] "": "`Connect_nbr` takes no time.";
    Timing Repeated CostBroadcast [Clock, Broadcast] "": "`Broadcast` takes 7 ticks.";
    Timing Repeated CostSet [Clock, Take] "": "`Set` takes 7 ticks.";
    Timing Repeated CostTake [Clock, Take] "": "`Take` takes 7 ticks.";
    Timing Repeated CostEject [Clock, EjectAlone] "": "`Eject` takes 7 ticks.";
    Timing Repeated CostFork [Clock, Fork] "": "`Fork` takes 42 ticks.";
    Timing Repeated CostIncantation [Clock, Ritual] "": "A ritual takes 300 ticks.";

    Space Sure Wrap [Forward] "ppo": "A player who walks off one edge of the map comes back in at the opposite one.";
    Space Sure LookSize [Look] "": "At level 1, `Look` shows 4 tiles: the player's own, and a row of three ahead.";
    Space Sure LookOwnTile [LookSize, Set, JoinTold] "bct": "The first tile of `Look` is the player's own. It lists the player, and each resource as often as it lies there.";
    Space Sure LookOrder [LookOwnTile, Forward] "ppo bct": "After the player's own tile, `Look` lists each row from the player's left to its right, whichever way it faces.";
    Space Sure LookPlayers [LookOrder] "ppo": "`Look` lists `player` once for each player on a tile.";
    Space Sure LookEdge [LookOrder, Wrap] "ppo bct": "`Look` sees across the edges of the map.";
    Space Sure LookHigherLevel [LookOrder, Ritual] "ppo bct": "At level 2, `Look` shows 9 tiles: a second row, of five, follows the first.";
    Space Sure SoundSameTile [Broadcast, Forward] "ppo": "A broadcast from the listener's own tile has direction 0.";
    Space Sure SoundDirections [Broadcast, Forward] "ppo": "A broadcast has direction 1 from the tile ahead of the listener, and the numbers go on counter-clockwise: 3 is left, 5 behind, 7 right.";
    Space Sure SoundFacing [SoundDirections] "ppo": "The direction of a broadcast is counted from the way that the listener faces.";
    Space Sure SoundEdge [SoundFacing, Wrap] "ppo": "A broadcast takes the shortest way, which may cross an edge of the map.";
    Space Sure EjectMessage [Eject] "": "A player who is pushed gets `eject: K`.";
    Space Sure EjectDirection [EjectMessage] "ppo": "In `eject: K`, K is the side from which the player came, numbered as for sound: 1 is ahead, 3 left, 5 behind, 7 right.";
    Space Sure EjectEdge [Eject, Wrap] "ppo": "A player who is pushed off one edge of the map comes back in at the opposite one.";
    Space Sure EjectEggs [EjectAlone, ForkTold, ForkSlot, Look] "enw edi": "`Eject` destroys the eggs that can be seen on the tile. The team loses their slots, and observers get `edi #e`.";

    Life Repeated StartingInventory [Inventory] "": "A new player has 10 food, of which it may be eating the first, and no stones.";
    Life Repeated Hunger [StartingInventory] "": "A player uses up one food every 126 ticks.";
    Life Repeated Death [Hunger] "pdi": "A player whose last food is used up dies, and its bot gets `dead`.";
    Life Sure DeathTold [Death, JoinTold] "pdi": "Observers are told of a player's starving by one `pdi #n`.";
    Life Sure Disconnection [JoinTold] "pdi": "When a bot closes its connection, its player leaves the game, and observers get `pdi #n`.";
    Life Sure ForkSlot [Fork, ConnectNbr] "": "A fork gives the player's team one more slot.";
    Life Sure ForkHatch [ForkSlot, ForkTold, FullTeam] "enw pnw ebo": "A bot can join a full team after a fork. Its player stands where the egg lay, and `ebo` names that egg.";
    Life Sure Densities [ObserverJoins] "": "For each tile, the map holds 0.5 food, 0.3 linemate, 0.15 deraumere, 0.1 sibur, 0.1 mendiane, 0.08 phiras and 0.05 thystame.";
    Life Repeated TopUp [Stones] "pgt": "Every 20 ticks, the resources on the map are topped up to their densities.";

    Rituals Repeated RitualStart [Stones] "bct": "`Incantation` by a player of level 1 on a tile with a linemate is answered at once with `Elevation underway`.";
    Rituals Sure RitualStartTold [RitualStart] "pic": "Observers are told of a ritual's start by `pic X Y L #n …`, which lists its players.";
    Rituals Sure Ritual [RitualStart] "": "A ritual that still has its stones and its players at the end succeeds, and its player gets `Current level: K`.";
    Rituals Sure RitualTold [Ritual] "pie plv": "Observers are told of a ritual's end by `pie X Y R`, and `plv` then gives the new level.";
    Rituals Repeated RitualUsesStones [Ritual] "bct": "A ritual that succeeds uses up its stones.";
    Rituals Repeated RitualWithoutStones [Ritual] "bct": "`Incantation` on a tile that lacks the stones is answered with `ko`.";
    Rituals Sure RitualWithoutPlayers [Ritual] "pic": "From level 2, a ritual needs two players of that level on the tile. With one, `Incantation` is answered with `ko`.";
    Rituals Repeated RitualStoneLeaves [Ritual] "bct": "The stones are checked again at the end. If one has been taken meanwhile, the ritual ends with `ko`.";
    Rituals Sure RitualFailureTold [RitualStoneLeaves, RitualTold] "pic pie": "Observers are told of a ritual's end by `pie X Y R` when it fails, too.";
    Rituals Sure RitualPair [Ritual] "bct": "Two players of level 2, of any teams, with a linemate, a deraumere and a sibur, both get `Current level: 3` when one of them sends `Incantation`.";
    Rituals Repeated RitualFrozen [RitualPair] "pic": "The players of a ritual are frozen: none of their commands is carried out until it ends.";
    Rituals Sure RitualPlayerLeaves [RitualPair, Eject] "pic ppo": "The players are checked again at the end. If they have been pushed off the tile meanwhile, the ritual ends with `ko`.";
    Rituals Risky RitualPlayerQuits [RitualPair, Disconnection] "pic pdi": "If one of a ritual's two players disconnects, the other gets `ko`.";
    Rituals Long AllLevels [RitualPair] "bct pic": "With the stones of the subject's table, every player of the ritual's level on the tile rises, up to level 8.";
    Rituals Long Win [AllLevels] "plv seg": "When six players of one team are at level 8, observers get `seg` and that team's name.";

    Wire Sure SplitCommand [Inventory] "": "A command ends at its newline, however many packets it comes in.";
    Wire Sure SeparateBuffers [SplitCommand, Look] "": "What one bot has sent of a command is kept apart from what others send, and each gets its own answers.";
    Wire Sure SeveralInOne [Right, Look, Inventory] "": "Several commands in one packet are all answered, in their order.";
    Wire Repeated OneAtATime [SeveralInOne, CostRight] "": "A player's commands run one after the other, so their costs add up.";
    Wire Repeated QueueOfTen [SeveralInOne, CostFork, ObserverJoins] "": "A bot may send 10 commands without waiting for an answer. Further ones are not carried out.";
    Wire Sure DeafBot [BroadcastLong] "": "A bot that never reads holds up nobody else.";
    Wire Sure StrayLines [] "": "A bot gets one answer to each command, and nothing else but messages, ejects, rituals and its death.";
    Wire Risky EmptyLine [UnknownCommand] "": "After an empty line, the bot plays on.";
    Wire Risky LongLine [UnknownCommand] "": "After a line of 10,000 bytes, the other bots play on.";
    Wire Risky BinaryBytes [UnknownCommand] "": "After bytes that are no text, the other bots play on.";
    Wire Risky QuitWhileBusy [Disconnection, SeveralInOne] "pdi": "After a bot has left with commands still waiting, the other bots play on.";

    Observer Sure Requests [ObserverJoins] "msz bct mct tna plv pin sgt": "`msz`, `bct`, `mct`, `tna`, `plv`, `pin` and `sgt` are each answered with what was asked for.";
    Observer Sure RequestsInOne [ObserverJoins] "msz sgt": "Several requests in one packet are all answered.";
    Observer Sure UnknownRequest [ObserverJoins] "xyz": "A line that is no request is answered with `suc`.";
    Observer Repeated RightPlayer [Requests, Set, JoinTold] "pin": "`pin #n` is answered with what that player holds, and not another.";
    Observer Risky RiskyRequests [Requests, UnknownRequest] "ppo sst sgt bct": "`ppo` and `sst` are answered, and `bct` for a tile off the map gets `sbp`.";
    Observer Sure MessageFormat [ObserverJoins] "": "Each line to an observer is one message of the protocol, with all its fields and no more.";
    Observer Sure Consistency [ObserverJoins] "": "What observers are told agrees with itself and with the rules, as `zappy_gui check` judges it.";
}

impl Check {
    /// Goes through all the checks, area by area.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Returns the flag without which the check is skipped, if there is one.
    pub fn flag(self) -> Option<&'static str> {
        match self.kind() {
            Kind::Risky => Some("--risky"),
            Kind::Long => Some("--long"),
            Kind::Sure | Kind::Repeated => None,
        }
    }

    /// Returns the checks that a name stands for, which is that of a check or of an area.
    pub fn named(name: &str) -> Option<Vec<Self>> {
        if let Ok(check) = name.parse() {
            return Some(vec![check]);
        }
        let area: Area = name.parse().ok()?;
        Some(Self::all().filter(|check| check.area() == area).collect())
    }

    /// Returns whether a line to or from the observer has to do with this check.
    pub(crate) fn concerns(self, line: &[u8]) -> bool {
        let mut verbs = self.verbs().split_whitespace();
        verbs.any(|verb| line.starts_with(verb.as_bytes()))
    }

    /// Adds this check to a set, along with all that it needs.
    pub(crate) fn add_with_needs(self, checks: &mut BTreeSet<Self>) {
        if checks.insert(self) {
            for need in self.needs() {
                need.add_with_needs(checks);
            }
        }
    }
}
