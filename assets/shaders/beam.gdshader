// A ritual's column of light, which fades as it rises.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never, cull_front;

varying vec4 color;
varying float rise;

void vertex() {
	color = COLOR;
	rise = VERTEX.y;
}

void fragment() {
	ALBEDO = mix(vec3(1.0, 0.98, 0.9), color.rgb, min(rise * 2.5, 1.0));
	ALPHA = color.a * (1.0 - rise) * min(rise * 12.0 + 0.4, 1.0);
}
