// The island.

#include "daylight.gdshaderinc"
#include "ground_color.gdshaderinc"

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
	vec2 to_edge = 0.5 - abs(fract(tile) - 0.5);
	float line = clamp(1.15 - min(to_edge.x, to_edge.y) * tile_pixels * 0.8, 0.0, 1.0);
	vec3 ground = ground_color(color, tile / tiles, line);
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
	DIFFUSE_LIGHT += sunlight_on_ground(sunlit, ATTENUATION);
}
#endif
