//! Limits the work of drawing one frame, so that no drawing can stall the window.

/// Shapes are counted even when they are off the screen, because finding that out takes time too.
const MOST_SHAPES: usize = 1_000_000;

/// This is enough for every renderable of the largest grid game to be a rectangle or an image.
const MOST_TRIANGLES: usize = 520_000;

/// A triangle on the hills costs the engine several times what a flat one does.
const MOST_TRIANGLES_ON_HILLS: usize = 200_000;

/// Each stroke is one call to the engine.
const MOST_STROKES: usize = 5_000;
const MOST_TEXTS: usize = 500;
const MOST_LETTERS: usize = 20_000;

/// How many times over shapes may cover the screen. Without a graphics card, this is what costs
/// most. Large and small shapes each have this much, so that a pile of large ones hides no small one.
const MOST_SCREENS_COVERED: f32 = 12.0;

/// On hills a pixel costs more, and the game itself must be drawn as well.
const MOST_SCREENS_COVERED_ON_HILLS: f32 = 4.0;

/// A shape is large if it covers more than this share of the screen.
const LARGE_SHARE_OF_SCREEN: f32 = 0.01;

/// What is left of one frame's budget. Each `spend` returns whether there was enough.
pub(super) struct Budget {
    shapes: usize,
    triangles: usize,
    strokes: usize,
    texts: usize,
    letters: usize,
    screen_pixels: f32,
    screens_of_large_shapes: f32,
    screens_of_small_shapes: f32,
    /// Whether anything has been refused.
    pub is_exceeded: bool,
}

impl Budget {
    /// Returns the budget for a flat board.
    pub fn flat(screen_pixels: f32) -> Self {
        Self {
            shapes: MOST_SHAPES,
            triangles: MOST_TRIANGLES,
            strokes: MOST_STROKES,
            texts: MOST_TEXTS,
            letters: MOST_LETTERS,
            screen_pixels: screen_pixels.max(1.0),
            screens_of_large_shapes: MOST_SCREENS_COVERED,
            screens_of_small_shapes: MOST_SCREENS_COVERED,
            is_exceeded: false,
        }
    }

    /// Returns the budget for a board with hills.
    pub fn on_hills(screen_pixels: f32) -> Self {
        Self {
            triangles: MOST_TRIANGLES_ON_HILLS,
            screens_of_large_shapes: MOST_SCREENS_COVERED_ON_HILLS,
            screens_of_small_shapes: MOST_SCREENS_COVERED_ON_HILLS,
            ..Self::flat(screen_pixels)
        }
    }

    /// Pays for looking at one shape. Once the triangles are spent, no shape is worth the look.
    pub fn spend_shape(&mut self) -> bool {
        let is_paid = self.triangles > 0 && take(&mut self.shapes, 1);
        self.note(is_paid)
    }

    /// Pays for one triangle. Returns false if none is left, and then it must not be drawn.
    pub fn spend_triangle(&mut self) -> bool {
        let is_paid = take(&mut self.triangles, 1);
        self.note(is_paid)
    }

    /// Pays for one stroke. Returns false if none is left, and then it must not be drawn.
    pub fn spend_stroke(&mut self) -> bool {
        let is_paid = take(&mut self.strokes, 1);
        self.note(is_paid)
    }

    /// Pays for one text of so many letters. Returns false if texts or letters have run out.
    pub fn spend_text(&mut self, letters: usize) -> bool {
        let is_paid = take(&mut self.letters, letters) && take(&mut self.texts, 1);
        self.note(is_paid)
    }

    /// Pays for one shape that covers so many pixels.
    pub fn spend_pixels(&mut self, pixels: f32) -> bool {
        let screens = (pixels / self.screen_pixels).min(1.0);
        let left = if screens > LARGE_SHARE_OF_SCREEN {
            &mut self.screens_of_large_shapes
        } else {
            &mut self.screens_of_small_shapes
        };
        let is_paid = take(left, screens);
        self.note(is_paid)
    }

    fn note(&mut self, is_paid: bool) -> bool {
        if !is_paid {
            self.is_exceeded = true;
        }
        is_paid
    }
}

/// Subtracts `cost` from `left`, if that much is left.
fn take<T: Copy + PartialOrd + std::ops::SubAssign>(left: &mut T, cost: T) -> bool {
    if *left < cost {
        return false;
    }
    *left -= cost;
    true
}
