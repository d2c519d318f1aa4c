// A symbol on a team's shape, facing the camera. Custom data: symbol, shape, and the ink's brightness.
shader_type spatial;
render_mode unshaded, fog_disabled, skip_vertex_transform, depth_test_disabled, cull_disabled;

const vec2 CELLS = vec2(8.0, 3.0);

uniform sampler2D sheet : filter_linear_mipmap, repeat_disable;

varying flat vec3 fill;
varying flat vec3 ink;
varying vec2 symbol_uv;
varying vec2 shape_uv;

void vertex() {
	vec3 foot = (MODELVIEW_MATRIX * vec4(0.0, 0.0, 0.0, 1.0)).xyz;
	VERTEX = foot + vec3(VERTEX.xy + vec2(0.0, 0.4), 0.0) * MODEL_MATRIX[0].x;
	float symbol = round(INSTANCE_CUSTOM.x);
	symbol_uv = (UV + (symbol < 8.0 ? vec2(symbol, 0.0) : vec2(symbol - 8.0, 2.0))) / CELLS;
	shape_uv = (UV + vec2(round(INSTANCE_CUSTOM.y), 1.0)) / CELLS;
	fill = COLOR.rgb;
	ink = vec3(INSTANCE_CUSTOM.z);
}

void fragment() {
	float shape = texture(sheet, shape_uv, -0.5).a;
	ALBEDO = mix(fill * mix(0.35, 1.0, shape * shape), ink, texture(sheet, symbol_uv, -0.8).a);
	ALPHA = min(shape * 1.6, 1.0);
}
