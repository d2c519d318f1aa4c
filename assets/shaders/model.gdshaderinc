// Every solid model. The instance's colour is its team's. Its custom data: stride, raised arms,
// how far it has merged into the ground (below 0, how far it is dimmed), and its own glow.

#include "daylight.gdshaderinc"

const float TEAM_COLUMNS = 3.0 / 32.0;
// A lamp always shines, and the shade under a resource never does.
const int LAMP_COLUMN = 27;
const int SHADE_COLUMN = 28;
const float SHOULDER = 0.68;
const vec3 GRASS = vec3(0.52, 0.64, 0.47);

uniform sampler2D palette : filter_nearest, repeat_disable;
// How much it shines by itself, whatever the light.
uniform float glow : hint_range(0.0, 1.0) = 0.0;

// These must stay flat: without a graphics card, only a triangle's last vertex has its true normal and colour.
varying flat vec3 shaded;
varying flat vec3 sunlit;

void vertex() {
	int limb = int(UV.y * 4.0);
	if (limb == 3) {
		float reach = SHOULDER - VERTEX.y;
		VERTEX += vec3(sign(VERTEX.x) * 0.75, 1.8, 0.0) * reach * INSTANCE_CUSTOM.y;
	} else if (limb > 0) {
		float stride = limb == 1 ? INSTANCE_CUSTOM.x : -INSTANCE_CUSTOM.x;
		VERTEX += vec3(0.0, max(stride, 0.0) * 0.1, stride * 0.24);
	}
	vec3 color = textureLod(palette, UV, 0.0).rgb * (UV.x < TEAM_COLUMNS ? COLOR.rgb : vec3(1.0));
	color = INSTANCE_CUSTOM.z < 0.0 ? dimmed(color, -INSTANCE_CUSTOM.z) : mix(color, GRASS, INSTANCE_CUSTOM.z);
	vec3 normal = normalize(mat3(MODEL_MATRIX) * NORMAL);
	int column = int(UV.x * 32.0);
	float shine = column == LAMP_COLUMN ? 1.0 : column == SHADE_COLUMN ? 0.0 : max(glow, INSTANCE_CUSTOM.w);
	shaded = color * mix(ambient_on(normal), vec3(0.86 + 0.26 * dot(normal, sun_direction)), shine);
	sunlit = color * sun_on(normal) * (1.0 - shine);
}

void fragment() {
#ifdef SHADOWS
	ALBEDO = vec3(1.0);
	EMISSION = min(shaded, 1.0);
#else
	ALBEDO = min(shaded + sunlit, 1.0);
#endif
}

#ifdef SHADOWS
void light() {
	DIFFUSE_LIGHT += as_light(sunlit * ATTENUATION);
}
#endif
