// The sky of the kept scenery. Without a graphics card, a 2D pixel costs a third of a 3D one.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "sky_pixel.gdshaderinc"

varying float height;

void vertex() {
	height = 1.0 - UV.y;
}

void fragment() {
	COLOR = vec4(sky_at_pixel(FRAGCOORD.xy, height), 1.0);
}
