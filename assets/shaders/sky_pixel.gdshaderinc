#include "sky_color.gdshaderinc"

global uniform float stars;

// Returns the sky's colour at a pixel, which lies at a share of the screen's height.
vec3 sky_at_pixel(vec2 pixel, float share) {
	// Noise that is a shade strong keeps the gradient from banding.
	float noise = fract(52.98 * fract(dot(pixel, vec2(0.0671, 0.00584))));
	vec3 color = sky_at(share) + (noise - 0.5) / 255.0;
	// Stars need a costlier noise, with no pattern in it, which the day is spared.
	if (stars > 0.0) {
		vec3 cell = fract(floor(pixel.xyx * 0.5) * vec3(0.1237, 0.1171, 0.0913));
		cell += dot(cell, cell.yzx + 29.17);
		float chance = fract((cell.x + cell.y) * cell.z);
		color += max(chance - 0.9985, 0.0) * 420.0 * stars * share;
	}
	return color;
}
