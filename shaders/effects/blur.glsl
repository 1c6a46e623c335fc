// Blur: for what lies behind a menu, far away, or behind frosted glass.
#include "scene_blurred.glsl"

vec4 liquid(Liquid l) {
    return scene_blurred(l.position) * l.tint;
}
