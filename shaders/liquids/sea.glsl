// The sea, seen from above. Each group below is one ingredient, and its first number turns it off at 0.
#include "caustics.glsl"
#include "current.glsl"
#include "shape.glsl"
#include "state.glsl"

uniform float grain = 1.0;                      // range(0, 8) The size of an art pixel; 0 for smooth art

uniform float opacity = 0.94;                   // range(0, 1) Of the open sea
uniform vec3 shallow = vec3(0.16, 0.8, 0.76);   // color
uniform vec3 middle = vec3(0.05, 0.52, 0.72);   // color
uniform vec3 deep = vec3(0.05, 0.25, 0.53);     // color
uniform float shelf = 54.0;                     // range(4, 64) How far out the shallows go

uniform float surf = 1.0;                       // range(0, 1) Foam on the shore, and the waves that bring it
uniform vec3 light = vec3(0.94, 1.0, 0.98);     // color Of the foam and all highlights
uniform float lap = 4.0;                        // range(0, 12) How far the water draws back between waves
uniform float lap_seconds = 4.2;                // range(1, 12)

uniform float swell = 0.6;                      // range(0, 1) Wavelets in open water
uniform float swell_size = 22.0;                // range(4, 100)
uniform float glints = 0.25;                    // range(0, 1)

uniform float caustics = 0.3;                   // range(0, 1) On the bed
uniform float caustic_size = 13.0;              // range(4, 100)
uniform float ripple = 1.2;                     // range(0, 8) How far the bed seems to bend

uniform vec2 current = vec2(3.0, 1.0);          // range(-60, 60) Units a second, besides the masks' velocity

uniform sampler2D waves;                        // The built-in state "ripples", for wakes and rain
uniform float wake = 1.0;                       // range(0, 4) How strongly they show

float coverage(float field) {
    return merged(field, 0.5, grain);
}

// Long, low crests that swell and sink where they are, from 0 to 1.
float crests(vec2 p, float time) {
    vec2 q = p * vec2(1.0, 2.6) / swell_size;
    q.y += 0.35 * sin(q.x * 3.4 + time * 1.1);
    return (noise(q + vec2(0.0, time * 0.22)) + noise(q * 1.3 + vec2(7.0, -time * 0.27))) / 2.0;
}

// Small crosses of light, each of which flashes for a moment.
float sparkle(vec2 p, float time, float line) {
    const float SPACING = 14.0;
    vec2 random = hash2(p / SPACING);
    float turn = time * 0.5 + random.x * 9.0;
    vec2 chance = hash2(floor(p / SPACING) + floor(turn) * vec2(17.0, 31.0));
    vec2 away = abs(p - (floor(p / SPACING) + 0.25 + 0.5 * chance) * SPACING);
    float arm = (3.2 * max(1.0 - abs(fract(turn) - 0.5) * 6.0, 0.0) - 0.6) * line;
    return float(min(away.x, away.y) < line * 0.5 && away.x * 0.7 + away.y < arm && fract(chance.x * 61.0) < glints);
}

vec4 look(Liquid l, vec2 carried_from) {
    float t = l.time, line = hairline(l, grain);
    vec2 p = carried_from - current * t;
    vec4 stirred = has_state(waves) ? state_smooth_at(waves, l.position) * state_covers(waves, l.position) * wake : vec4(0.0);

    // Waves reach one stretch of the shore sooner than the next. Each rushes up, and draws back slowly.
    float turn = fract(t / lap_seconds + 0.9 * noise(l.position / 64.0));
    float drawn_back = turn < 0.25 ? 1.0 - smoothstep(0.0, 0.25, turn) : smoothstep(0.25, 1.0, turn);
    float ragged = noise(l.position * 0.21 + t * 0.3) - 0.5;
    float from_edge = l.shore - lap * drawn_back * (1.0 + ragged * 0.7);

    float crest = crests(p, t);
    float depth = clamp(l.shore / shelf * (1.0 + 0.5 * (noise(l.position / 37.0) - 0.4)) + 0.22 * (crest - 0.5), 0.0, 1.0);
    depth = tones(depth, 7.0, grain);
    vec3 body = depth < 0.5 ? mix(shallow, middle, depth * 2.0) : mix(middle, deep, depth * 2.0 - 1.0);

    vec2 bend = ripple * sin(p.yx * 0.31 + t * vec2(1.9, 1.5)) + stirred.zw * 8.0;
    vec4 bed = refracted(bend, grain);
    bed.rgb *= mix(vec3(1.0), shallow * 0.7 + 0.38, opacity);
    vec4 color = mix(bed, vec4(body, 1.0) * l.tint, opacity * mix(0.3, 1.0, smoothstep(0.0, 0.8, depth)));
    float net = caustic_net(p / caustic_size, t) * smoothstep(1.0, 8.0, from_edge) * (1.0 - smoothstep(0.2, 0.85, depth));
    color.rgb += mix(shallow, light, 0.6) * caustics * tones(net, 3.0, grain);

    // A crest has a pale back, and a bright rim where it faces the light.
    float open = swell * smoothstep(0.25, 0.8, depth);
    float back = smoothstep(0.58, 0.6 + 0.1 * float(grain == 0.0), crest), trough = 1.0 - smoothstep(0.3, 0.36, crest);
    float rim = step(0.68, crest) * step(crests(p - vec2(0.0, line), t), 0.68);
    color.rgb *= 1.0 - 0.16 * open * tones(trough, 1.0, grain);
    color.rgb = mix(color.rgb, mix(body, shallow, 0.55), 0.45 * open * tones(back, 1.0, grain));
    float facing = tones(clamp(dot(stirred.zw, vec2(2.4, 3.2)), -1.0, 1.0), 3.0, grain);
    color.rgb = facing > 0.0 ? mix(color.rgb, mix(shallow, light, 0.7), 0.7 * facing) : color.rgb * (1.0 + 0.22 * facing);

    // A wave gathers foam as it comes in, and leaves lace behind when it has broken.
    float lace = noise(p * 0.55) * 0.6 + noise(p * 0.23 + t * 0.4) * 0.4;
    float to_come = 1.0 - turn;
    float incoming = abs(l.shore - lap - 24.0 * to_come + ragged * 4.0);
    float breaker = step(incoming, line * (0.4 + 1.1 * turn)) * step(lace, turn * 0.95 - 0.05);
    float edge = step(from_edge, line * 1.3 + 2.2 * (1.0 - drawn_back) + ragged * 2.0);
    float left_behind = step(lace, 0.56 * (1.0 - from_edge / (4.0 + 9.0 * (1.0 - drawn_back))));
    float white = surf * max(edge, max(breaker * (0.35 + 0.5 * turn), left_behind * 0.55));
    white = max(white, 0.85 * step(lace + 0.22, max(l.foam, stirred.x * 0.4)));
    white = max(white, max(rim * open * 0.75, sparkle(p, t, line) * smoothstep(0.2, 0.5, depth)));
    color = mix(color, vec4(light, 1.0), white);

    vec4 sand = scene(l.position);
    vec4 wet_sand = vec4(sand.rgb * mix(vec3(1.0), vec3(0.8, 0.79, 0.8), 1.0 - 0.6 * smoothstep(0.5, 1.0, turn)), sand.a);
    return mix(wet_sand, color, grain > 0.0 ? step(0.0, from_edge) : clamp(from_edge / l.pixel + 0.5, 0.0, 1.0));
}

vec4 liquid(Liquid raw) {
    Liquid l = on_grid(raw, grain);
    return carried(look, l);
}
