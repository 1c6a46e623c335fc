// A liquid. Save this file while `renderer lab` shows it, and the picture changes at once.
// Also built in: caustics.glsl, reflection.glsl, bubbles.glsl, glow.glsl and shape.glsl.
#include "noise.glsl"

// A comment that starts with range(low, high) or color makes a slider or a colour picker.
uniform float ripple = 2.0;                    // range(0, 8) How far the picture bends
uniform vec3 shallow = vec3(0.75, 0.3, 0.9);   // color
uniform vec3 deep = vec3(0.12, 0.03, 0.3);     // color
uniform float murk = 60.0;                     // range(1, 200) How far down the deep colour takes over

// Optional. `field` is the sum of the masks here; a threshold makes soft droplets merge.
float coverage(float field) {
    return smoothstep(0.45, 0.55, field);
}

// The colour of one pixel of liquid, premultiplied.
//   l.position  where it is in the world     l.below     how far under the surface; 0 in droplets
//   l.time      seconds                      l.waterline the surface's y
//   scene(p)    all that was drawn before    mask(p)     how much of this liquid is there
vec4 liquid(Liquid l) {
    // Noise of the world position stays put when the camera moves.
    vec2 bend = ripple * vec2(noise(l.position * 0.1 + l.time) * 2.0 - 1.0, 0.0);
    vec4 behind = scene(mask(l.position + bend) > 0.5 ? l.position + bend : l.position);

    float depth = 1.0 - exp(-l.below / murk);
    vec4 color = mix(behind, vec4(mix(shallow, deep, depth), 1.0), 0.5 + 0.4 * depth);

    bool at_surface = l.below > 0.0 && l.below < 1.0;
    return at_surface ? vec4(1.0) : color;
}
