// What a liquid's author can use. docs/liquids.md is the reference.
#include "float_texel.glsl"
#include "view.glsl"
#include "free_names.glsl"

uniform sampler2D rn_scene;
uniform sampler2D rn_field;       // sum, red, green, below
uniform sampler2D rn_field_tint;  // blue, alpha, unused, foam
uniform float rn_field_offset;    // where the screen starts in those two
uniform float rn_field_margin;    // how far past its edges they hold this liquid
uniform vec4 rn_flush_edges;      // 1 if the liquid ends with the screen: at its left, top, right and bottom
uniform bool rn_on_screen;

layout(location = 0) out vec4 rn_color;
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
    float foam;
    vec2 velocity;
    float shore;
};

const float rn_SHORE_RANGE = 64.0;

#ifdef rn_with_velocity
uniform sampler2D rn_field_velocity;
#endif
#ifdef rn_with_shore
#include "shore_pieces.glsl"
#endif

#ifdef rn_on_floor
// The liquid is the floor of a sector, and positions are places on it.
uniform vec3 rn_floor_eye;   // its place, and its height above the floor's plane
uniform vec4 rn_floor_axes;  // right, forward
uniform vec2 rn_floor_slope; // how far the floor falls for a unit along each of those
uniform vec3 rn_floor_lens;  // the middle of the horizon, and the focal length
uniform vec4 rn_floor_box;   // the middles of the view's first pixel and its last

vec2 rn_pixel_of(vec2 p) {
    vec2 seen = (p - rn_floor_eye.xy) * mat2(rn_floor_axes);
    float drop = rn_floor_eye.z + dot(rn_floor_slope, seen);
    return rn_floor_lens.xy + vec2(seen.x, drop) * rn_floor_lens.z / max(seen.y, 1e-3);
}

// What lies around a view's box is no part of its scene.
#define rn_scene_pixel_of(p) clamp(rn_pixel_of(p), rn_floor_box.xy, rn_floor_box.zw)
#else
// Measured from this fragment, so that `scene(l.position)` is this very pixel far from the origin too.
vec2 rn_pixel_of(vec2 p) {
    return gl_FragCoord.xy + rn_to_screen * (p - rn_here);
}

#define rn_scene_pixel_of(p) rn_pixel_of(p)
#endif

// The nearest texel that the field has for this liquid. One that ends with the screen is taken to go on.
ivec2 rn_field_texel_of(vec2 p) {
    vec4 margins = (1.0 - rn_flush_edges) * rn_field_margin;
    return ivec2(clamp(rn_pixel_of(p), -margins.xy, rn_size + margins.zw - 0.5) + rn_field_offset);
}

vec2 to_uv(vec2 p) {
    return rn_pixel_of(p) / rn_size;
}

// For lighting, liquid_main.glsl runs the shader again over other scenes. The compiler shares what the runs have in common.
#if defined(rn_only_relief) || defined(rn_updates_normals)
float rn_plain_grey = -1.0;  // if not negative, the whole scene is this
#define rn_scene_as(texel) (rn_plain_grey < 0.0 ? texel : vec4(vec3(rn_plain_grey), 1.0))
#else
#define rn_scene_as(texel) texel
#endif

#ifdef rn_updates_backdrop
#include "backdrop.glsl"

uniform sampler2D rn_backdrop;
float rn_backdrop_removed = 0.0;

vec4 rn_scene_texel(vec2 pixel) {
    ivec2 texel = ivec2(clamp(pixel, vec2(0.0), rn_size - 0.5));
    vec4 whole = texelFetch(rn_scene, texel, 0);
    vec4 showing = rn_backdrop_showing(texelFetch(rn_backdrop, texel, 0), whole);
    return vec4(whole.rgb - showing.rgb * rn_backdrop_removed, whole.a + showing.a);
}

vec4 rn_scene_between_texels(vec2 pixel) {
    vec2 first = floor(pixel - 0.5), share = pixel - 0.5 - first;
    vec4 upper = mix(rn_scene_texel(first), rn_scene_texel(first + vec2(1.0, 0.0)), share.x);
    vec4 lower = mix(rn_scene_texel(first + vec2(0.0, 1.0)), rn_scene_texel(first + 1.0), share.x);
    return mix(upper, lower, share.y);
}
#else
vec4 rn_scene_texel(vec2 pixel) {
    return texelFetch(rn_scene, ivec2(clamp(pixel, vec2(0.0), rn_size - 0.5)), 0);
}

vec4 rn_scene_between_texels(vec2 pixel) {
    return textureLod(rn_scene, pixel / rn_size, 0.0);
}
#endif

vec4 scene(vec2 p) {
    return rn_scene_as(rn_scene_texel(rn_scene_pixel_of(p)));
}

vec4 scene_smooth(vec2 p) {
    return rn_scene_as(rn_scene_between_texels(rn_scene_pixel_of(p)));
}

#ifdef rn_whole_view
// An effect over the whole view is as one mask that fills it.
uniform vec4 rn_whole_tint;

float mask(vec2 p) {
    vec2 pixel = rn_pixel_of(p);
    return float(pixel == clamp(pixel, vec2(0.0), rn_size - 0.001));
}

Liquid rn_at(vec2 p) {
    float pixel = 1.0 / length(rn_to_screen[0]), below = max(rn_pixel_of(p).y * pixel, 1e-4);
    return Liquid(p, pixel, below, p.y - below, 1.0, rn_whole_tint, rn_time, 0.0, vec2(0.0), rn_SHORE_RANGE);
}
#else
float mask(vec2 p) {
    vec2 pixel = rn_pixel_of(p);
    bool is_held = pixel == clamp(pixel, vec2(-rn_field_margin), rn_size + rn_field_margin - 0.001);
    return is_held ? texelFetch(rn_field, ivec2(pixel + rn_field_offset), 0).x : 0.0;
}

// Its `coverage` is the masks' plain sum.
Liquid rn_at(vec2 p) {
    ivec2 texel = rn_field_texel_of(p);
    vec4 field = texelFetch(rn_field, texel, 0), more = rn_float_texel(rn_field_tint, texel);
    vec4 tint = field.x > 0.0 ? vec4(field.yz, more.xy) / field.x : vec4(1.0);
    float pixel = 1.0 / length(rn_to_screen[0]), shore = rn_SHORE_RANGE;
    vec2 velocity = vec2(0.0);
#ifdef rn_with_velocity
    if (field.x > 0.0) velocity = rn_float_texel(rn_field_velocity, texel).xy / field.x;
#endif
#ifdef rn_with_shore
    shore = min(rn_distance_to_edge(rn_pixel_of(p)) * pixel, shore);
#endif
    return Liquid(p, pixel, field.w, p.y - field.w, field.x, tint, rn_time, more.w, velocity, shore);
}
#endif

Liquid rn_begin() {
#ifdef rn_on_floor
    vec2 ray = (gl_FragCoord.xy - rn_floor_lens.xy) / rn_floor_lens.z;
    float depth = rn_floor_eye.z / max(ray.y - dot(rn_floor_slope, vec2(ray.x, 1.0)), 1e-4);
    rn_to_screen = mat2(rn_floor_lens.z / depth);
    rn_here = rn_floor_eye.xy + mat2(rn_floor_axes) * vec2(ray.x, 1.0) * depth;
#else
    rn_Space space = rn_on_screen ? rn_spaces[1] : rn_spaces[0];
    rn_to_screen = mat2(space.to_screen);
    rn_here = space.origin + mat2(space.to_world) * (gl_FragCoord.xy - space.shift);
#endif
    return rn_at(rn_here);
}
