// Bloom: bright things spill light over their surroundings.
#include "scene_glow.glsl"

uniform float strength = 1.0;  // range(0, 4)

vec4 liquid(Liquid l) {
    vec4 behind = scene(l.position);
    // Screened rather than added, so that what is bright already keeps its hue and detail.
    vec3 glow = min(scene_glow(l.position) * l.tint.rgb * strength * 1.6, 1.0);
    return vec4(behind.rgb + glow * (1.0 - behind.rgb), behind.a);
}
