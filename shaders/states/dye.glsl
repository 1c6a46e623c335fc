// Dye that is carried by a current, spreads and fades. A cell holds its premultiplied colour.
#include "noise.glsl"
#include "state.glsl"

uniform vec2 current = vec2(0.0, 0.0);  // range(-100, 100) Units a second, at 60 steps a second
uniform float swirl = 14.0;             // range(0, 80) How fast its eddies turn
uniform float swirl_size = 30.0;        // range(4, 200)
uniform float spread = 0.02;            // range(0, 1)
uniform float fade = 0.1;               // range(0, 3) The share that is lost in a second
uniform sampler2D currents;             // A state whose first two values are a velocity, to add to `current`

const float GONE = 1e-3;

float stream(vec2 p, float time) {
    return noise(p + vec2(0.13, 0.07) * time) + 0.35 * noise(p * 2.7 - vec2(0.2, 0.11) * time);
}

// Along the contours of a smooth noise, so that it neither gathers the dye nor thins it.
vec2 eddies(vec2 p, float time) {
    const float STEP = 0.05;
    float here = stream(p, time);
    return vec2(stream(p + vec2(0.0, STEP), time) - here, here - stream(p + vec2(STEP, 0.0), time)) / STEP;
}

// Catmull-Rom from five filtered taps. A plain filter would blur it a little in every step.
vec4 sharp_state(Cell c, vec2 offset) {
    vec2 whole = floor(offset / c.size), f = offset / c.size - whole;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5), middle = 1.0 - before - after;
    vec2 corner = c.position + whole * c.size;
    vec2 between = corner + f * (0.5 + f * (2.0 - 1.5 * f)) / middle * c.size;
    vec2 first = corner - c.size, last = corner + 2.0 * c.size;
    vec4 weights = vec4(before, after) * middle.yxyx;
    vec4 sum = state_smooth(between) * middle.x * middle.y
             + state_smooth(vec2(first.x, between.y)) * weights.x + state_smooth(vec2(between.x, first.y)) * weights.y
             + state_smooth(vec2(last.x, between.y)) * weights.z + state_smooth(vec2(between.x, last.y)) * weights.w;
    return sum / (middle.x * middle.y + dot(weights, vec4(1.0)));
}

vec4 next(Cell c) {
    vec2 velocity = current + swirl * eddies(c.position / swirl_size, float(c.steps) / 60.0);
    if (has_state(currents)) velocity += state_smooth_at(currents, c.position).xy;
    vec2 offset = -velocity / 60.0;

    vec2 half_cell = vec2(0.5 * c.size, -0.5 * c.size);
    vec2 from = c.position + offset;
    vec4 blurred = (state_smooth(from + half_cell.xx) + state_smooth(from + half_cell.xy)
                  + state_smooth(from + half_cell.yx) + state_smooth(from + half_cell.yy)) / 4.0;
    vec4 dye = max(mix(sharp_state(c, offset), blurred, spread), 0.0) * exp(-fade / 60.0);
    dye /= max(dye.a, 1.0);
    return all(lessThan(dye, vec4(GONE))) ? vec4(0.0) : dye;
}
