#include "noise.glsl"

// Bubbles that rise at about `speed`, in lanes `spacing` apart. `density` is the share of places that have one.
// Gives their rims, their insides, and their glints, each from 0 to 1. `edge` is the width of a rim.
vec3 rising_bubbles(vec2 p, float time, float spacing, float speed, float density, float radius, float edge) {
    float lane = floor(p.x / spacing);
    vec2 moved = vec2(p.x, p.y + time * speed * (0.6 + 0.8 * hash(vec2(lane, 91.0)))) / spacing;
    vec2 random = hash2(moved);
    float size = radius * (0.45 + 0.55 * random.y);
    float room = max(spacing * 0.5 - size - edge, 0.0);
    vec2 from_middle = (fract(moved) - 0.5) * spacing - room * vec2(sin(time * 2.5 + random.y * 40.0) * 0.6, random.y - 0.5);
    float depth = size - length(from_middle);
    float inside = clamp(depth / edge * 2.0 + 0.5, 0.0, 1.0), hollow = clamp(depth / edge * 2.0 - 1.5, 0.0, 1.0);
    float shine = step(length(from_middle + size * 0.38), max(size * 0.28, edge * 0.6));
    return vec3(inside - hollow, hollow, shine * inside) * step(random.x, density) * smoothstep(0.3, 1.0, radius / edge);
}

// Streaks that run down a waterfall at `speed`, from 0 to 1.
float streaks(vec2 p, float time, float speed) {
    return noise(vec2(p.x * 0.55, (p.y - time * speed) * 0.045)) * 0.65 + noise(vec2(p.x, (p.y - time * speed * 1.3) * 0.12)) * 0.35;
}
