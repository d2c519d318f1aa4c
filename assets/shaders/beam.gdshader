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
	ALBEDO = mix(color.rgb, vec3(1.0, 0.98, 0.9), rise * 0.6);
	ALPHA = color.a * min((1.0 - rise) * 1.5, 1.0) * smoothstep(0.05, 0.45, rise);
}
