// The sky as a quad behind everything: an orthographic camera sees only one direction of a real one.
// It is drawn after the island, so only the pixels left over are shaded.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_opaque;

#include "sky_pixel.gdshaderinc"

varying float height;

void vertex() {
	height = VERTEX.y + 0.5;
	// The projection's sign says which way up this pass is drawn.
	POSITION = vec4(VERTEX.xy * vec2(2.0, 2.0 * sign(PROJECTION_MATRIX[1][1])), mix(CLIP_SPACE_FAR, 1.0, 0.00001), 1.0);
}

void fragment() {
	ALBEDO = sky_at_pixel(FRAGCOORD.xy, height);
}
