// Up to eight characters on a rounded plate, facing the camera. The instance's scale holds the plate's width, its height,
// and how far its middle is above the origin. Each number of the custom data holds two cells of the sheet: first + 16 * second.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, depth_test_disabled, cull_disabled;

const vec2 CELLS = vec2(8.0, 3.0);
// The width of a character, and the room at both ends together, as shares of the plate's height.
const float ADVANCE = 0.5;
const float PADDING = 0.44;
const float CORNER_RADIUS = 0.3;
// How much of a cell's width and height a character's room shows.
const vec2 SHOWN = vec2(0.52, 0.86);

uniform sampler2D sheet : filter_linear_mipmap, repeat_disable;

varying flat vec4 plate;
varying flat vec3 ink;
varying flat vec4 pairs;
varying flat float width;
// From the plate's top left corner, in plate heights.
varying vec2 place;

void vertex() {
	vec2 size = vec2(MODEL_MATRIX[0].x, MODEL_MATRIX[1].y);
	vec3 anchor = (VIEW_MATRIX * vec4(MODEL_MATRIX[3].xyz, 1.0)).xyz;
	VERTEX = anchor + vec3(VERTEX.xy * size + vec2(0.0, MODEL_MATRIX[2].z), 0.0);
	width = size.x / size.y;
	place = UV * vec2(width, 1.0);
	pairs = round(INSTANCE_CUSTOM);
	plate = COLOR;
	ink = dot(COLOR.rgb, vec3(0.3, 0.59, 0.11)) > 0.5 ? vec3(0.08, 0.09, 0.12) : vec3(1.0);
}

void fragment() {
	float in_characters = (place.x - PADDING / 2.0) / ADVANCE;
	float index = floor(in_characters);
	float pair = index < 2.0 ? pairs.x : index < 4.0 ? pairs.y : index < 6.0 ? pairs.z : pairs.w;
	float symbol = mod(index, 2.0) < 0.5 ? mod(pair, 16.0) : floor(pair / 16.0);
	vec2 cell = symbol < 8.0 ? vec2(symbol, 0.0) : vec2(symbol - 8.0, 2.0);
	vec2 within = 0.5 + (vec2(fract(in_characters), place.y) - 0.5) * SHOWN;
	// The size of a pixel picks the sheet's level of detail, since the jump from cell to cell would mislead the driver.
	float pixel = fwidth(place.y);
	float written = textureLod(sheet, (cell + within) / CELLS, log2(pixel * 64.0 * SHOWN.y) - 0.6).a;
	written *= step(0.0, in_characters) * step(place.x, width - PADDING / 2.0);

	vec2 half_size = vec2(width, 1.0) / 2.0;
	vec2 past_corner = max(abs(place - half_size) - half_size + CORNER_RADIUS, 0.0);
	float inside = clamp((CORNER_RADIUS - length(past_corner)) / pixel, 0.0, 1.0);
	ALBEDO = mix(plate.rgb, ink, written);
	ALPHA = max(plate.a, written) * inside;
}
