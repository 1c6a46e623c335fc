#include "noise.glsl"
#include "shape.glsl"

// The scene mirrored in the waterline, broken by long flat ripples that shift it by up to `roughness`.
// It fades by `fade` units down, and where what it mirrors leaves the screen; alpha says how much is left.
vec4 reflected(Liquid l, float roughness, float fade, float grain) {
    float ripples = noise(vec2(l.position.x / 20.0 + l.time * 0.4, l.position.y / 2.5 - l.time * 1.3)) * 2.0 - 1.0;
    vec2 source = vec2(l.position.x + ripples * roughness * min(0.4 + l.below / 14.0, 1.6), l.waterline - l.below - 1.0);
    vec2 uv = to_uv(source), margin = min(uv, 1.0 - uv);
    float left = smoothstep(0.0, 0.06, margin.y) * (1.0 - smoothstep(0.0, fade, l.below)) * pooled(l);
    return (grain > 0.0 ? scene(snap(source, grain)) : scene_smooth(source)) * left;
}
