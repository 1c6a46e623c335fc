// Lava: plates of dark crust adrift on a glowing melt, under shimmering air.
#include "bubbles.glsl"
#include "current.glsl"
#include "glow.glsl"

uniform float grain = 1.0;                      // range(0, 8) The size of an art pixel; 0 for smooth art
uniform vec3 hot = vec3(1.0, 0.93, 0.5);        // color
uniform vec3 melt = vec3(1.0, 0.42, 0.04);      // color
uniform vec3 ember = vec3(0.62, 0.07, 0.04);    // color
uniform vec3 rock = vec3(0.13, 0.05, 0.08);     // color
uniform float crust = 0.85;                     // range(0, 1) How much of it has cooled
uniform float plate_size = 25.0;                // range(4, 80)
uniform float flow = 1.0;                       // range(0, 5)
uniform float glow = 0.62;                      // range(0, 2)
uniform float haze = 1.6;                       // range(0, 6) How far the hot air bends the view
uniform float reach = 38.0;                     // range(0, 80) Of both
uniform vec3 emission = vec3(1.0, 0.45, 0.15);  // color What it adds to a lighting call
uniform float emission_reach = 70.0;            // range(0, 200)

vec3 incandescence(float heat) {
    heat = tones(clamp(heat, 0.0, 1.0), 9.0, grain) * 3.0;
    return mix(mix(mix(rock, ember, min(heat, 1.0)), melt, clamp(heat - 1.0, 0.0, 1.0)), hot, max(heat - 2.0, 0.0));
}

float coverage(float field) {
    return merged(field, 0.5, grain);
}

vec4 around(Liquid l) {
    vec2 p = snap(l.position, grain);
    float near = nearness(p, reach), flicker = 0.85 + 0.3 * noise(p.x * 0.03 + l.time * 1.2);
    vec4 behind = scene(l.position + shimmer(p, l.time) * haze * min(near * 1.8, 1.0));
    return lit(behind, melt * glow * flicker * near);
}

vec4 look(Liquid l, vec2 p) {
    float t = l.time * flow;
    vec2 drift = p * vec2(1.0, 1.5) + vec2(t * 2.5, 0.0) + 3.0 * sin(p.yx * 0.09 + t * 0.5);

    float swirl = fbm(drift * 0.05 + vec2(0.0, t * 0.15));
    float heat = 0.3 + swirl * 0.55 + 0.34 * exp(-l.below / 14.0) - 0.16 * smoothstep(15.0, 80.0, l.below);

    // Plates close up with depth, and melt away where the lava is hot or stirred.
    vec3 plate = cells((drift + 5.0 * noise(drift * 0.16)) / plate_size, t * 0.2);
    float gap = mix(1.1, -0.15, crust) + (swirl - 0.5) * 0.75 + 0.9 * exp(-l.below / 8.0) + l.foam;
    float inward = plate.y - plate.x - max(gap, 0.055);
    float cooled = 0.06 * plate.z + 0.13 * noise(drift * 0.45) * noise(drift * 0.2) + 0.3 * exp(-inward * 8.0);
    heat = mix(heat + 0.14 * smoothstep(0.0, 0.12, -inward), cooled, smoothstep(-0.02, 0.02, inward));

    heat = mix(0.5 + 0.55 * streaks(p, t, 45.0) - 0.35 * length(outward(l.position, 1.5)), heat, pooled(l));
    heat = max(heat, top_line(l, l.below, 2.0 * hairline(l, grain), 0.5));
    return vec4(incandescence(heat), 1.0) * l.tint;
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    return carried(look, l);
}
