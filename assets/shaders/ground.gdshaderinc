// The island. A vertex's alpha is 1 on the board, which gets the grid and one texel of tint a tile.

#include "daylight.gdshaderinc"

uniform sampler2D tint : filter_nearest, repeat_disable, hint_default_transparent;
uniform float tint_strength = 0.0;
uniform vec2 tiles = vec2(1.0);
uniform float grid_strength = 0.1;
// Pixels across a tile, which keeps the lines one pixel wide without derivatives.
uniform float tile_pixels = 32.0;

varying flat vec4 color;
varying flat vec3 ambient;
varying flat vec3 sun;
varying vec2 tile;
varying vec3 sunlit;

void vertex() {
	color = COLOR;
	ambient = ambient_on(NORMAL);
	sun = sun_on(NORMAL);
	tile = VERTEX.xz * 0.5;
}

void fragment() {
	vec4 over = textureLod(tint, tile / tiles, 0.0);
	vec2 to_edge = 0.5 - abs(fract(tile) - 0.5);
	float line = clamp(1.15 - min(to_edge.x, to_edge.y) * tile_pixels * 0.8, 0.0, 1.0);
	vec3 ground = mix(color.rgb, over.rgb, over.a * tint_strength * color.a) * (1.0 - line * grid_strength * color.a);
#ifdef SHADOWS
	ALBEDO = vec3(1.0);
	EMISSION = ground * ambient;
	sunlit = ground * sun;
#else
	ALBEDO = ground * (ambient + sun);
#endif
}

#ifdef SHADOWS
void light() {
	DIFFUSE_LIGHT += as_light(sunlit * mix(0.25, 1.0, ATTENUATION));
}
#endif
