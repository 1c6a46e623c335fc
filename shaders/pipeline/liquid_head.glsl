// What a liquid's author can use. docs/liquids.md is the reference.
#include "view.glsl"

uniform sampler2D rn_scene;
uniform sampler2D rn_field;       // sum, red, green, below
uniform sampler2D rn_field_tint;  // blue, alpha
uniform bool rn_on_screen;

out vec4 rn_color;
vec2 rn_here;
mat2 rn_to_screen;

struct Liquid {
    vec2 position;
    float pixel;
    float below;
    float waterline;
    float coverage;
    vec4 tint;
    float time;
};

// Measured from this fragment, so that `scene(l.position)` is this very pixel far from the origin too.
vec2 rn_pixel_of(vec2 p) {
    return gl_FragCoord.xy + rn_to_screen * (p - rn_here);
}

vec2 to_uv(vec2 p) {
    return rn_pixel_of(p) / rn_size;
}

vec4 scene(vec2 p) {
    return texelFetch(rn_scene, ivec2(clamp(rn_pixel_of(p), vec2(0.0), rn_size - 0.5)), 0);
}

vec4 scene_smooth(vec2 p) {
    return textureLod(rn_scene, to_uv(p), 0.0);
}

float mask(vec2 p) {
    vec2 pixel = rn_pixel_of(p);
    vec2 inside = clamp(pixel, vec2(0.0), rn_size - 0.001);
    return pixel == inside ? texelFetch(rn_field, ivec2(inside), 0).x : 0.0;
}

// Until the main function sets it, `coverage` holds the masks' sum.
Liquid rn_begin() {
    rn_Space space = rn_on_screen ? rn_spaces[1] : rn_spaces[0];
    rn_to_screen = mat2(space.to_screen);
    rn_here = space.origin + mat2(space.to_world) * (gl_FragCoord.xy - space.shift);
    vec4 field = texelFetch(rn_field, ivec2(gl_FragCoord.xy), 0);
    vec4 tint = vec4(field.yz, texelFetch(rn_field_tint, ivec2(gl_FragCoord.xy), 0).xy);
    tint = field.x > 0.0 ? tint / field.x : vec4(1.0);
    return Liquid(rn_here, length(space.to_world.xy), field.w, rn_here.y - field.w, field.x, tint, rn_time);
}
