//! Spares a machine without a graphics card from drawing the sky and the island in every frame.

use app::{App, shading};
use geometry::{EngineView, Rect};
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::{Camera3D, RenderingServer, SubViewport, VisualInstance3D, Window};
use godot::prelude::*;

use super::backdrop::{Backdrop, BackdropKind};
use super::partial_frames::PartialFrames;
use super::set_global;
use crate::convert::vec3;
use crate::view::View;

/// The 3D nodes of this group go into the picture.
const KEPT_GROUP: &str = "kept_scenery";
/// The render layer of the nodes in the picture. A camera sees only the twenty below it unless it is told to.
const KEPT_LAYER: u32 = 1 << 20;
const USUAL_LAYER: u32 = 1;

/// The light and the clouds follow the game in steps this long, in which a cloud drifts by about a pixel.
const GAME_SECONDS_PER_STEP: f64 = 0.45;
/// A new tint waits until the picture is this old, and then for a frame in which the panels change,
/// since that one is drawn whole anyway.
const LEAST_SECONDS_FOR_TINT: f64 = 0.25;
/// No change waits for a new picture once the old one has this age, in seconds.
const MOST_SECONDS_OUTDATED: f64 = 0.6;

/// Keeps the sky and the nodes of the group `kept_scenery` as a picture, over which all else is drawn.
///
/// It acts only without a graphics card, in the low quality, while the camera rests on the island.
/// While it cannot keep a picture there, it may still have the sky painted in 2D.
/// The picture has no depth, so the group is for things that never stand in front of what moves.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct KeptScenery {
    #[init(node = "Picture")]
    picture: OnReady<Gd<SubViewport>>,
    #[init(node = "Picture/PictureCamera")]
    camera: OnReady<Gd<Camera3D>>,
    #[init(node = "Backdrop")]
    backdrop: OnReady<Gd<Backdrop>>,
    #[init(node = "PartialFrames")]
    partial_frames: OnReady<Gd<PartialFrames>>,
    #[init(val = OnReady::from_base_fn(|node| node.get_window().expect("a node in the tree has a window")))]
    window: OnReady<Gd<Window>>,
    /// What the picture shows. It is `None` if the picture must be drawn again at once.
    drawn: Option<Shot>,
    /// The time of the game on screen, in seconds.
    game_seconds: f64,
    leaps: Leaps,
    has_new_tint: bool,
    /// Whether the panels have changed in this frame.
    have_panels_changed: bool,
    seconds_since_drawn: f64,
    base: Base<Node>,
}

/// The latest frames in which game time leapt, so that a kept picture would have had to be drawn again.
#[derive(Default)]
struct Leaps {
    /// Whether each frame has leapt, from this one back.
    frames: [bool; 8],
}

/// From where and when a picture shows the scenery.
#[derive(Clone, Copy, PartialEq)]
struct Shot {
    framing: Framing,
    game_seconds: f64,
}

/// Where a camera without perspective stands, and how much it sees.
#[derive(Clone, Copy, PartialEq)]
struct Framing {
    transform: Transform3D,
    /// How many world units the screen is high.
    height: f32,
    near: f32,
    far: f32,
    pixels: Vector2i,
}

#[godot_api]
impl INode for KeptScenery {
    fn ready(&mut self) {
        let before_drawing = self.base().callable("prepare_frame");
        RenderingServer::singleton().connect("frame_pre_draw", &before_drawing);
        self.camera.set_cull_mask(KEPT_LAYER);
    }

    fn process(&mut self, delta: f64) {
        self.leaps.end_frame();
        if !self.is_keeping() {
            return;
        }
        self.seconds_since_drawn += delta;
        let Some(framing) = self.framing() else {
            return;
        };
        let shot = Shot {
            framing,
            game_seconds: self.game_seconds,
        };
        if self.is_due(shot) {
            self.draw_picture(shot);
        }
        self.have_panels_changed = false;
    }

    fn exit_tree(&mut self) {
        self.show_backdrop(BackdropKind::UsualSky);
    }
}

#[godot_api]
impl KeptScenery {
    /// Has the picture drawn again. Call it after changing a node of the group `kept_scenery`.
    #[func]
    pub fn redraw(&mut self) {
        self.drawn = None;
    }

    #[func]
    fn _on_game_changed(&mut self, _view: View) {
        self.redraw();
    }

    /// The grid, a heat map or the day's cycle may have been switched on or off.
    #[func]
    fn _on_controls_changed(&mut self, _view: View) {
        self.redraw();
    }

    #[func]
    fn _on_settings_changed(&mut self, _view: View) {
        self.redraw();
    }

    #[func]
    fn _on_tint_changed(&mut self, _view: View) {
        self.has_new_tint = true;
    }

    #[func]
    fn _on_picture_changed(&mut self, view: View) {
        if let Some(terrain) = view.app().terrain() {
            self.partial_frames
                .bind_mut()
                .note_movement(terrain.relief());
        }
    }

    /// The light follows the game at the pace of the panels, so the picture's time does too.
    #[func]
    fn _on_panels_changed(&mut self, view: View) {
        let game_seconds = view.app().game().map_or(0.0, |game| game.seconds());
        if (game_seconds - self.game_seconds).abs() > GAME_SECONDS_PER_STEP {
            self.leaps.note();
        }
        self.game_seconds = game_seconds;
        self.have_panels_changed = true;
        self.partial_frames.bind_mut().want_whole_frame();
    }

