// What the island's ground and the wrapped ground have in common.
// A vertex's alpha is 1 on the board, which gets the grid and one texel of tint a tile.

uniform sampler2D tint : filter_nearest, repeat_disable, hint_default_transparent;
uniform float tint_strength = 0.0;
uniform vec2 tiles = vec2(1.0);
uniform float grid_strength = 0.1;

// Takes the vertex's colour, the place as a share of the map, and how much a line of the grid covers it.
vec3 ground_color(vec4 paint, vec2 place, float line) {
	vec4 over = textureLod(tint, place, 0.0);
	return mix(paint.rgb, over.rgb, over.a * tint_strength * paint.a) * (1.0 - line * grid_strength * paint.a);
}

// A shadow leaves the ground a share of the sun.
vec3 sunlight_on_ground(vec3 in_full_sun, float attenuation) {
	return as_light(in_full_sun * mix(0.25, 1.0, attenuation));
}
