//! Colours as CSS writes them.

use serde::{Serialize, Serializer};

/// A colour in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    /// Its red, green, blue and opacity.
    pub rgba: [u8; 4],
}

impl Color {
    /// Reads a CSS name, `#rgb`, `#rrggbb`, `#rrggbbaa` or `rgb(…)`.
    pub fn parse(text: &str) -> Option<Self> {
        let rgba = csscolorparser::parse(text).ok()?.to_rgba8();
        Some(Self { rgba })
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = u32::from_be_bytes(self.rgba);
        serializer.collect_str(&format_args!("#{number:08x}"))
    }
}
