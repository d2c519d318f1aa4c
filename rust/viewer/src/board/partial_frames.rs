//! Draws again only the part of the window in which something has moved.
//!
//! The window's picture stays from one frame to the next. In a *partial frame*, all that is 2D is
//! clipped to a rectangle round the 3D things that move. That includes the kept scenery, which wipes
//! out where they were. A frame in which anything else has changed is drawn whole.

use geometry::{EngineView, Rect};
use godot::classes::rendering_server::ViewportClearMode;
use godot::classes::{
    CanvasItem, Control, GeometryInstance3D, PanelContainer, RenderingServer, Viewport, Window,
};
use godot::prelude::*;

use super::MeshBatch;

/// With these signals, a 2D node tells that it looks different.
const CHANGE_SIGNALS: [&str; 3] = ["draw", "item_rect_changed", "visibility_changed"];
/// The render layers that an ordinary camera sees.
const SEEN_LAYERS: u32 = (1 << 20) - 1;
/// The rectangle's sides lie on multiples of this many pixels, at least one pixel clear of what it holds.
const PIXELS_PER_STEP: f32 = 4.0;

/// A panel's soft edge reaches up to this many pixels beyond its rectangle.
const PANEL_EDGE_PIXELS: f32 = 2.0;

/// Limits a frame to where things move on the board, if nothing else has changed. [KeptScenery] drives it.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct PartialFrames {
    #[init(val = OnReady::from_base_fn(|node| node.get_window().expect("a node in the tree has a window")))]
    window: OnReady<Gd<Window>>,
    /// The nodes that draw in the window. It is `None` once a node has come or gone.
    nodes: Option<DrawingNodes>,
    /// The panels on show. It is `None` once a whole frame has been wanted, since they may have changed.
    panels: Option<Vec<ShownPanel>>,
    /// The controls that are clipped at present.
    clipped: Vec<Gd<Control>>,
    /// The pixels that 3D things covered in the last frame.
    covered: Option<Rect2>,
    has_moved: bool,
    is_whole_frame_wanted: bool,
    /// How far above or below its instance a flat mark may be drawn, in world units.
    hill_height: f32,
    base: Base<Node>,
}

/// The nodes of the window that draw something.
#[derive(Default)]
struct DrawingNodes {
    /// The 2D nodes that no other 2D node clips.
    outermost: Vec<Gd<CanvasItem>>,
    panels: Vec<Gd<Control>>,
    in_3d: Vec<Gd<GeometryInstance3D>>,
}

/// A panel, and the pixels that it and its contents take.
struct ShownPanel {
    control: Gd<Control>,
    pixels: Rect2,
}

#[godot_api]
impl INode for PartialFrames {
    fn ready(&mut self) {
        let forget_nodes = self.base().callable("forget_nodes");
        self.base()
            .get_tree()
            .connect("tree_changed", &forget_nodes);
    }

    fn process(&mut self, _delta: f64) {
        // The engine draws only when something changes. Ending the clips is such a change, so the
        // frame that stays on screen after a movement is always a whole one.
        if !self.has_moved {
            self.end_clips();
        }
    }
}

#[godot_api]
impl PartialFrames {
    /// Has the next frame drawn whole.
    #[func]
    pub fn want_whole_frame(&mut self) {
        self.is_whole_frame_wanted = true;
        self.panels = None;
    }

    #[func]
    fn forget_nodes(&mut self) {
        self.nodes = None;
        self.want_whole_frame();
    }
}

impl PartialFrames {
    /// Makes the window's picture stay between frames. Something must now cover it in a whole frame.
    pub fn start(&mut self) {
        self.set_clear_mode(ViewportClearMode::NEVER);
        self.want_whole_frame();
    }

    /// Goes back to clearing the window and drawing all of it.
    pub fn stop(&mut self) {
        self.set_clear_mode(ViewportClearMode::ALWAYS);
        self.end_clips();
    }

    /// Takes note that something on the board has moved, on hills that are at most this high.
    pub fn note_movement(&mut self, hill_height: f32) {
        self.has_moved = true;
        self.hill_height = hill_height;
    }

    /// Says whether the frame that was last drawn is a partial one.
    #[cfg(feature = "engine-tests")]
    pub fn is_partial(&self) -> bool {
        !self.clipped.is_empty()
    }

    /// Decides how much the coming frame draws. `pixels_of` takes what [`geometry::Outline::cover`] gives.
    pub fn prepare_frame(&mut self, view: &EngineView, pixels_of: impl Fn(Rect) -> Rect2) {
        let nodes = self.nodes.take().unwrap_or_else(|| self.find_nodes());
        let covered_before = self.covered;
        self.covered = cover_of(&nodes.in_3d, view)
            .map(|cover| in_whole_steps(pixels_of(cover.grown(self.hill_height))));

        self.end_clips();
        if self.may_be_partial(&nodes)
            && let Some(before) = covered_before
            && let Some(now) = self.covered
        {
            let pixels = before.merge(now);
            self.clip(&nodes.outermost, pixels);
            self.skip_panels_outside(&nodes.panels, pixels);
        }
        self.nodes = Some(nodes);
        self.has_moved = false;
        self.is_whole_frame_wanted = false;
    }

    fn may_be_partial(&self, nodes: &DrawingNodes) -> bool {
        // What cannot be clipped would be drawn over itself, which darkens its soft edges.
        let has_popup = !self.window.get_embedded_subwindows().is_empty();
        let can_clip_all = nodes.outermost.iter().all(can_be_clipped);
        self.has_moved && !self.is_whole_frame_wanted && !has_popup && can_clip_all
    }

