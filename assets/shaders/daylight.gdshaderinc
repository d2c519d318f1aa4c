// Light, worked out once a vertex in sRGB. With SHADOWS defined, the engine's shadow map dims the sun's share.

#ifdef SHADOWS
render_mode ambient_light_disabled, fog_disabled, specular_disabled;
#else
render_mode unshaded, fog_disabled;
#endif

global uniform vec3 sun_direction;
global uniform vec3 sun_light;
global uniform vec3 ambient_light;

vec3 ambient_on(vec3 normal) {
	return ambient_light * (0.93 + 0.09 * normal.y);
}

vec3 sun_on(vec3 normal) {
	return sun_light * max(dot(normal, sun_direction) * 0.95 + 0.05, 0.0);
}

// The renderer turns each light's result into sRGB before adding it.
vec3 as_light(vec3 srgb) {
	return pow((srgb + 0.055) / 1.055, vec3(2.4));
}

// Darkens what lies outside a rider's cone of vision, or on a repeat of the map.
vec3 dimmed(vec3 paint, float share) {
	return mix(paint, (paint + paint.g * 0.5) * vec3(0.33, 0.37, 0.48) + 0.025, share);
}
