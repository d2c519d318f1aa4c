//! Paints a panel that the app has laid out. Shapes go on a canvas, and words stay text.

use std::collections::HashMap;
use std::rc::Rc;

use app::graphics::{Align, BADGE_CELLS, Badge, Graphic, Label, Outline, Shape};
use geometry::Vec2;
use web_sys::{HtmlElement, HtmlImageElement};

use super::tone_class;
use crate::dom::{self, FlatCanvas, Node, View};
use crate::resources::Resources;

/// Shows [`Graphic`]s in one element.
///
/// Drawing on a canvas fails only for numbers that are not finite, and then leaves that part out.
pub struct Painter {
    pub element: HtmlElement,
    resources: Rc<Resources>,
    canvas: FlatCanvas,
    labels: View,
    /// Each badge that has been painted, in its colour and at its size.
    stamps: HashMap<String, FlatCanvas>,
    shown: Graphic,
    /// The canvas's size when it was last painted, in the screen's pixels.
    shown_size: Vec2,
}

impl Painter {
    /// Takes over the element that has an id.
    pub fn new(id: &str, resources: &Rc<Resources>) -> Self {
        let element = dom::by_id(id);
        let canvas = FlatCanvas::new(Vec2::ONE);
        let labels = dom::create("div");
        dom::append(&element, &canvas.element);
        dom::append(&element, &labels);
        Self {
            element,
            resources: Rc::clone(resources),
            canvas,
            labels: View::new(&labels),
            stamps: HashMap::new(),
            shown: Graphic::default(),
            shown_size: Vec2::ZERO,
        }
    }

    /// Returns the size to lay a graphic out for.
    pub fn size(&self) -> Vec2 {
        dom::size_of(&self.element)
    }

    /// Replaces the picture, if it differs.
    pub fn show(&mut self, graphic: Graphic) {
        let ratio = dom::window().device_pixel_ratio() as f32 * dom::zoom_of(&self.element);
        let size = (self.size() * ratio).round();
        if graphic == self.shown && size == self.shown_size {
            return;
        }
        self.canvas.resize(size);
        let _ = self.canvas.context.scale(ratio.into(), ratio.into());
        for shape in &graphic.shapes {
            self.paint_shape(shape);
        }
        for badge in &graphic.badges {
            self.paint_badge(badge, ratio);
        }
        self.labels
            .show(graphic.labels.iter().map(label_node).collect());
        self.shown = graphic;
        self.shown_size = size;
    }

    fn paint_shape(&self, shape: &Shape) {
        let context = &self.canvas.context;
        let color = dom::css_color(shape.color);
        let trace = |points: &[Vec2]| {
            context.begin_path();
            for point in points {
                context.line_to(point.x.into(), point.y.into());
            }
        };
        match shape.outline {
            Outline::Rect(rect) => {
                let size = rect.size();
                context.set_fill_style_str(&color);
                context.fill_rect(
                    rect.min.x.into(),
                    rect.min.y.into(),
                    size.x.into(),
                    size.y.into(),
                );
            }
            Outline::Triangle(corners) => {
                trace(&corners);
                context.set_fill_style_str(&color);
                context.fill();
            }
            Outline::Line { ends, width } => {
                trace(&ends);
                context.set_line_width(width.into());
                context.set_stroke_style_str(&color);
                context.stroke();
            }
        }
    }

    fn paint_badge(&mut self, badge: &Badge, ratio: f32) {
        let pixels = (badge.size * ratio).round();
        let key = format!("{} {} {pixels}", badge.cell, badge.color);
        let sheet = &self.resources.images["badges"];
        let stamp = self
            .stamps
            .entry(key)
            .or_insert_with(|| stamp_of(badge, pixels, sheet));

        // A stamp is sharpest when its pixels lie on the canvas's.
        let corner = ((badge.center * ratio - pixels / 2.0).round() / ratio).as_dvec2();
        let side = f64::from(pixels / ratio);
        let context = &self.canvas.context;
        let _ = context.draw_image_with_html_canvas_element_and_dw_and_dh(
            &stamp.element,
            corner.x,
            corner.y,
            side,
            side,
        );
    }
}

fn stamp_of(badge: &Badge, pixels: f32, sheet: &HtmlImageElement) -> FlatCanvas {
    let stamp = FlatCanvas::new(Vec2::splat(pixels));
    let corner = (-badge.cell * pixels).as_dvec2();
    let size = (BADGE_CELLS * pixels).as_dvec2();
    let context = &stamp.context;
    let _ = context.draw_image_with_html_image_element_and_dw_and_dh(
        sheet, corner.x, corner.y, size.x, size.y,
    );
    // This colours what has been drawn, and nothing else.
    let _ = context.set_global_composite_operation("source-in");
    context.set_fill_style_str(&dom::css_color(badge.color));
    context.fill_rect(0.0, 0.0, pixels.into(), pixels.into());
    stamp
}

fn label_node(label: &Label) -> Node {
    let align = match label.align {
        Align::Left => "left",
        Align::Center => "center",
        Align::Right => "right",
    };
    let Vec2 { x, y } = label.start;
    Node::new("span")
        .class(tone_class(label.tone))
        .with(
            "style",
            format!(
                "left:{x}px;top:{y}px;width:{}px;text-align:{align}",
                label.width
            ),
        )
        .text(&label.text)
}
