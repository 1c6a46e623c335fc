// Ripples that spread, cross, bounce off the edges and die away.
// A cell holds the surface's height, how fast that rises, and its slope along x and along y.
#include "state.glsl"

uniform float speed = 48.0;     // range(1, 200) Units a second at 60 steps a second; at most about 45 cells a second
uniform float damping = 0.985;  // range(0.9, 1) The share of its motion that is left after a step
uniform sampler2D basin;        // If given, waves keep to where it is opaque

const float STILL = 1e-4;

bool is_dry(vec2 p) {
    return has_state(basin) && state_at(basin, p).a < 0.5;
}

float height_beside(Cell c, vec2 cells_away, float own) {
    vec2 p = c.position + cells_away * c.size;
    return is_dry(p) ? own : state(p).x;
}

vec4 next(Cell c) {
    vec2 here = state(c.position).xy;
    vec4 sides = vec4(height_beside(c, vec2(-1, 0), here.x), height_beside(c, vec2(1, 0), here.x),
                      height_beside(c, vec2(0, -1), here.x), height_beside(c, vec2(0, 1), here.x));
    float pull = dot(sides, vec4(1.0)) - 4.0 * here.x;

    // A wave that crossed more than about two thirds of a cell in a step would blow up.
    float cells_a_step = min(speed / 60.0 / c.size, 0.66);
    float rise = (here.y + pull * cells_a_step * cells_a_step) * damping;
    // The small share of `pull` takes out ripples as short as a cell, which would spread in squares.
    float height = (here.x + rise + 0.02 * pull) * mix(damping, 1.0, 0.5);

    vec4 cell = vec4(height, rise, (sides.yw - sides.xz) / (2.0 * c.size));
    return is_dry(c.position) || all(lessThan(abs(cell), vec4(STILL))) ? vec4(0.0) : cell;
}
