// Light under a surface. Both are tied to the world, and run from 0 to 1.
#include "noise.glsl"

// A net of bright lines: a pattern of cells and one of patches, sliding against each other, about one cell per unit.
float caustic_net(vec2 p, float time) {
    p += 0.16 * sin(p.yx * 3.1 + time * vec2(1.1, 0.9));
    vec3 net = cells(p + vec2(0.11, 0.02) * time, time);
    float patches = smoothstep(0.2, 0.75, noise(p * 0.9 - vec2(0.25, 0.08) * time));
    return (1.0 - smoothstep(0.0, 0.16, net.y - net.x)) * patches + 0.25 * net.x * net.x;
}

// Beams that lean by `slant` and shift slowly, about one per unit.
float light_shafts(vec2 p, float slant, float time) {
    float across = p.x + p.y * slant;
    return smoothstep(0.5, 0.8, noise(across + time * 0.21) * 0.6 + noise(across * 2.3 - time * 0.33 + 9.0) * 0.4);
}
