//! The catalogue of findings. A code's name is stable: scripts match on it.

use protocol::{ParseError, Quirks};

use crate::{MESSAGES, When};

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

/// Defines [`Code`] from rows of the form `Severity Name;`.
macro_rules! codes {
    ($($severity:ident $name:ident;)*) => {
        /// A kind of fault. It prints as its name in kebab case, such as `off-the-map`.
        ///
        /// `rust/words/en/findings.ftl` says what each of them means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        #[derive(strum::Display, strum::EnumCount, strum::VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[allow(missing_docs, reason = "each code has its words in the message files")]
        pub enum Code {
            $($name,)*
        }

        impl Code {
            /// Whether this is an error or a warning.
            pub const fn severity(self) -> Severity {
                match self { $(Self::$name => Severity::$severity,)* }
            }
        }
    };
}

codes! {
    Error UnknownMessage;
    Error MissingField;
    Error ExtraField;
    Error MissingNewline;
    Error BadNumber;
    Error BadLevel;
    Error BadOrientation;
    Error BadResource;
    Error BadTimeUnit;
    Error OffTheMap;
    Error EmptyMap;
    Error UnknownPlayer;
    Error LineTooLong;
    Error UnansweredRequest;
    Error RefusedRequest;
    Error WrongAnswer;
    Error ClosedOnRequest;
    Error ClosedMidGame;
    Error LookSize;
    Error LookOrder;
    Error LookContents;
    Error WrongInventory;
    Error SoundDirection;
    Warning PastLimit;
    Warning BareId;
    Warning OldGreeting;
    Warning OddSpacing;
    Warning CarriageReturn;
    Warning MisspeltSbp;
    Warning GluedText;
    Warning BeforeMapSize;
    Warning InternalTeam;
    Warning UnlistedTeam;
    Warning NorthReversed;
    Warning OrientationOrder;
    Warning FoodInTicks;
    Warning RepeatedPlayer;
    Warning ReusedId;
    Warning DeadPlayer;
    Warning RepeatedDeath;
    Warning RepeatedEnd;
    Warning RepeatedEgg;
    Warning UnknownEgg;
    Warning Jump;
    Warning UntoldMove;
    Warning UntoldTile;
    Warning UntoldInventory;
    Warning UntoldLevel;
    Warning IdleTake;
    Warning RitualTargetLevel;
    Warning RitualResultSpelling;
    Warning MissingResult;
    Warning ResultWithoutRitual;
    Warning RitualWithoutStones;
    Warning RitualWithoutPlayers;
    Warning LevelWithoutRitual;
    Warning EarlyWin;
    Warning EjectNamesVictim;
    Warning ContradictingAnswer;
    Warning JoinOrientation;
    Warning NameCutShort;
    Warning TeamsOnOneLine;
    Warning MapSidesSwapped;
    Warning CoordinatesSwapped;
    Warning LevelAndOrientationSwapped;
    Warning InventoryIsTile;
    Warning TileIsInventory;
    Warning TakeAndDropSwapped;
    Warning WrongResource;
    Warning ResourceOrder;
    Warning InventoryUnchanged;
    Warning TileUnchanged;
    Warning DropNotHeld;
    Warning UntoldTake;
    Warning UntoldDrop;
    Warning UntoldEject;
    Warning UntoldFork;
    Warning UntoldEgg;
    Warning EggAndParentSwapped;
    Warning WrongParent;
    Warning UntoldHatching;
    Warning HatchingAsDeath;
    Warning HatchingElsewhere;
    Warning UntoldDeath;
    Warning UntoldWin;
    Warning RitualPlayerElsewhere;
    Warning RitualMixedLevels;
    Warning RitualWrongLevel;
    Warning RitualListIncomplete;
    Warning RitualResultReversed;
    Warning SuccessWithoutRise;
    Warning RitualTooQuick;
    Warning StonesKept;
    Warning NoRefusal;
    Warning OneRequestPerWrite;
    Warning CommandTooQuick;
    Warning CommandTooSlow;
}

impl Code {
    /// What is wrong, as a phrase.
    pub fn fault(self) -> String {
        MESSAGES.say(&format!("fault-{self}"), &[])
    }

    /// What the 2025 reference server does, as a phrase that follows its name.
    pub fn reference(self) -> String {
        MESSAGES.say(&format!("reference-{self}"), &[])
    }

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
