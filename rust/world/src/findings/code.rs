//! The catalogue of findings. A code's name is stable: scripts match on it.

use protocol::{ParseError, Quirks};

use crate::When;

/// How sure it is that a finding is a bug. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// A provable breach of the protocol document.
    Error,
    /// A difference from the reference server or from the rules.
    Warning,
}

/// Defines [`Code`] from rows of the form
/// `Severity Name: "what is wrong", "what the reference server does";`.
macro_rules! codes {
    ($($severity:ident $name:ident: $fault:literal, $reference:literal;)*) => {
        /// A kind of fault. It prints as its name in kebab case, such as `off-the-map`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[derive(strum::Display, strum::EnumCount, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum Code {
            $(#[doc = $fault] $name,)*
        }

        impl Code {
            /// Whether this is an error or a warning.
            pub const fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity,)* }
            }

            /// What is wrong, as a phrase.
            pub const fn fault(self) -> &'static str {
                match self { $(Self::$name => $fault,)* }
            }

            /// What the 2025 reference server does, as a phrase that follows its name.
            pub const fn reference(self) -> &'static str {
                match self { $(Self::$name => $reference,)* }
            }
        }
    };
}

codes! {
    Error UnknownMessage: "a line is not a message of the protocol", "sends observers nothing but protocol messages, and keeps `ok`, `ko` and `message K, …` for bots";
    Error MissingField: "a message lacks a field", "sends every field, such as `pin #n X Y q0 … q6` and `pnw #n X Y O L N`";
    Error ExtraField: "a message has more fields than it should", "ends the line after the last field";
    Error MissingNewline: "two messages share a line", "ends every message with a newline";
    Error BadNumber: "a field is not a whole number from 0 to 4294967295", "sends plain decimal numbers, with `#` before ids only, and `#-1` as the parent of a starting egg";
    Error BadLevel: "a level is not from 1 to 8", "starts players at level 1 and stops at 8";
    Error BadOrientation: "an orientation is not from 1 to 4", "sends 1 for north, 2 east, 3 south and 4 west";
    Error BadResource: "a resource is not from 0 to 6", "numbers food 0, and the stones 1 to 6";
    Error BadTimeUnit: "the time unit is not a positive whole number", "sends ticks a second, such as `sgt 100`";
    Error OffTheMap: "a position is off the map", "keeps X under the width and Y under the height, wrapping at the edges";
    Error EmptyMap: "the map has a side of 0", "has sides from 10 to 42";
    Error UnknownPlayer: "a message names a player that no `pnw` announced", "sends `pnw` for each player, to late observers too";
    Error LineTooLong: "a line is longer than 64 KiB, and was skipped", "ends every message with a newline";
    Error UnansweredRequest: "a valid request got no answer", "answers every request at once";
    Error RefusedRequest: "a valid request got `suc` or `sbp`", "answers `msz`, `bct`, `mct`, `tna`, `ppo`, `plv`, `pin`, `sgt` and `sst`";
    Error WrongAnswer: "the answer is not about what was asked", "answers for the tile or player named, and for every tile after `mct`";
    Error ClosedOnRequest: "the server closed the connection on a request", "answers any request and stays up";
    Error ClosedMidGame: "the server closed the connection before `seg`, as one that crashes does", "stays up until a team has won";
    Warning PastLimit: "the game is larger than the viewer holds", "stays far below the viewer's limits";
    Warning BareId: "an id has no `#`", "writes ids as `#3`";
    Warning OldGreeting: "the greeting is `BIENVENUE`", "greets with `WELCOME`";
    Warning OddSpacing: "a line is blank or has stray spaces, tabs or NUL bytes", "puts one space between fields and none around them";
    Warning CarriageReturn: "a line ends in CR LF", "ends lines with LF alone";
    Warning MisspeltSbp: "`sbp` is spelt `sdp`", "answers a bad parameter with `sbp`";
    Warning GluedText: "a name or a text ends in what looks like another message", "ends `tna`, `pnw`, `pbc`, `smg` and `seg` with a newline";
    Warning BeforeMapSize: "something is placed before the map's size is told", "opens with `msz`, unasked";
    Warning InternalTeam: "`GRAPHIC` is listed as a team", "lists only the teams that play";
    Warning UnlistedTeam: "a player or the winner is of a team that `tna` did not list", "lists every team on joining";
    Warning NorthReversed: "players who face north walk to y+1", "has north at y-1";
    Warning OrientationOrder: "players do not walk the way their orientation says", "numbers north, east, south and west in that order, with east at x+1";
    Warning FoodInTicks: "food is counted in ticks", "counts food in units of 126 ticks";
    Warning RepeatedPlayer: "a living player is announced again", "sends one `pnw` for each player";
    Warning ReusedId: "a dead player's id is given to a new one", "never uses an id again";
    Warning DeadPlayer: "a message names a dead player", "says nothing of a player after its `pdi`";
    Warning RepeatedDeath: "a player dies again", "sends one `pdi` for each player";
    Warning RepeatedEnd: "the game ends again", "sends one `seg`";
    Warning RepeatedEgg: "an egg's id is already in use", "gives each egg a new id";
    Warning UnknownEgg: "a message names an egg that is not there", "sends `enw` for each egg, then `ebo` when a player comes out of it, or `edi` when it is destroyed";
    Warning Jump: "a player moves more than one tile at once", "sends `ppo` for every step";
    Warning UntoldMove: "`pin` puts a player where no `ppo` did", "sends `ppo` after each move, turn and eject, and the same position in `pin`";
    Warning UntoldTile: "no `bct` follows a take or a drop", "sends `pgt` or `pdr`, then `pin`, then `bct`";
    Warning UntoldInventory: "no `pin` follows a take or a drop", "sends `pgt` or `pdr`, then `pin`, then `bct`";
    Warning UntoldLevel: "no `plv` comes with a ritual's success", "sends `plv` for each player who rises, then `pie`";
    Warning IdleTake: "a take or a drop changes nothing", "sends `pgt` and `pdr` only when they succeed";
    Warning RitualTargetLevel: "`pic` gives the level aimed at", "gives the players' current level";
    Warning RitualResultSpelling: "a ritual's result is not 0 or 1", "sends `pie X Y 1` for success and `pie X Y 0` for failure";
    Warning MissingResult: "a ritual has no `pie`", "sends `pie` 300 ticks after `pic`, on failure too";
    Warning ResultWithoutRitual: "a `pie` has no ritual to end", "sends one `pie` for each `pic`";
    Warning RitualWithoutStones: "a ritual succeeds without its stones", "checks the stones at the start and at the end";
    Warning RitualWithoutPlayers: "a ritual succeeds with too few players", "checks the players at the start and at the end";
    Warning LevelWithoutRitual: "a level changes without a ritual", "raises a level by one, at the end of a ritual";
    Warning EarlyWin: "a team wins without six players at level 8", "ends the game when a team has six at level 8";
    Warning EjectNamesVictim: "`pex` names a player who was pushed", "names the player who pushes, then sends `ppo` for each one pushed";
    Warning ContradictingAnswer: "an answer about a player contradicts what the server pushed", "answers `ppo`, `plv` and `pin` with the values that it pushes";
    Warning JoinOrientation: "`pnw` counts orientations from 0, and `ppo` from 1", "counts orientations from 1 in both";
    Warning NameCutShort: "a team's name is only the start of a listed one", "sends whole lines, with each name as `tna` gave it";
    Warning TeamsOnOneLine: "one `tna` lists several teams", "sends one `tna` for each team";
    Warning MapSidesSwapped: "`msz` has the width and the height swapped, going by the tiles told", "sends the width, which bounds X, and then the height";
    Warning CoordinatesSwapped: "a message has X and Y swapped, going by the other messages", "sends X and then Y in every message";
    Warning LevelAndOrientationSwapped: "`pnw` has the level before the orientation", "sends `pnw #n X Y O L N`";
    Warning InventoryIsTile: "`pin` gives what lies on the player's tile", "gives what the player carries";
    Warning TileIsInventory: "`bct` gives what a player on the tile carries", "gives what lies on the ground";
    Warning TakeAndDropSwapped: "`pgt` is sent for a drop, or `pdr` for a take", "sends `pgt` for a take and `pdr` for a drop";
    Warning WrongResource: "`pgt` or `pdr` names another resource than the one that changes hands", "numbers food 0, and the stones 1 to 6 in the order of `bct`";
    Warning ResourceOrder: "`pin` or `bct` changes another resource than the one taken or dropped", "counts food, linemate, deraumere, sibur, mendiane, phiras and thystame, in that order";
    Warning InventoryUnchanged: "the `pin` after a take or a drop never shows it", "sends the inventory as it is afterwards";
    Warning TileUnchanged: "the `bct` after a take or a drop never shows it", "sends the tile as it is afterwards";
    Warning DropNotHeld: "a player drops what it does not carry", "refuses the drop, and tells observers nothing";
    Warning UntoldTake: "players gain resources, and no `pgt` is ever sent", "sends `pgt`, then `pin`, then `bct`";
    Warning UntoldDrop: "players put stones down, and no `pdr` is ever sent", "sends `pdr`, then `pin`, then `bct`";
    Warning UntoldEject: "players are pushed, and no `pex` is ever sent", "sends `ppo` for each player pushed, then `pex`";
    Warning UntoldFork: "players lay eggs, and no `pfk` is ever sent", "sends `pfk` when laying starts, and `enw` 42 ticks later";
    Warning UntoldEgg: "no `enw` ever follows a `pfk`", "sends `pfk` when laying starts, and `enw` 42 ticks later";
    Warning EggAndParentSwapped: "`enw` has the parent before the egg", "sends `enw #e #n X Y`, with the egg first";
    Warning WrongParent: "`enw` names another parent than the player who forked there", "names the player of the `pfk`";
    Warning UntoldHatching: "players come out of eggs, and no `ebo` is ever sent", "sends `pnw`, `pin` and then `ebo` for the egg";
    Warning HatchingAsDeath: "`edi` is sent for an egg that a player comes out of", "sends `ebo` for that egg, and `edi` only for one that is destroyed";
    Warning HatchingElsewhere: "`ebo` never names an egg on the new player's tile", "names the egg, and puts the player where it lay";
    Warning UntoldDeath: "a player stays without food, and no `pdi` is ever sent", "sends `pdi` 126 ticks after food reaches 0";
    Warning UntoldWin: "the game goes on after a team has six players at level 8", "sends `seg` right after that ritual";
    Warning RitualPlayerElsewhere: "`pic` lists a player who is on another tile", "lists only players on the ritual's tile";
    Warning RitualMixedLevels: "`pic` lists players of different levels", "lists only players of the ritual's level";
    Warning RitualWrongLevel: "`pic` gives neither its players' level nor the next", "gives the players' current level";
    Warning RitualListIncomplete: "`pic` leaves out players that the ritual needs", "lists every player of the ritual's level on the tile";
    Warning RitualResultReversed: "`pie` tells a failure when the players rise", "sends `pie X Y 1` for success and `pie X Y 0` for failure";
    Warning SuccessWithoutRise: "`pie` tells a success, and the players keep their level", "sends `pie X Y 0` when nobody rises";
    Warning RitualTooQuick: "rituals succeed in less than half their time, going by `sgt`", "takes 300 ticks, at as many ticks a second as `sgt` gives";
    Warning StonesKept: "the stones are still on the tile after a ritual's success", "uses them up, and sends `bct` after `pie`";
    Warning NoRefusal: "a bad request gets neither `suc` nor `sbp`", "answers an unknown command with `suc`, and a bad parameter with `sbp`";
    Warning OneRequestPerWrite: "requests sent together are not all answered", "answers each line of a write";
}

