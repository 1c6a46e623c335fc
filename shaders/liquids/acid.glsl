// Acid: luminous and seething, with a head of froth and fumes above it.
#include "bubbles.glsl"
#include "current.glsl"
#include "glow.glsl"

uniform float grain = 1.0;                       // range(0, 8) The size of an art pixel; 0 for smooth art
uniform vec3 bright = vec3(0.62, 0.95, 0.12);    // color
uniform vec3 deep = vec3(0.03, 0.3, 0.14);       // color
uniform vec3 froth = vec3(0.93, 1.0, 0.62);      // color
uniform float bubbles = 0.42;                    // range(0, 1)
uniform float fizz = 1.0;                        // range(0, 4) How fast they rise
uniform float fumes = 0.55;                      // range(0, 1)
uniform float glow = 0.34;                       // range(0, 2)
uniform float reach = 34.0;                      // range(0, 80) Of both
uniform vec3 emission = vec3(0.45, 0.7, 0.12);   // color What it adds to a lighting call
uniform float emission_reach = 60.0;             // range(0, 200)

float coverage(float field) {
    return merged(field, 0.5, grain);
}

vec4 around(Liquid l) {
    vec2 p = snap(l.position, grain);
    // Fumes hang only above the acid, and thin out as they climb.
    float over = 0.0;
    for (int step = 1; step <= 6; step++) over += wetness(p + vec2(0.0, reach * float(step) / 6.0)) / 6.0;
    float near = nearness(p, reach);
    float wisp = fbm(vec2(p.x * 0.07 + sin(p.y * 0.13 + l.time) * 0.4, p.y * 0.06 + l.time * 0.8));
    float fume = tones(smoothstep(0.3, 0.6, wisp * over), 3.0, grain) * fumes * 0.6;
    return mix(lit(scene(l.position), bright * glow * near), vec4(bright, 1.0), fume);
}

vec4 look(Liquid l, vec2 p) {
    float t = l.time * fizz, line = hairline(l, grain);
    vec3 large = rising_bubbles(p, t, 17.0, 15.0, bubbles, 5.0, line) * pooled(l);
    vec3 small = rising_bubbles(p + 40.0, t, 6.0, 30.0, bubbles * (0.4 + 2.0 * l.foam), 1.3, line);

    // Whatever is in it shows as a dark shape against the glow.
    vec4 behind = refracted(vec2(sin(p.y * 0.5 + t * 5.0), cos(p.x * 0.4 + t * 4.0)) * (0.8 + large.y * 2.0), grain);
    float cloud = fbm(vec2(p.x * 0.04, p.y * 0.03 + t * 0.35));
    float depth = tones(clamp(1.0 - exp(-l.below / 44.0) + (0.5 - cloud) * 0.6 * pooled(l), 0.0, 1.0), 7.0, grain);
    vec3 color = mix(bright, deep, depth) * (0.62 + 0.95 * dot(behind.rgb, vec3(0.5, 0.35, 0.15))) + behind.rgb * 0.12;
    color += bright * 0.13 * large.y;

    float head = float(l.below < line + 4.5 * noise(vec2(p.x * 0.3, t * 2.5)) + 8.0 * l.foam) * pooled(l);
    float pale = max(max(large.x * 0.55, large.z), max(small.x * 0.5, head * (0.55 + 0.4 * step(0.45, noise(p * 0.7 + t * 2.0)))));
    pale = max(pale, (1.0 - pooled(l)) * max(glint(outward(l.position, 1.5 * line)), 0.6 * step(0.6, streaks(p, t, 150.0))));
    return vec4(mix(color, froth, pale), 1.0) * l.tint;
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    return carried(look, l);
}
