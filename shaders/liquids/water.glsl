// Clear water. Each group below is one ingredient, and its first number turns it off at 0.
#include "bubbles.glsl"
#include "caustics.glsl"
#include "current.glsl"
#include "glow.glsl"
#include "reflection.glsl"
#include "state.glsl"

uniform float grain = 1.0;                        // range(0, 8) The size of an art pixel; 0 for smooth art

uniform float surface = 0.85;                     // range(0, 1) How opaque the surface line is
uniform vec3 light = vec3(0.82, 0.98, 1.0);       // color Of the line, the foam and all highlights

uniform float sway = 1.2;                         // range(0, 6) The height of idle waves

uniform float ripple = 1.3;                       // range(0, 8) How far the picture bends
uniform float ripple_size = 26.0;                 // range(4, 100)

uniform float opacity = 0.84;                     // range(0, 1) Of the deepest water
uniform vec3 shallow = vec3(0.05, 0.66, 0.76);    // color
uniform vec3 deep = vec3(0.01, 0.07, 0.27);       // color
uniform float murk = 56.0;                        // range(1, 400) How far down the deep colour takes over

uniform float reflection = 0.5;                   // range(0, 1)
uniform float reflection_depth = 56.0;            // range(1, 200)

uniform float merge = 0.5;                        // range(0, 1) The threshold at which droplets firm up and join
uniform float gloss = 0.9;                        // range(0, 1) Their highlights

uniform float shafts = 0.26;                      // range(0, 1) Beams of light
uniform float shaft_slant = 0.45;                 // range(-1, 1)

uniform float caustics = 0.32;                    // range(0, 1)
uniform float caustic_size = 19.0;                // range(4, 100)

uniform float foam = 1.0;                         // range(0, 2) At edges, under waterfalls and behind swimmers
uniform float bubbles = 0.05;                     // range(0, 1)

uniform float reach = 0.0;                        // range(0, 80) How far luminous water lights what is near
uniform float glow = 0.6;                         // range(0, 2) And how brightly

uniform sampler2D waves;                          // The built-in state "ripples"
uniform float wake = 1.0;                         // range(0, 4) How strongly they show
uniform sampler2D dye;                            // The built-in state "dye"

float coverage(float field) {
    return merged(field, merge, grain);
}

vec4 around(Liquid l) {
    return lit(scene(l.position), shallow * glow * nearness(snap(l.position, grain), reach));
}

float below_idle_waves(Liquid l) {
    float x = l.position.x, splash = wetness(vec2(x, l.waterline - hairline(l, grain)));
    float height = 0.5 + 0.3 * sin(x * 0.11 + l.time * 1.7) + 0.2 * sin(x * 0.23 - l.time * 2.3);
    return l.below - pooled(l) * (1.0 - min(splash * 3.0, 1.0)) * sway * height;
}

vec4 look(Liquid l, vec2 p) {
    float t = l.time, line = hairline(l, grain), falling = 1.0 - pooled(l);
    float below = below_idle_waves(l);
    vec2 normal = outward(l.position, 1.5 * line);
    vec2 slope = has_state(waves) ? state_smooth_at(waves, l.position).zw * state_covers(waves, l.position) * wake : vec2(0.0);

    vec2 wave = p * 6.2832 / ripple_size;
    vec2 bend = vec2(sin(wave.y + t * 2.1 + 1.5 * sin(wave.x * 0.3 + t * 0.7)), 0.45 * sin(wave.x * 0.6 + t * 1.6));
    vec4 color = refracted(ripple * (bend - normal * falling * 2.0) + slope * 10.0, grain);

    float depth = tones(1.0 - exp(-l.below / murk), 14.0, grain);
    vec4 body = vec4(mix(mix(shallow, deep, depth), light, 0.22 * falling), 1.0);
    color.rgb *= mix(vec3(1.0), shallow * 1.3 + 0.2, opacity * (0.35 + 0.4 * depth));
    color = mix(color, body * l.tint, opacity * mix(0.36 + 0.4 * falling, 1.0, depth));
    if (has_state(dye)) {
        vec4 ink = state_smooth_at(dye, l.position) * state_covers(dye, l.position);
        color = mix(color, vec4(ink.rgb / max(ink.a, 1e-4) * (1.0 - 0.3 * depth), 1.0), tones(clamp(ink.a, 0.0, 1.0), 8.0, grain));
    }

    float sunlit = pooled(l) * (1.0 - depth);
    float rays = shafts * tones(light_shafts(l.position / 22.0, shaft_slant, t) * sunlit * 1.3, 5.0, grain)
               + caustics * tones(caustic_net(p * vec2(1.0, 1.35) / caustic_size, t) * pooled(l) * smoothstep(2.0, 26.0, l.below) * (1.0 - 0.85 * depth), 4.0, grain);
    if (has_state(waves)) rays += 0.4 * tones(clamp(dot(slope, vec2(2.4, 3.2)), -0.5, 1.0), 4.0, grain);
    color.rgb += mix(shallow, light, 0.45) * rays;

    vec4 mirror = reflected(l, 3.0, reflection_depth, grain) * reflection;
    color = color * (1.0 - mirror.a * 0.6) + mirror * vec4(light * 1.3, 0.6);

    float banks = (1.0 - wetness(l.position - vec2(5.0, 0.0)) * wetness(l.position + vec2(5.0, 0.0))) * (1.0 - smoothstep(1.0, 7.0, below));
    float froth = foam * max(l.foam, banks * 0.55 * pooled(l));
    float lace = mix(noise(p * 0.42 + vec2(0.0, t * 3.0)) * 0.6 + noise(p * 0.9 - t) * 0.4, streaks(p, t, 170.0), falling);
    float white = tones(smoothstep(0.0, 0.35, froth * 0.95 + falling * 0.55 * min(foam, 1.0) - lace) * min(froth + falling, 1.0), 2.0, grain) * 0.75;
    vec3 bubble = rising_bubbles(p, t, 11.0, 16.0, bubbles * (1.0 + 9.0 * l.foam), 2.4, line) * float(bubbles > 0.0 && below > 3.0);
    white = max(white, max(bubble.x * 0.4, bubble.z * 0.7));
    white = max(white, gloss * glint(normal) * falling);
    white = max(white, surface * max(top_line(l, below, line, merge), 0.28 * pooled(l) * float(below <= 3.0 * line)));
    return mix(color, vec4(light, 1.0), white);
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    float below = below_idle_waves(l);
    float shows = grain > 0.0 ? step(0.0, below) : clamp(below / l.pixel + 1.5 - pooled(l), 0.0, 1.0);
    return mix(scene(raw.position), carried(look, l), shows);
}
