//! The small pictures that stand for a team or a resource.

use app::graphics::{BADGE_CELLS, team_cell};
use base64::prelude::{BASE64_STANDARD, Engine};
use geometry::{Color, ModelFace, ModelIcon, TeamLook, Vec2};
use page_assets::Mesh;
use web_sys::ImageData;
use world::Resource;

use crate::board::canvas_of;
use crate::dom::{self, Node};
use crate::resources::Resources;

/// Describes a team's shape in its colour.
pub fn team(look: TeamLook) -> Node {
    let percent = team_cell(look) / (BADGE_CELLS - 1.0) * 100.0;
    let color = dom::css_color(look.color);
    let style = format!("color:{color};mask-position:{}% {}%", percent.x, percent.y);
    Node::new("i").class("team-icon").with("style", style)
}

/// Describes a resource's model.
pub fn resource(resource: Resource) -> Node {
    Node::new("i")
        .class("resource-icon")
        .with("role", "img")
        .with("aria-label", resource)
        .with("style", format!("background-image:var(--model-{resource})"))
}

/// Draws each resource's model, into the CSS variable that [`resource`] names.
pub fn declare_resource_icons(resources: &Resources) {
    let palette = canvas_of(&resources.images["palette"]);
    let width = palette.element.width().into();
    let height = palette.element.height().into();
    // A browser that guards against fingerprinting may refuse, and the icons are then empty.
    let Ok(palette) = palette.context.get_image_data(0.0, 0.0, width, height) else {
        return;
    };
    let stage = dom::by_id("stage");
    for resource in Resource::ALL {
        let mesh = &resources.assets.meshes[&resource.to_string()];
        let svg = svg_of(&ModelIcon::new(faces_of(mesh, &palette)));
        let url = format!(
            "url(data:image/svg+xml;base64,{})",
            BASE64_STANDARD.encode(svg)
        );
        dom::set_style(&stage, &format!("--model-{resource}"), &url);
    }
}

fn faces_of(mesh: &Mesh, palette: &ImageData) -> Vec<ModelFace> {
    let bytes = palette.data();
    let pixels = bytes.as_chunks::<4>().0;
    let size = Vec2::new(palette.width() as f32, palette.height() as f32);
    let mut faces = Vec::new();
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let vertices = triangle.map(|index| mesh.vertices[index as usize]);
        // Faces are flat and of one colour, so the first corner speaks for all three.
        let place = (Vec2::from(vertices[0].uv) * size)
            .min(size - 1.0)
            .as_uvec2();
        let pixel = pixels[(place.y * palette.width() + place.x) as usize];
        faces.push(ModelFace {
            corners: vertices.map(|vertex| vertex.position.into()),
            normal: vertices[0].normal.into(),
            color: Color::from(pixel.map(f32::from)) / f32::from(u8::MAX),
        });
    }
    faces
}

fn svg_of(icon: &ModelIcon) -> String {
    // Each face has an outline in its own colour, which closes the seams between faces.
    let mut svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.6 -.6 1.2 1.2" stroke-width=".02" stroke-linejoin="round">"#.to_owned();
    for face in icon.project(ModelIcon::RESTING_TURN) {
        let points = face
            .corners
            .map(|corner| format!("{},{}", corner.x, corner.y))
            .join(" ");
        let color = dom::css_color(face.color);
        svg += &format!(r#"<polygon points="{points}" fill="{color}" stroke="{color}"/>"#);
    }
    svg + "</svg>"
}
