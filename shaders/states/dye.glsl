// Dye that is carried by a current, spreads and fades. A cell holds its premultiplied colour.
#include "state.glsl"

uniform vec2 current = vec2(0.0, 0.0);  // range(-100, 100) Units a second, at 60 steps a second
uniform float swirl = 14.0;             // range(0, 80) How fast its eddies turn
uniform float swirl_size = 30.0;        // range(4, 200)
uniform float spread = 0.005;           // range(0, 0.3)
uniform float fade = 0.1;               // range(0, 3) The share that is lost in a second
uniform sampler2D currents;             // A state whose first two values are a velocity, to add to `current`

const float GONE = 1e-3;

// Each wave moves the dye along its own crests, so their sum neither gathers nor thins it.
vec2 eddies(vec2 p, float time) {
    const vec4 ACROSS = vec4(2.3, -1.1, 3.9, -5.3), DOWN = vec4(0.9, 2.9, -3.1, -4.1);
    vec4 waves = sin(ACROSS * p.x + DOWN * p.y + vec4(0.5, -0.7, 0.9, 1.3) * time) * vec4(0.3, 0.25, 0.13, 0.07);
    return vec2(dot(waves, DOWN), -dot(waves, ACROSS));
}

// The dye at `offset` from a cell. It is Catmull-Rom from five filtered taps, since one would blur it in every step.
vec4 dye_at(Cell c, vec2 offset) {
    vec2 whole = floor(offset / c.size), f = offset / c.size - whole;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), middle = 1.0 - before - after;
    vec2 corner = c.position + whole * c.size;
    vec2 between = corner + f * (0.5 + f * (2.0 - 1.5 * f)) / middle * c.size;
    vec2 first = corner - c.size, last = corner + 2.0 * c.size;

    // The outer taps also spread it, in shares that keep its middle in place.
    vec4 weights = vec4(before, after) * middle.yxyx + spread * vec4(2.0 - f, 1.0 + f) / 6.0;
    float inner = middle.x * middle.y * (1.0 - spread);
    vec4 sum = state_smooth(between) * inner
             + state_smooth(vec2(first.x, between.y)) * weights.x + state_smooth(vec2(between.x, first.y)) * weights.y
             + state_smooth(vec2(last.x, between.y)) * weights.z + state_smooth(vec2(between.x, last.y)) * weights.w;
    return sum / (inner + dot(weights, vec4(1.0)));
}

vec4 next(Cell c) {
    vec2 velocity = current + swirl * eddies(c.position / swirl_size, float(c.steps) / 60.0);
    if (has_state(currents)) velocity += state_smooth_at(currents, c.position).xy;
    vec4 dye = max(dye_at(c, -velocity / 60.0), 0.0) * exp(-fade / 60.0);
    dye /= max(dye.a, 1.0);
    return all(lessThan(dye, vec4(GONE))) ? vec4(0.0) : dye;
}
