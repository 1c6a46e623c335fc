// Blood: scarlet where it is thin, nearly black where it is thick, slow, and wet with gloss.
#include "bubbles.glsl"
#include "current.glsl"
#include "reflection.glsl"

uniform float grain = 1.0;                      // range(0, 8) The size of an art pixel; 0 for smooth art
uniform vec3 thin = vec3(0.86, 0.08, 0.13);     // color
uniform vec3 thick = vec3(0.15, 0.0, 0.04);     // color
uniform vec3 sheen = vec3(1.0, 0.68, 0.68);     // color
uniform float density = 1.0;                    // range(0, 4) How soon it darkens and hides what is in it
uniform float clots = 0.55;                     // range(0, 1)
uniform float gloss = 0.8;                      // range(0, 1)

// A low threshold, so that drops are fat and cling to each other in strings.
const float CLING = 0.36;

float coverage(float field) {
    return merged(field, CLING, grain);
}

vec4 look(Liquid l, vec2 p) {
    float line = hairline(l, grain);
    vec2 normal = outward(l.position, 2.0 * line);

    vec2 fold = p * vec2(0.022, 0.06) + vec2(l.time * 0.05, 0.0);
    float marble = fbm(fold + 1.6 * vec2(noise(fold * 1.7 + l.time * 0.12), noise(fold * 1.3 - l.time * 0.1 + 5.0)));
    float through = mix(26.0 * smoothstep(0.35, 0.9, streaks(p, l.time, 60.0)) * (1.0 - min(length(normal), 1.0)), l.below, pooled(l)) * density;
    float thickness = 1.0 - exp(-through / 30.0) + clots * (marble - 0.5) * 1.5 * min(through / 10.0, 1.0);
    thickness += 0.25 * max(dot(normal, vec2(0.6, 0.8)), 0.0) - 0.3 * l.foam;
    vec3 color = mix(thin, thick, tones(clamp(thickness, 0.0, 1.0), 8.0, grain));

    // Only red gets through, and only near the surface.
    color += thin * refracted(-normal * 2.0, grain).r * 0.55 * exp(-through / 22.0);
    color += reflected(l, 1.0, 16.0, grain).rgb * sheen * 0.3 * gloss;

    float band = float(l.below > 2.0 * line && l.below <= 3.0 * line) * step(0.55, noise(p.x * 0.08 + l.time * 0.25));
    float wet = max(band, max(max(glint(normal), 0.5 * step(streaks(p, l.time, 60.0), 0.17)) * (1.0 - pooled(l)), 0.3 * top_line(l, l.below, line, CLING)));
    return vec4(mix(color, sheen, wet * gloss), 1.0) * l.tint;
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    return carried(look, l);
}
