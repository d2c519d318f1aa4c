// The ground of the views that wrap: the repeated map, whose copies are instances, and the torus.
// It is apart from the island's shader, so that the usual view pays nothing for it.

#include "daylight.gdshaderinc"
#include "ground_color.gdshaderinc"
#include "sky_color.gdshaderinc"
#include "wrapping.gdshaderinc"

const vec3 SEAM = vec3(0.93, 0.89, 0.76);
const vec3 CONE_EDGE = vec3(1.0, 0.95, 0.62);
// A line's half width, in tiles. From afar a line is at least a pixel wide.
const float GRID_LINE = 0.008;
const float SEAM_LINE = 0.035;
const float CONE_LINE = 0.016;
const float HAZE_BEGINS = 0.6;
const float REPEAT_DIMNESS = 0.5;

varying flat vec4 color;
varying flat vec3 ambient;
varying flat vec3 sun;
varying vec2 tile;
// The height on the screen, before and with the number that perspective divides it by.
varying vec2 screen_height;
varying vec3 sunlit;

// Returns how much of a pixel a line covers. All three lengths are in tiles.
float line_cover(float away, float half_width, float pixel) {
	return clamp((max(half_width, pixel * 0.5) - away) / pixel + 0.5, 0.0, 1.0);
}

// Returns how much of a pixel is covered by lines that repeat along both axes.
float lattice(vec2 place, vec2 spacing, float half_width, vec2 pixel) {
	vec2 away = (0.5 - abs(fract(place / spacing) - 0.5)) * spacing;
	// Lines that are only a few pixels apart would flicker.
	vec2 strength = clamp(spacing / pixel * 0.16 - 0.3, 0.0, 1.0);
	return max(line_cover(away.x, half_width, pixel.x) * strength.x, line_cover(away.y, half_width, pixel.y) * strength.y);
}

// Returns 1 on a tile that the rider sees, and 0 on any other.
float in_cone(vec2 place) {
	vec2 way = rotated(floor(place) - floor(vision_cone.xy * 0.5), vision_cone.zw * vec2(1.0, -1.0));
	return step(way.x, wrapping.z + 0.5) * step(abs(way.y), way.x + 0.5);
}

void vertex() {
	color = COLOR;
	vec3 world = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	tile = world.xz * 0.5;
	if (wrapping.y > 0.5) {
		// The rim and the cliffs shrink into the board's edge.
		vec3 edge = vec3(clamp(world.x, 0.0, board_extent.x), 0.0, clamp(world.z, 0.0, board_extent.y));
		world = mix(edge, world, max(COLOR.a, fold_top.w));
		// Once they are gone, they become one point, so that nothing spans the bent board.
		world *= step(0.001, max(COLOR.a, fold_top.w));
		VERTEX = folded(world);
		NORMAL = normalize(folded(world + NORMAL * 0.1) - VERTEX);
		world = VERTEX;
	}
	ambient = ambient_on(NORMAL);
	sun = sun_on(NORMAL);
	vec4 on_screen = PROJECTION_MATRIX * (VIEW_MATRIX * vec4(world, 1.0));
	screen_height = vec2(on_screen.y * sign(PROJECTION_MATRIX[1][1]), on_screen.w);
}

void fragment() {
	vec2 pixel = fwidth(tile) + 0.00001;
	vec3 ground = ground_color(color, fract(tile / tiles), lattice(tile, vec2(1.0), GRID_LINE, pixel) * 1.4);
	ground = mix(ground, SEAM, lattice(tile, tiles, SEAM_LINE, pixel) * color.a * 0.8);

	vec2 from_middle = tile * 2.0 - sight.xy;
	float dimness = 0.0;
	float haze = 0.0;
	if (wrapping.z > 0.5) {
		// The cone's edge is where the tiles a line's width away are not all alike.
		vec2 reach = max(vec2(CONE_LINE), pixel * 0.7);
		vec2 other_reach = reach * vec2(1.0, -1.0);
		float seen = in_cone(tile + reach) + in_cone(tile - reach) + in_cone(tile + other_reach) + in_cone(tile - other_reach);
		dimness = step(seen, 0.5);
		ground = mix(ground * 1.08, CONE_EDGE, step(0.5, seen) * step(seen, 3.5));
	} else if (wrapping.y < 0.5) {
		vec2 outside = abs(from_middle) - board_extent * 0.5;
		dimness = REPEAT_DIMNESS * smoothstep(0.0, 2.0, max(outside.x, outside.y));
	}
	if (wrapping.y < 0.5) {
		haze = smoothstep(HAZE_BEGINS, 1.0, length(from_middle / sight.zw));
	}
	ground = dimmed(ground, dimness) * (1.0 - haze);
	vec3 sky = sky_at(screen_height.x / screen_height.y * 0.5 + 0.5) * haze;
#ifdef SHADOWS
	ALBEDO = vec3(1.0);
	EMISSION = ground * ambient + sky;
	sunlit = ground * sun;
#else
	ALBEDO = ground * (ambient + sun) + sky;
#endif
}

#ifdef SHADOWS
void light() {
	DIFFUSE_LIGHT += sunlight_on_ground(sunlit, ATTENUATION);
}
#endif
