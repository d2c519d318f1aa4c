// The sky as a quad behind everything: an orthographic camera sees only one direction of a real one.
// It is drawn after the island, so only the pixels left over are shaded.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_draw_opaque;

#include "sky_color.gdshaderinc"

global uniform float stars;

varying float height;

void vertex() {
	height = VERTEX.y + 0.5;
	// The projection's sign says which way up this pass is drawn.
	POSITION = vec4(VERTEX.xy * vec2(2.0, 2.0 * sign(PROJECTION_MATRIX[1][1])), mix(CLIP_SPACE_FAR, 1.0, 0.00001), 1.0);
}

void fragment() {
	// Noise that is a shade strong keeps the gradient from banding.
	float noise = fract(52.98 * fract(dot(FRAGCOORD.xy, vec2(0.0671, 0.00584))));
	ALBEDO = sky_at(height) + (noise - 0.5) / 255.0;
	// Stars need a costlier noise, with no pattern in it, which the day is spared.
	if (stars > 0.0) {
		vec3 cell = fract(floor(FRAGCOORD.xyx * 0.5) * vec3(0.1237, 0.1171, 0.0913));
		cell += dot(cell, cell.yzx + 29.17);
		float chance = fract((cell.x + cell.y) * cell.z);
		ALBEDO += max(chance - 0.9985, 0.0) * 420.0 * stars * height;
	}
}
