//! Short ways to reach the document.
//!
//! Text is only ever put in as text, and never as markup. What fails here is a mistake in the
//! page itself, such as a wrong id, so it panics.

mod view;

use geometry::{Color, Rect, Vec2};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{
    CanvasRenderingContext2d, Document, Element, Event, EventTarget, HtmlCanvasElement,
    HtmlElement, MouseEvent, Window,
};

pub use view::{Node, View};

/// Returns the browser's window.
pub fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

/// Returns the page's document.
pub fn document() -> Document {
    window().document().expect("the window has a document")
}

/// Returns the milliseconds since the page began to load.
pub fn now() -> f64 {
    window()
        .performance()
        .expect("the window has a clock")
        .now()
}

/// Returns the element of `web/page.html` that has an id.
pub fn by_id(id: &str) -> HtmlElement {
    match document().get_element_by_id(id) {
        Some(element) => element.unchecked_into(),
        None => panic!("the page has no #{id}"),
    }
}

/// Returns the elements that a CSS selector picks.
pub fn all(selector: &str) -> Vec<HtmlElement> {
    let list = document()
        .query_selector_all(selector)
        .expect("the selector is valid");
    let nodes = (0..list.length()).filter_map(|index| list.item(index));
    nodes.map(JsCast::unchecked_into).collect()
}

/// Makes an element that is not in the document yet.
pub fn create<T: JsCast>(tag: &str) -> T {
    document()
        .create_element(tag)
        .expect("the tag is valid")
        .unchecked_into()
}

/// Puts an element last in another.
pub fn append(parent: &Element, child: &Element) {
    parent
        .append_child(child)
        .expect("the parent takes children");
}

/// Calls `handle` for every event of a kind, for as long as the page lives.
pub fn listen<E: JsCast>(
    target: &EventTarget,
    kind: &'static str,
    mut handle: impl FnMut(&E) + 'static,
) {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, kind, options, move |event| {
        handle(event.unchecked_ref());
    })
    .forget();
}

/// Returns the element at which an event happened.
pub fn target_of(event: &Event) -> Option<Element> {
    event.target()?.dyn_into().ok()
}

/// Returns whether a CSS selector picks an element.
pub fn matches(element: &Element, selector: &str) -> bool {
    element.matches(selector).expect("the selector is valid")
}

/// Sets an element's text, unless it has that text. So what the user has selected stays selected.
pub fn set_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// Sets an attribute, unless it has that value.
pub fn set_attribute(element: &Element, name: &str, value: &str) {
    if element.get_attribute(name).as_deref() != Some(value) {
        element
            .set_attribute(name, value)
            .expect("the name is valid");
    }
}

/// Sets one property of an element's own style.
pub fn set_style(element: &HtmlElement, name: &str, value: &str) {
    element
        .style()
        .set_property(name, value)
        .expect("the style can be changed");
}

/// Gives an element an attribute that has no value, or takes it away.
pub fn set_flag(element: &Element, name: &str, is_set: bool) {
    element
        .toggle_attribute_with_force(name, is_set)
        .expect("the name is valid");
}

/// Shows or hides an element.
pub fn set_shown(element: &Element, is_shown: bool) {
    set_flag(element, "hidden", !is_shown);
}

/// Shows an element with a text, or hides it if there is none.
pub fn show_text(element: &Element, text: Option<&str>) {
    set_shown(element, text.is_some());
    set_text(element, text.unwrap_or_default());
}

/// Returns a colour as CSS writes it.
pub fn css_color(color: Color) -> String {
    let [red, green, blue, _] = (color * 255.0).round().to_array();
    format!("rgb({red} {green} {blue}/{})", color.w)
}

/// Returns the size inside an element's border, in its own pixels.
pub fn size_of(element: &Element) -> Vec2 {
    Vec2::new(
        element.client_width() as f32,
        element.client_height() as f32,
    )
}

/// Returns where an element is, in the window's pixels.
pub fn area_of(element: &Element) -> Rect {
    let area = element.get_bounding_client_rect();
    Rect {
        min: Vec2::new(area.left() as f32, area.top() as f32),
        max: Vec2::new(area.right() as f32, area.bottom() as f32),
    }
}

/// Returns how many of the window's pixels make one of an element's own. A presentation has more than 1.
pub fn zoom_of(element: &Element) -> f32 {
    let zoom = area_of(element).size().x / size_of(element).x;
    // An element that is hidden has no size.
    if zoom.is_normal() { zoom } else { 1.0 }
}

/// Returns where the pointer is in an element's own pixels, from its top left corner.
pub fn pointer_in(element: &Element, event: &MouseEvent) -> Vec2 {
    let in_window = Vec2::new(event.client_x() as f32, event.client_y() as f32);
    (in_window - area_of(element).min) / zoom_of(element)
}

/// A canvas with its context for drawing in two dimensions.
pub struct FlatCanvas {
    pub element: HtmlCanvasElement,
    pub context: CanvasRenderingContext2d,
}

impl FlatCanvas {
    /// Makes a transparent canvas that is not in the document yet.
    pub fn new(size: Vec2) -> Self {
        let element: HtmlCanvasElement = create("canvas");
        // This has the processor do the drawing. For pictures this small, that is the quicker way.
        let options = js_sys::JSON::parse(r#"{"willReadFrequently":true}"#).expect("this is JSON");
        let context = element
            .get_context_with_context_options("2d", &options)
            .ok()
            .flatten();
        let canvas = Self {
            element,
            context: context
                .expect("a canvas can draw in two dimensions")
                .unchecked_into(),
        };
        canvas.resize(size);
        canvas
    }

    /// Gives the canvas a size in the screen's pixels. That also empties it and resets its context.
    pub fn resize(&self, size: Vec2) {
        let size = size.round().max(Vec2::ONE).as_uvec2();
        self.element.set_width(size.x);
        self.element.set_height(size.y);
    }
}
