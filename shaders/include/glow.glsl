// Light and heat around a liquid, for around().
#include "noise.glsl"
#include "shape.glsl"

// 1 at the edge of a large body of the liquid, falling to 0 at `reach` from it.
float nearness(vec2 p, float reach) {
    if (reach <= 0.0) return 0.0;
    const int TAPS = 24;
    const mat2 GOLDEN_TURN = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    // Each place shifts the spiral a little, which trades bands for a fine grain.
    vec2 shift = hash2(p * 16.0 + 0.25);
    vec2 direction = vec2(cos(shift.x * 6.2832), sin(shift.x * 6.2832));
    float sum = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        sum += wetness(p + direction * reach * (float(tap) + shift.y) / float(TAPS));
        direction = GOLDEN_TURN * direction;
    }
    return min(sum / float(TAPS) * 2.0, 1.0);
}

// The scene lit by `light`: brightened where it has colour of its own, with a little haze in the air.
vec4 lit(vec4 behind, vec3 light) {
    return vec4(behind.rgb * (1.0 + light * 2.2) + light * 0.4, behind.a);
}

// How hot air bends the view, at full heat.
vec2 shimmer(vec2 p, float time) {
    return vec2(sin(p.y * 0.55 + time * 8.0 + noise(p.x * 0.1 + time) * 6.0), 0.0);
}