    #[func]
    fn _on_frame_ready(&mut self, view: View) {
        let kind = self.wanted_backdrop(&view.app());
        self.show_backdrop(kind);
    }

    /// The engine calls this just before it draws, when every node has had its say.
    #[func]
    fn prepare_frame(&mut self) {
        if self.is_keeping()
            && let Some(shot) = self.drawn
        {
            let framing = shot.framing;
            self.partial_frames
                .bind_mut()
                .prepare_frame(&framing.engine_view(), |rect| framing.pixels_of(rect));
        }
    }
}

impl KeptScenery {
    fn is_keeping(&self) -> bool {
        self.backdrop.bind().kind() == BackdropKind::KeptPicture
    }

    fn wanted_backdrop(&self, app: &App) -> BackdropKind {
        let is_time_steady = !self.leaps.are_frequent();
        if shading::keeps_scenery(app) && is_time_steady && self.framing().is_some() {
            BackdropKind::KeptPicture
        } else if shading::paints_sky_flat(app) {
            BackdropKind::FlatSky
        } else {
            BackdropKind::UsualSky
        }
    }

    /// Reads the camera that the window looks through, unless it has perspective.
    fn framing(&self) -> Option<Framing> {
        let camera = self.window.get_camera_3d()?;
        if camera.get_projection() != self.camera.get_projection() {
            return None;
        }
        Some(Framing {
            transform: camera.get_camera_transform(),
            height: camera.get_size(),
            near: camera.get_near(),
            far: camera.get_far(),
            pixels: self.window.get_size(),
        })
    }

    fn is_due(&self, shot: Shot) -> bool {
        let Some(drawn) = self.drawn else {
            return true;
        };
        let game_seconds_apart = (shot.game_seconds - drawn.game_seconds).abs();
        if shot.framing != drawn.framing || game_seconds_apart > GAME_SECONDS_PER_STEP {
            return true;
        }
        if self.has_new_tint && self.have_panels_changed {
            return self.seconds_since_drawn >= LEAST_SECONDS_FOR_TINT;
        }
        let is_outdated = self.has_new_tint || game_seconds_apart > 0.0;
        is_outdated && self.seconds_since_drawn >= MOST_SECONDS_OUTDATED
    }

    fn draw_picture(&mut self, shot: Shot) {
        let framing = shot.framing;
        self.picture.set_size(framing.pixels);
        self.camera.set_transform(framing.transform);
        self.camera
            .set_orthogonal(framing.height, framing.near, framing.far);
        self.picture.set_update_mode(UpdateMode::ONCE);
        self.partial_frames.bind_mut().want_whole_frame();
        self.drawn = Some(shot);
        self.has_new_tint = false;
        self.seconds_since_drawn = 0.0;
    }

    /// Switches the backdrop, and starts or stops keeping the picture to match.
    fn show_backdrop(&mut self, kind: BackdropKind) {
        let was_keeping = self.is_keeping();
        self.backdrop.bind_mut().switch_to(kind);
        if self.is_keeping() == was_keeping {
            return;
        }
        if was_keeping {
            self.move_scenery_to(USUAL_LAYER);
            self.partial_frames.bind_mut().stop();
        } else {
            set_global("kept_scenery", self.picture.get_texture());
            self.move_scenery_to(KEPT_LAYER);
            self.partial_frames.bind_mut().start();
            self.redraw();
        }
    }

    fn move_scenery_to(&self, layer: u32) {
        let tree = self.base().get_tree();
        for node in tree.get_nodes_in_group(KEPT_GROUP).iter_shared() {
            if let Ok(mut scenery) = node.try_cast::<VisualInstance3D>() {
                scenery.set_layer_mask(layer);
            }
        }
    }
}

impl Leaps {
    fn note(&mut self) {
        self.frames[0] = true;
    }

    fn end_frame(&mut self) {
        self.frames.rotate_right(1);
        self.frames[0] = false;
    }

    /// Returns whether most frames leap, as while the timeline is dragged. Keeping then costs more than it saves.
    fn are_frequent(&self) -> bool {
        let leaps = self.frames.iter().filter(|has_leapt| **has_leapt).count();
        leaps > self.frames.len() / 2
    }
}

impl Framing {
    fn engine_view(&self) -> EngineView {
        let basis = self.transform.basis;
        EngineView {
            right: vec3(basis.col_a()),
            up: vec3(basis.col_b()),
            back: vec3(basis.col_c()),
            position: vec3(self.transform.origin),
            height: self.height,
            depth: self.far,
            field_of_view: None,
        }
    }

    /// Converts a rectangle from world units, measured from the middle of the screen and upwards.
    fn pixels_of(&self, rect: Rect) -> Rect2 {
        let screen = self.pixels.to_vector2();
        let pixels_per_unit = screen.y / self.height;
        let top_left = Vector2::new(rect.min.x, -rect.max.y) * pixels_per_unit + screen / 2.0;
        let size = Vector2::new(rect.size().x, rect.size().y) * pixels_per_unit;
        Rect2::new(top_left, size)
    }
}
