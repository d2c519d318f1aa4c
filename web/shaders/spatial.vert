#version 300 es
// What the engine does round a shader's `vertex` function.
precision highp float;

const float PI = 3.14159265359;
const float TAU = 6.28318530718;
// As in the engine, depth runs backwards: what is near has the greater value.
const float CLIP_SPACE_FAR = -1.0;

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in vec4 instance_row_x;
layout(location = 5) in vec4 instance_row_y;
layout(location = 6) in vec4 instance_row_z;
layout(location = 7) in vec4 instance_color;
layout(location = 8) in vec4 INSTANCE_CUSTOM;

uniform mat4 VIEW_MATRIX;
uniform mat4 PROJECTION_MATRIX;

mat4 MODEL_MATRIX;
vec3 VERTEX;
vec3 NORMAL;
vec2 UV;
vec4 COLOR;
vec4 POSITION;
#define MODELVIEW_MATRIX (VIEW_MATRIX * MODEL_MATRIX)

// {{code}}

#ifdef SHADOWS
// From the world to the sun's picture of it.
uniform mat4 shadow_matrix;
// How far off its surface a point is looked up, so that the surface does not shade itself.
uniform float shadow_normal_offset;
out vec3 place_in_shadow_map;
#endif

void main() {
	MODEL_MATRIX = transpose(mat4(instance_row_x, instance_row_y, instance_row_z, vec4(0.0, 0.0, 0.0, 1.0)));
	VERTEX = vertex_position;
	NORMAL = vertex_normal;
	UV = vertex_uv;
	COLOR = vertex_color * instance_color;
	vertex();

#if defined(SETS_POSITION)
	gl_Position = POSITION;
#elif defined(SKIPS_VERTEX_TRANSFORM)
	gl_Position = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
#else
	vec4 in_world = MODEL_MATRIX * vec4(VERTEX, 1.0);
	gl_Position = PROJECTION_MATRIX * (VIEW_MATRIX * in_world);
#ifdef SHADOWS
	in_world.xyz += normalize(mat3(MODEL_MATRIX) * NORMAL) * shadow_normal_offset;
	place_in_shadow_map = (shadow_matrix * in_world).xyz * 0.5 + 0.5;
#endif
#endif
}
