//! Reads a grid game's config.

use std::ops::RangeInclusive;

use serde::de::MapAccess;
use strum::{EnumString, IntoStaticStr, VariantArray};

use super::field::{LENGTHS, PLACES, REACH};
use super::{Field, ObjectReader};
use crate::{Config, Zone};

const TILES: RangeInclusive<u32> = 1..=REACH as u32;
const PIXELS: RangeInclusive<u32> = 1..=Config::MOST_PIXELS;

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
pub(crate) enum ConfigKey {
    #[strum(to_string = "gridSize", serialize = "grid_size")]
    GridSize,
    #[strum(to_string = "gameZone", serialize = "game_zone")]
    GameZone,
    #[strum(to_string = "decorationZone", serialize = "decoration_zone")]
    DecorationZone,
    #[strum(to_string = "resolution")]
    Resolution,
    #[strum(to_string = "tileSize", serialize = "tile_size")]
    TileSize,
}

#[derive(Default)]
pub(crate) struct ConfigReader {
    config: Config,
}

impl ObjectReader for ConfigReader {
    type Key = ConfigKey;
    type Output = Config;
    const NAME: &'static str = "the `config`";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: ConfigKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        let config = &mut self.config;
        match key {
            ConfigKey::GridSize => config.grid_size = field.whole_pair(TILES)?,
            ConfigKey::GameZone => config.game_zone = field.object::<ZoneReader>()?,
            ConfigKey::DecorationZone => config.decoration_zone = field.object::<ZoneReader>()?,
            ConfigKey::Resolution => config.resolution = field.whole_pair(PIXELS)?,
            ConfigKey::TileSize => config.tile_size = field.whole_number(PIXELS)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Config, String> {
        Ok(self.config)
    }
}

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
enum ZoneKey {
    Position,
    Size,
}

#[derive(Default)]
struct ZoneReader {
    position: Option<[f32; 2]>,
    size: Option<[f32; 2]>,
}

impl ObjectReader for ZoneReader {
    type Key = ZoneKey;
    type Output = Zone;
    const NAME: &'static str = "a zone";

    fn read<'de, A: MapAccess<'de>>(
        &mut self,
        key: ZoneKey,
        field: Field<'_, A>,
    ) -> Result<(), A::Error> {
        match key {
            ZoneKey::Position => self.position = field.pair(PLACES)?,
            ZoneKey::Size => self.size = field.pair(LENGTHS)?,
        }
        Ok(())
    }

    fn finish(self) -> Result<Zone, String> {
        Ok(Zone {
            position: self.position.unwrap_or_default(),
            size: self.size.ok_or("a zone is missing its `size`")?,
        })
    }
}
