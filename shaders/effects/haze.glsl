// Heat haze: rising air bends the view. Inside a mask it fades in from the top.
#include "noise.glsl"

uniform float strength = 2.0;  // range(0, 12) How far it bends the view, in world units
uniform float size = 14.0;     // range(2, 80) Of its ripples
uniform float speed = 30.0;    // range(0, 200) At which they rise
uniform bool crisp = false;    // Moves whole pixels, for pixel art

vec4 liquid(Liquid l) {
    vec2 air = (l.position + vec2(0.0, l.time * speed)) / size * vec2(0.7, 1.4);
    vec2 bend = vec2(noise(air + vec2(l.time * 0.6, 0.0)), noise(air * 1.3 + vec2(31.0 - l.time * 0.8, 0.0))) * 2.0 - 1.0;
    float eased = l.below > 0.0 ? smoothstep(0.0, size * 2.0, l.below) : 1.0;
    vec2 seen = l.position + bend * vec2(1.0, 0.6) * strength * eased * l.tint.a;
    return crisp ? scene(seen) : scene_smooth(seen);
}
