// Rings, patches and contact shadows, draped over the hills.
// A ring's custom data: its inner radius as a share of the outer, and the share of the way round that is drawn.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, cull_disabled, depth_draw_never;

#include "wrapping.gdshaderinc"

global uniform sampler2D hills : filter_linear, repeat_disable;
// From world units to the middles of the height map's texels: a scale, then an offset.
global uniform vec4 hills_placement;

uniform bool is_ring = false;
// Multiplies the instance's colour, from the middle to the edge.
uniform vec4 middle = vec4(1.0);
uniform vec4 edge = vec4(1.0);

varying vec4 color;

void vertex() {
	if (is_ring) {
		float angle = UV.x * INSTANCE_CUSTOM.y * TAU;
		VERTEX = vec3(sin(angle), 0.0, -cos(angle)) * mix(INSTANCE_CUSTOM.x, 1.0, UV.y);
	}
	vec3 world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec2 on_map = wrapping.x > 0.5 ? mod(world.xz, board_extent) : world.xz;
	world.y = textureLod(hills, on_map * hills_placement.xy + hills_placement.zw, 0.0).r;
	vec2 outside = max(-on_map, on_map - board_extent);
	color = COLOR * mix(middle, edge, UV.y);
	color.a *= clamp(1.5 - max(outside.x, outside.y) * 1.5, 0.0, 1.0);
	if (wrapping.y > 0.5) {
		world = folded(world);
	}
	// Nearer the camera, not higher: it then stays in place on the screen and never cuts into a hill.
	VERTEX = (VIEW_MATRIX * vec4(world, 1.0)).xyz;
	VERTEX += wrapping.z > 0.5 ? VERTEX * -0.04 : vec3(0.0, 0.0, 0.16);
}

void fragment() {
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
