// A liquid for slow machines: a few bands of colour under a bright line, with no noise.
#include "shape.glsl"

uniform vec3 shallow = vec3(0.1, 0.7, 0.8);  // color
uniform vec3 deep = vec3(0.03, 0.2, 0.4);    // color
uniform vec3 light = vec3(0.82, 0.98, 1.0);  // color
uniform float opacity = 0.6;                 // range(0, 1)

float coverage(float field) {
    return step(0.5, field);
}

float zigzag(float x) {
    return abs(fract(x) - 0.5) * 4.0 - 1.0;
}

vec4 liquid(Liquid l) {
    vec2 p = floor(l.position);
    float wave = zigzag(p.x / 46.0 + l.time * 0.3) + zigzag(p.x / 19.0 - l.time * 0.4) * 0.5;
    float depth = tones(clamp((l.below + wave * 2.5) / 52.0, 0.0, 1.0), 5.0, 1.0);
    vec4 behind = scene(l.position + vec2(floor(zigzag(p.y / 22.0 + l.time * 0.5) + 0.5), 0.0));
    float streak = step(0.3, zigzag(p.x * 0.23 + (p.y - l.time * 170.0) / 90.0 + zigzag(p.x * 0.37)));
    float shine = mix(0.15 + 0.4 * streak, max(step(l.below, 1.5), 0.3 * step(0.5, l.foam)), pooled(l));
    return mix(mix(behind, vec4(mix(shallow, deep, depth), 1.0), opacity), vec4(light, 1.0), shine);
}
