global uniform vec3 sky_top;
global uniform vec3 sky_bottom;

// Returns the sky's colour at a share of the screen's height.
vec3 sky_at(float share) {
	return mix(sky_bottom, sky_top, share * (1.6 - 0.6 * share));
}
