#include "noise.glsl"
#include "shape.glsl"

// The scene mirrored in the waterline, broken by long flat ripples that shift it by up to `roughness`.
// It fades by `fade` units down, and where what it mirrors leaves the screen; alpha says how much is left.
vec4 reflected(Liquid l, float roughness, float fade, float grain) {
    float ripples = noise(vec2(l.position.x / 20.0 + l.time * 0.4, l.position.y / 2.5 - l.time * 1.3)) * 2.0 - 1.0;
#ifdef rn_on_floor
    // On a sector's floor, the mirror line is the pool's far edge on screen.
    float edge = gl_FragCoord.y;
    for (float stride = 256.0; stride >= 1.0; stride *= 0.5)
        if (edge > stride && texelFetch(rn_field, ivec2(gl_FragCoord.x, edge - stride), 0).x > 0.0) edge -= stride;
    vec2 above = vec2(gl_FragCoord.x + ripples * roughness / l.pixel, 2.0 * edge - gl_FragCoord.y - 1.0) / rn_size;
    return textureLod(rn_scene, above, 0.0) * smoothstep(0.0, 0.06, above.y) * exp((edge - gl_FragCoord.y) / rn_size.y * 3.0);
#endif
    vec2 source = vec2(l.position.x + ripples * roughness * min(0.4 + l.below / 14.0, 1.6), l.waterline - l.below - 1.0);
    vec2 uv = to_uv(source), margin = min(uv, 1.0 - uv);
    float left = smoothstep(0.0, 0.06, margin.y) * (1.0 - smoothstep(0.0, fade, l.below)) * pooled(l);
    return (grain > 0.0 ? scene(snap(source, grain)) : scene_smooth(source)) * left;
}
