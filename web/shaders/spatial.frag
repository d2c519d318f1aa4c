#version 300 es
// What the engine does round a shader's `fragment` and `light` functions.
precision highp float;

const float PI = 3.14159265359;
const float TAU = 6.28318530718;

vec3 ALBEDO = vec3(1.0);
float ALPHA = 1.0;
vec3 EMISSION = vec3(0.0);
vec3 DIFFUSE_LIGHT = vec3(0.0);
float ATTENUATION = 1.0;
#define FRAGCOORD gl_FragCoord

out vec4 final_color;

// {{code}}

#ifdef SHADOWS
uniform highp sampler2DShadow shadow_map;
in vec3 place_in_shadow_map;

// Returns how much of the sun this pixel sees. Four samples soften a shadow's edge.
float share_of_sun() {
	vec3 place = place_in_shadow_map;
	if (place != clamp(place, 0.0, 1.0)) {
		return 1.0;
	}
	vec3 reach = vec3(0.7, -0.7, 0.0) / float(textureSize(shadow_map, 0).x);
	float sum = textureLod(shadow_map, place + reach.xxz, 0.0) + textureLod(shadow_map, place + reach.xyz, 0.0)
		+ textureLod(shadow_map, place + reach.yxz, 0.0) + textureLod(shadow_map, place + reach.yyz, 0.0);
	return sum / 4.0;
}
#endif

void main() {
	fragment();
#ifdef SHADOWS
	ATTENUATION = share_of_sun();
	light();
	vec3 sunlight_in_srgb = 1.055 * pow(DIFFUSE_LIGHT, vec3(1.0 / 2.4)) - 0.055;
	final_color = vec4(EMISSION + ALBEDO * sunlight_in_srgb, ALPHA);
#else
	final_color = vec4(ALBEDO + EMISSION, ALPHA);
#endif
}
