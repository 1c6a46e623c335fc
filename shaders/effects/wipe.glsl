// A wipe to one colour. At an amount of 0 nothing is covered, and at 1 everything.
#include "screen.glsl"

uniform float amount = 0.5;                     // range(0, 1)
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);  // color
uniform int shape = 0;                          // range(0, 2) 0 a straight edge, 1 an iris, 2 diamonds
uniform float angle = 0.0;                      // range(0, 360) The way it travels, clockwise from the right
uniform vec2 center = vec2(0.5);                // Of the iris, as a fraction of the screen
uniform float softness = 1.0;                   // range(1, 200) The edge's width, in screen pixels
uniform float cell = 32.0;                      // range(4, 128) A diamond's width, in screen pixels

vec4 liquid(Liquid l) {
    vec2 size = screen_size(), pixel = to_uv(l.position) * size, heading = vec2(cos(radians(angle)), sin(radians(angle)));
    // How far the wipe must go to reach this pixel, and to reach the last.
    float whole = dot(size, abs(heading)), here = dot(pixel - size * 0.5, heading) + whole * 0.5;
    float edge = max(softness, 1.0);
    if (shape == 1) {
        whole = length(max(center, 1.0 - center) * size);
        here = whole - length(pixel - center * size);
    } else if (shape == 2) {
        vec2 within = abs(fract(pixel / cell) - 0.5);
        here += (within.x + within.y) * whole * 0.6;
        edge *= whole * 0.6 / cell;
        whole *= 1.6;
    }
    return mix(scene(l.position), color, clamp((amount * (whole + edge) - here) / edge, 0.0, 1.0) * l.tint.a);
}
