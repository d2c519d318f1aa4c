//! Colours as CSS writes them.

use serde::{Deserialize, Serialize};

/// sRGB and alpha. Read from a CSS name, `#rgb`, `#rrggbb`, `#rrggbbaa` or `rgb(…)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "std::borrow::Cow<'_, str>", into = "String")]
pub struct Color(pub [u8; 4]);

impl Color {
    pub const WHITE: Self = Self([255; 4]);
}

impl TryFrom<std::borrow::Cow<'_, str>> for Color {
    type Error = String;

    fn try_from(text: std::borrow::Cow<'_, str>) -> Result<Self, String> {
        let color = csscolorparser::parse(&text);
        color
            .map(|color| Self(color.to_rgba8()))
            .map_err(|_| format!("{text:?} is not a colour such as \"red\" or \"#ff8800\""))
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        format!("#{:08x}", u32::from_be_bytes(color.0))
    }
}
