// Read a state at a world position. The first argument of each must be the very name of a `uniform sampler2D`.
// A texture or a canvas lies at the origin, with a pixel to each unit.

vec2 rn_state_uv(sampler2D cells, vec3 place, vec2 p) {
    return (p - place.xy) / place.z / vec2(textureSize(cells, 0));
}

vec4 rn_state_at(sampler2D cells, vec3 place, vec2 p) {
    return texelFetch(cells, ivec2(clamp((p - place.xy) / place.z, vec2(0.0), vec2(textureSize(cells, 0)) - 0.5)), 0);
}

float rn_state_covers(sampler2D cells, vec3 place, vec2 p) {
    vec2 uv = rn_state_uv(cells, place, p);
    return float(uv == clamp(uv, 0.0, 0.999999));
}

// The nearest cell.
#define state_at(name, p) rn_state_at(name, rn_place_##name, p)

// The same, filtered.
#define state_smooth_at(name, p) textureLod(name, rn_state_uv(name, rn_place_##name, p), 0.0)

// 1 inside its rectangle and 0 outside, where the two above give the cells at its edge.
#define state_covers(name, p) rn_state_covers(name, rn_place_##name, p)

// Whether the sampler has been given anything. It is a constant, so what stands under a false one costs nothing.
#define has_state(name) rn_given_##name
