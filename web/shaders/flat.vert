#version 300 es
// Places the corners of drawings, which are given in pixels from the top left corner.

layout(location = 0) in vec3 vertex_position;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;

uniform vec2 screen_size;

out vec2 uv;
out vec4 color;

void main() {
	uv = vertex_uv;
	color = vertex_color;
	gl_Position = vec4((vertex_position.xy / screen_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}