impl Code {
    /// The code for a line that could not be understood.
    pub(crate) fn for_error(error: ParseError) -> Self {
        match error {
            ParseError::Blank => Self::OddSpacing,
            ParseError::TooLong => Self::LineTooLong,
            ParseError::UnknownMessage => Self::UnknownMessage,
            ParseError::MissingField => Self::MissingField,
            ParseError::BadNumber => Self::BadNumber,
            ParseError::BadPosition => Self::OffTheMap,
            ParseError::BadLevel => Self::BadLevel,
            ParseError::BadOrientation => Self::BadOrientation,
            ParseError::BadResource => Self::BadResource,
            ParseError::BadTimeUnit => Self::BadTimeUnit,
        }
    }

    /// The codes for the oddities of a line that was understood.
    pub(crate) fn for_quirks(mut quirks: Quirks, when: When) -> impl Iterator<Item = Self> {
        const CODES: [(Quirks, Code); 9] = [
            (Quirks::BARE_ID, Code::BareId),
            (Quirks::MISSING_FIELD, Code::MissingField),
            (Quirks::EXTRA_FIELD, Code::ExtraField),
            (Quirks::ODD_SPACING, Code::OddSpacing),
            (Quirks::CARRIAGE_RETURN, Code::CarriageReturn),
            (Quirks::FRACTIONAL_TIME_UNIT, Code::BadTimeUnit),
            (Quirks::OLD_GREETING, Code::OldGreeting),
            (Quirks::MISSPELT, Code::MisspeltSbp),
            (Quirks::STRAY_HASH, Code::BadNumber),
        ];
        // In a plain log, line ends are the doing of whatever saved it.
        if when == When::Estimated {
            quirks -= Quirks::CARRIAGE_RETURN;
        }
        CODES
            .into_iter()
            .filter(move |(quirk, _)| quirks.contains(*quirk))
            .map(|(_, code)| code)
    }
}
