#version 300 es
// Colours a drawing. A plain shape has a white picture.
precision highp float;

uniform sampler2D picture;

in vec2 uv;
in vec4 color;

out vec4 final_color;

void main() {
	final_color = color * texture(picture, uv);
}
