// The views in which the world wraps. `Camera::wrapping_uniforms` gives the values, and
// rust/geometry/src/camera does the same sums for everything that stands on the ground.

global uniform vec2 board_extent;
// Whether the ground goes on past the map's edges, whether it is bent, and how many rows a rider sees.
global uniform vec4 wrapping;
// The point on the ground that stays on top of the torus, and the direction that goes along its ring.
global uniform vec4 fold_origin;
// The curvature and the stretch along the ring, and the same round the tube.
global uniform vec4 fold_bend;
// Where the point on top is drawn, and the share of their size that the rim and the cliffs still have.
global uniform vec4 fold_top;
// The point on the ground from which the haze is measured, and how far it lets one see along each axis.
global uniform vec4 sight;
// The middle of a rider's tile, and the direction in which it faces.
global uniform vec4 vision_cone;

vec2 rotated(vec2 point, vec2 turn) {
	return vec2(turn.x * point.x - turn.y * point.y, turn.y * point.x + turn.x * point.y);
}

// Curls a line downwards. Returns how far forwards and up a point ends that was at some height over it.
vec2 curl(float along, float height, vec2 bend) {
	float half_angle = along * bend.x * 0.5;
	vec2 half_turn = vec2(cos(half_angle), -sin(half_angle));
	// A graphics card's sine is too coarse to be divided by a small angle.
	float chord_share = abs(half_angle) < 0.1 ? 1.0 - half_angle * half_angle / 6.0 : -half_turn.y / half_angle;
	return half_turn * along * bend.y * chord_share + rotated(vec2(0.0, height), rotated(half_turn, half_turn));
}

// Returns how far a point on the ground is from the top of the torus, along the ring and round the tube.
vec2 way_from_top(vec2 point) {
	return rotated(point - fold_origin.xy, fold_origin.zw * vec2(1.0, -1.0));
}

// Returns where a point of the flat world is drawn.
vec3 folded(vec3 point) {
	vec2 way = way_from_top(point.xz);
	vec2 on_tube = curl(way.y, point.y, fold_bend.zw);
	vec2 on_ring = rotated(curl(way.x, on_tube.x, fold_bend.xy), fold_origin.zw);
	return fold_top.xyz + vec3(on_ring.x, on_tube.y, on_ring.y);
}