    fn clip(&mut self, outermost: &[Gd<CanvasItem>], pixels: Rect2) {
        for item in outermost {
            if item.is_visible()
                && let Ok(control) = item.clone().try_cast::<Control>()
            {
                set_clip(
                    &control,
                    to_pixels(&control).affine_inverse() * pixels,
                    true,
                );
                self.clipped.push(control);
            }
        }
    }

    /// The engine still sends what is clipped away to be drawn, unless its own clip is empty.
    fn skip_panels_outside(&mut self, panels: &[Gd<Control>], pixels: Rect2) {
        let shown = self.panels.get_or_insert_with(|| measure_panels(panels));
        for panel in shown {
            if !panel.pixels.intersects(pixels) {
                set_clip(&panel.control, Rect2::default(), true);
                self.clipped.push(panel.control.clone());
            }
        }
    }

    /// Gives each clipped control the rectangle and the clipping that it gives itself.
    fn end_clips(&mut self) {
        for control in self.clipped.drain(..) {
            if control.is_instance_valid() {
                let own_rect = Rect2::new(Vector2::ZERO, control.get_size());
                set_clip(&control, own_rect, control.is_clipping_contents());
            }
        }
    }

    /// Finds the nodes that draw in the window, and listens for changes to the 2D ones.
    fn find_nodes(&self) -> DrawingNodes {
        let listener = self.base().callable("want_whole_frame");
        let mut nodes = DrawingNodes::default();
        let mut unvisited: Vec<Gd<Node>> = self.window.get_children().iter_shared().collect();
        while let Some(node) = unvisited.pop() {
            // Another viewport has a picture of its own.
            if node.clone().try_cast::<Viewport>().is_ok() {
                continue;
            }
            let children = node.get_children_ex().include_internal(true).done();
            unvisited.extend(children.iter_shared());
            match_class! { node,
                item @ CanvasItem => {
                    listen_to(item.clone(), &listener);
                    if is_outermost(&item) {
                        nodes.outermost.push(item);
                    } else if let Ok(panel) = item.try_cast::<PanelContainer>() {
                        nodes.panels.push(panel.upcast());
                    }
                },
                model @ GeometryInstance3D => nodes.in_3d.push(model),
                _ => {},
            }
        }
        nodes
    }

    fn set_clear_mode(&self, mode: ViewportClearMode) {
        RenderingServer::singleton().viewport_set_clear_mode(self.window.get_viewport_rid(), mode);
    }
}

fn listen_to(mut item: Gd<CanvasItem>, listener: &Callable) {
    for signal in CHANGE_SIGNALS {
        if !item.is_connected(signal, listener) {
            item.connect(signal, listener);
        }
    }
}

fn is_outermost(item: &Gd<CanvasItem>) -> bool {
    let is_in_2d_parent = item
        .get_parent()
        .is_some_and(|parent| parent.try_cast::<CanvasItem>().is_ok());
    !is_in_2d_parent || item.is_set_as_top_level()
}

/// A clip is an upright rectangle, and only a control tells what its own was.
fn can_be_clipped(item: &Gd<CanvasItem>) -> bool {
    if !item.is_visible_in_tree() {
        return true;
    }
    let Ok(control) = item.clone().try_cast::<Control>() else {
        return false;
    };
    control.get_rotation() == 0.0 && !control.is_clipping_contents()
}

fn to_pixels(control: &Gd<Control>) -> Transform2D {
    control.get_viewport_transform() * control.get_global_transform()
}

fn measure_panels(panels: &[Gd<Control>]) -> Vec<ShownPanel> {
    let mut shown = Vec::new();
    for control in panels {
        if control.is_visible_in_tree() {
            shown.push(ShownPanel {
                control: control.clone(),
                pixels: pixels_with_children(control).grow(PANEL_EDGE_PIXELS),
            });
        }
    }
    shown
}

/// A child may stick out of its parent, as the timeline's hint does.
fn pixels_with_children(control: &Gd<Control>) -> Rect2 {
    let mut pixels = to_pixels(control) * Rect2::new(Vector2::ZERO, control.get_size());
    for child in control.get_children().iter_shared() {
        if let Ok(child) = child.try_cast::<Control>()
            && child.is_visible()
        {
            pixels = pixels.merge(pixels_with_children(&child));
        }
    }
    pixels
}

fn set_clip(control: &Gd<Control>, rect: Rect2, is_clipping: bool) {
    let mut server = RenderingServer::singleton();
    let item = control.get_canvas_item();
    server
        .canvas_item_set_custom_rect_ex(item, true)
        .rect(rect)
        .done();
    server.canvas_item_set_clip(item, is_clipping);
}

/// Returns a rectangle round all that the window's camera sees, unless that is nothing or cannot be told.
fn cover_of(nodes: &[Gd<GeometryInstance3D>], view: &EngineView) -> Option<Rect> {
    let mut covers = Vec::new();
    for node in nodes {
        if node.get_layer_mask() & SEEN_LAYERS == 0 || !node.is_visible_in_tree() {
            continue;
        }
        // Any other kind of node, such as one that a user has added, may draw anywhere.
        let batch = node.clone().try_cast::<MeshBatch>().ok()?;
        if batch.get_global_transform() != Transform3D::IDENTITY {
            return None;
        }
        covers.extend(batch.bind().cover(view));
    }
    covers.into_iter().reduce(Rect::joined)
}

/// Widens a rectangle to whole pixels, so that every control's clip is rounded to the same ones.
fn in_whole_steps(pixels: Rect2) -> Rect2 {
    let grown = pixels.grow(1.0);
    let start = (grown.position / PIXELS_PER_STEP).floor() * PIXELS_PER_STEP;
    let end = (grown.end() / PIXELS_PER_STEP).ceil() * PIXELS_PER_STEP;
    Rect2::from_position_end(start, end)
}
