// The sky of the kept scenery. Without a graphics card, a 2D pixel costs a third of a 3D one.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "sky_pixel.gdshaderinc"

varying float height;

void vertex() {
	height = 1.0 - UV.y;
}

void fragment() {
	vec3 color = sky_at_pixel(FRAGCOORD.xy, height);
	// The engine's rough conversions leave dark 3D colours this much darker, and the two skies must match.
	color -= max(0.19 - color, 0.0) * 0.155;
	COLOR = vec4(color, 1.0);
}
