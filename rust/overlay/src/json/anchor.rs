//! Reads a change's `anchor`.

use std::fmt;

use serde::de::{Error, MapAccess, Unexpected, Visitor};
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Field, Object, ObjectReader, Origin};
use crate::{Anchor, BotPlace};

/// A player of the last level sees 81 tiles.
const LAST_LOOK_INDEX: u32 = 80;
/// No map is wider than this.
const MOST_TILES_AWAY: i32 = 1024;

/// Reads an anchor, which is a word or an object.
pub(super) struct AnyAnchor(pub Origin);

impl<'de> Visitor<'de> for AnyAnchor {
    type Value = Option<Anchor>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(r#"`anchor`: "self", {"look": 3} or {"ahead": 2, "right": -1}"#)
    }

    fn visit_unit<E: Error>(self) -> Result<Option<Anchor>, E> {
        Ok(None)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Option<Anchor>, E> {
        match word {
            "self" => Ok(Some(Anchor::FromBot(BotPlace::Itself))),
            "board" => Ok(Some(Anchor::Board)),
            _ => Err(E::invalid_value(Unexpected::Other("another word"), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Option<Anchor>, A::Error> {
        let anchor = Object::<AnchorReader>::new(self.0).visit_map(object)?;
        Ok(Some(anchor))
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum AnchorKey {
    Look,
    Ahead,
    Right,
    Player,
}

#[derive(Default)]
struct AnchorReader {
    look: Option<u32>,
    ahead: Option<i32>,
    right: Option<i32>,
    player: Option<u32>,
}

impl ObjectReader for AnchorReader {
    type Key = AnchorKey;
    type Output = Anchor;
    const NAME: &'static str = "an anchor";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: AnchorKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let distances = -MOST_TILES_AWAY..=MOST_TILES_AWAY;
        match key {
            AnchorKey::Look => self.look = field.whole_number(0..=LAST_LOOK_INDEX)?,
            AnchorKey::Ahead => self.ahead = field.whole_number(distances)?,
            AnchorKey::Right => self.right = field.whole_number(distances)?,
            AnchorKey::Player => self.player = field.whole_number(0..=u32::MAX)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Anchor, String> {
        let has_offset = self.ahead.is_some() || self.right.is_some();
        match (self.look, self.player) {
            (None, None) => Ok(Anchor::FromBot(BotPlace::Offset {
                ahead: self.ahead.unwrap_or(0),
                right: self.right.unwrap_or(0),
            })),
            (Some(index), None) if !has_offset => Ok(Anchor::FromBot(BotPlace::Look(index))),
            (None, Some(id)) if !has_offset => Ok(Anchor::Player(id)),
            _ => Err("an anchor has `look`, or `player`, or `ahead` and `right`".to_owned()),
        }
    }
}
