// Oil: a black mirror, with the rainbow of a thin film swirling over it.
#include "bubbles.glsl"
#include "current.glsl"
#include "reflection.glsl"

uniform float grain = 1.0;                        // range(0, 8) The size of an art pixel; 0 for smooth art
uniform vec3 amber = vec3(0.24, 0.15, 0.05);      // color Where it is thin
uniform vec3 black = vec3(0.02, 0.02, 0.04);      // color
uniform float iridescence = 0.7;                  // range(0, 1)
uniform float film = 520.0;                       // range(100, 1500) Its greatest thickness, in nanometres
uniform float swirl_size = 46.0;                  // range(8, 200)
uniform float reflection = 0.55;                  // range(0, 1)

// Light off the film's two faces adds up or cancels, by wavelength.
vec3 interference(float nanometres) {
    const vec3 WAVELENGTHS = vec3(650.0, 532.0, 450.0);
    const float REFRACTIVE_INDEX = 1.47;
    return 0.5 - 0.5 * cos(6.2832 * 2.0 * REFRACTIVE_INDEX * nanometres / WAVELENGTHS);
}

float coverage(float field) {
    return merged(field, 0.42, grain);
}

vec4 look(Liquid l, vec2 p) {
    float t = l.time * 0.12, line = hairline(l, grain);
    vec2 normal = outward(l.position, 2.0 * line);

    vec3 color = mix(amber, black, tones(1.0 - exp(-(l.below + 5.0) / 12.0), 5.0, grain));
    color += amber * refracted(-normal * 2.0, grain).rgb * 1.6 * exp(-l.below / 26.0);
    color += reflected(l, 1.2, 64.0, grain).rgb * reflection;

    vec2 q = p * vec2(1.0, 2.6) / swirl_size;
    q += 1.5 * vec2(noise(q + t), noise(q * 1.2 - t + 8.0));
    float slick = mix(streaks(p * vec2(0.3, 1.0), l.time, 70.0), noise(q) * 0.8 + noise(q * 2.4 + t) * 0.2, pooled(l));
    float shows = smoothstep(0.36, 0.56, slick + l.foam * 0.3) * exp(-l.below / 60.0) * (0.6 + 0.4 * pooled(l)) + 0.8 * top_line(l, l.below, line, 0.42);
    vec3 rainbow = interference(film * clamp(tones(slick, 30.0, grain) * 1.5 - 0.4, 0.12, 1.0));
    color = mix(color, rainbow * 0.62 + 0.16, iridescence * tones(min(shows, 1.0), 6.0, grain));

    return vec4(mix(color, vec3(0.9), 0.7 * glint(normal) * (1.0 - pooled(l))), 1.0) * l.tint;
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    return carried(look, l);
}
