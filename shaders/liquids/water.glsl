// Clear water: a bright surface line over a bent, deepening view of what lies behind.
#include "noise.glsl"

uniform vec3 shallow = vec3(0.2, 0.66, 0.76);  // color
uniform vec3 deep = vec3(0.03, 0.17, 0.36);    // color
uniform float murk = 90.0;                     // range(1, 400) How far down the deep colour takes over
uniform float ripple = 1.6;                    // range(0, 8) How far the picture bends
uniform float surface = 0.8;                   // range(0, 1) How opaque the surface line is

vec4 liquid(Liquid l) {
    vec2 p = l.position;
    vec2 bend = ripple * vec2(sin(p.y * 0.21 + l.time * 2.1 + noise(p * 0.03) * 5.0), 0.5 * sin(p.x * 0.13 + l.time * 1.6));
    vec4 behind = scene(mask(p + bend) > 0.0 ? p + bend : p);

    float depth = 1.0 - exp(-l.below / murk);
    vec4 body = vec4(mix(shallow, deep, depth), 1.0) * l.tint;
    vec4 color = mix(behind, body, mix(0.3, 0.8, depth));
    return mix(color, vec4(0.86, 0.98, 1.0, 1.0), l.below < max(1.0, l.pixel) ? surface : 0.0);
}
