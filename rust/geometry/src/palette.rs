//! The colours that carry meaning.

use glam::Vec4;
use world::Resource;

/// sRGB and alpha, from 0 to 1.
pub type Color = Vec4;

pub(crate) const fn rgb(hex: u32) -> Color {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec4::new(
        red as f32 / 255.0,
        green as f32 / 255.0,
        blue as f32 / 255.0,
        1.0,
    )
}

const RED: Color = rgb(0xf0453a);
const BLUE: Color = rgb(0x2f7df6);
const ORANGE: Color = rgb(0xff8a2b);
const YELLOW: Color = rgb(0xffd93b);
const CYAN: Color = rgb(0x62e0f0);
const PINK: Color = rgb(0xff7fc4);
const PURPLE: Color = rgb(0x8e4fe0);
const MAGENTA: Color = rgb(0xc92c8b);
const INDIGO: Color = rgb(0x3a3f8f);
const WHITE: Color = rgb(0xf4f1ea);

/// The earlier, the further from the others to each kind of colour-blind eye. None is the ground's green.
const IN_TURN: [Color; 8] = [ORANGE, BLUE, MAGENTA, CYAN, YELLOW, WHITE, INDIGO, RED];

const NAMED: [(&[&str], Color); 14] = [
    (&["red", "rouge", "rojo", "rot"], RED),
    (&["blue", "bleu", "bleue", "azul", "blau"], BLUE),
    (&["green", "vert", "verte", "verde", "grün"], rgb(0x14d668)),
    (&["yellow", "jaune", "amarillo", "gelb"], YELLOW),
    (&["gold", "or", "doré"], rgb(0xf5b81f)),
    (&["orange", "naranja"], ORANGE),
    (&["purple", "violet", "violette", "mauve"], PURPLE),
    (&["pink", "rose", "rosa"], PINK),
    (&["magenta", "fuchsia"], MAGENTA),
    (&["cyan", "turquoise", "teal"], CYAN),
    (&["white", "blanc", "blanche"], WHITE),
    (&["black", "noir", "noire"], rgb(0x4a4d5c)),
    (&["grey", "gray", "gris", "silver", "argent"], rgb(0xa6adb8)),
    (&["brown", "marron", "brun"], rgb(0xa3673a)),
];

/// With the colours, enough for over fifty teams to differ.
const SHAPES: usize = 7;

/// How a team is told apart: by colour, and by the shape of its badge for those who cannot rely on colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamLook {
    pub color: Color,
    pub shape: u8,
}

impl TeamLook {
    pub const UNKNOWN: Self = Self {
        color: rgb(0x8d929c),
        shape: 0,
    };

    pub fn of(looks: &[Self], team: Option<world::TeamId>) -> Self {
        team.and_then(|team| looks.get(usize::from(team.0)))
            .copied()
            .unwrap_or(Self::UNKNOWN)
    }

    /// The colour, as light as text on a dark card needs.
    pub fn on_dark(&self) -> Color {
        self.color.lerp(
            Vec4::ONE,
            (0.5 - self.brightness()).max(0.0) / (1.0 - self.brightness()),
        )
    }

    fn brightness(&self) -> f32 {
        self.color.dot(Vec4::new(0.3, 0.59, 0.11, 0.0))
    }

    /// Black or white, whichever reads on the colour.
    pub fn ink(&self) -> Color {
        if self.brightness() > 0.56 {
            rgb(0x14161f)
        } else {
            Vec4::ONE
        }
    }
}

/// A team named after a colour gets it. The others take what is left, in order.
pub fn team_looks(names: &[impl AsRef<str>]) -> Vec<TeamLook> {
    let mut taken = Vec::new();
    let mut claim = |name: &str| {
        let name = name.to_lowercase();
        let is_word = |words: &[&str]| {
            name.split(|it: char| !it.is_alphabetic()).any(|word| {
                words.contains(
                    &word
                        .strip_suffix('s')
                        .filter(|it| words.contains(it))
                        .unwrap_or(word),
                )
            })
        };
        let color = NAMED
            .iter()
            .find(|(words, color)| is_word(words) && !taken.contains(color))?
            .1;
        taken.push(color);
        Some(color)
    };
    let named: Vec<_> = names.iter().map(|name| claim(name.as_ref())).collect();
    let mut free = IN_TURN
        .into_iter()
        .filter(|color| !taken.contains(color))
        .chain(IN_TURN.into_iter().cycle());
    let mut looks = Vec::new();
    for (index, named) in named.into_iter().enumerate() {
        let color = named.or_else(|| free.next()).unwrap_or(WHITE);
        let look = |skipped: usize| TeamLook {
            color,
            shape: ((index + skipped) % SHAPES) as u8,
        };
        looks.push(
            (0..SHAPES)
                .map(look)
                .find(|look| !looks.contains(look))
                .unwrap_or(look(0)),
        );
    }
    looks
}

/// Close to each model's main colour in `assets/palette.svg`.
pub fn resource_color(resource: Resource) -> Color {
    rgb([
        0xd6745c, 0xd9d6cb, 0x4fae9b, 0xe3bd62, 0x7d9fdb, 0xd98aa8, 0xa487e0,
    ][resource as usize])
}
