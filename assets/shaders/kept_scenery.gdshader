// Copies the picture of the sky and the island to the window, pixel for pixel.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

global uniform sampler2D kept_scenery : filter_nearest, repeat_disable;

void fragment() {
	COLOR = vec4(texture(kept_scenery, SCREEN_UV).rgb, 1.0);
}
