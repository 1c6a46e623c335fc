// One piece of a surface: a sprite's quad, one triangle of a floor, or the box of a wall or a sky.
#include "row.glsl"
#include "surface.glsl"

uniform sampler2D surfaces;
uniform sampler2D triangles;
uniform vec3 eye;  // whole numbers, since far from the origin a float has no room for the rest
uniform vec3 eye_fraction;
uniform vec4 axes;  // right, forward

// Times a ray (right, down, 1), these give 1 / depth, u / depth and v / depth. Nothing is interpolated, so
// texels do not depend on how a driver clips.
flat out vec3 to_nearness;
flat out vec3 to_u;
flat out vec3 to_v;
flat out vec4 look;    // shade, fade, and a sky's panning or else the depth bias
flat out ivec4 piece;  // flags, step, liquid, where its tile starts
flat out ivec2 tile;
flat out vec2 columns;

vec3 seen(vec3 v) {
    return vec3(dot(v.xy, axes.xy), v.z, dot(v.xy, axes.zw));
}

void main() {
    int first = int(rn_words.x & 0xFFFFFFu) * 8;
    vec4 origin = AT(surfaces, first, 1024), normal = AT(surfaces, first + 1, 1024);
    vec4 u = AT(surfaces, first + 2, 1024), v = AT(surfaces, first + 3, 1024), more = AT(surfaces, first + 4, 1024);
    int flags = int(origin.w), part = flags & 7;
    bool flat_part = part == CEILING || part == FLOOR, sky = (flags & IS_SKY) != 0;
    tile = ivec2(rn_halves(rn_words.w));
    piece = ivec4(flags, rn_words.y >> 22, rn_words.x >> 24, rn_words.z);
    columns = rn_box.xz;

    // Panning is in 256ths of a power of two: the size rounded down on floors, and up on walls.
    vec2 size = vec2(max(tile, 1));
    vec2 unit = flat_part && !sky ? exp2(floor(log2(size) + 1e-4)) : vec2(256.0, exp2(ceil(log2(size.y) - 1e-4)));
    vec2 pan = more.xy * unit / 256.0;
    vec3 from_origin = (eye - origin.xyz) + eye_fraction;
    to_nearness = seen(normal.xyz) / -dot(normal.xyz, from_origin);
    to_u = seen(u.xyz) + to_nearness * (dot(u.xyz, from_origin) + u.w + pan.x);
    to_v = seen(v.xyz) + to_nearness * (dot(v.xyz, from_origin) + v.w + pan.y);
    look = vec4(normal.w, more.z, sky ? pan : more.ww);

    vec3 point;
    if (flat_part) {
        int triangle = int(rn_words.y & 0x3FFFFFu) * 2;
        vec4 two = AT(triangles, triangle, 256);
        vec2 plan = gl_VertexID == 0 ? two.xy : gl_VertexID == 1 ? two.zw : AT(triangles, triangle + 1, 256).xy;
        point = vec3(plan, origin.z + dot(normal.xy, plan - origin.xy));
    } else {
        vec4 a = AT(surfaces, first + 5, 1024), b = AT(surfaces, first + 6, 1024), c = AT(surfaces, first + 7, 1024);
        point = gl_VertexID == 0 ? a.xyz : gl_VertexID == 1 ? vec3(a.w, b.xy) : gl_VertexID == 2 ? vec3(b.zw, c.x) : c.yzw;
    }
    point = seen((point - eye) - eye_fraction);
    vec3 pixel = vec3(point.xy * lens.z + (lens.xy - TO_SAMPLE) * point.z, point.z);  // times its depth
    // Spans decide a wall's rows. Its own quad would leave cracks where a driver clips it beside the eye.
    if (sky || (!flat_part && part != SPRITE)) pixel = vec3(mix(rn_box.xy, rn_box.zw, rn_corner()), 1.0);
    if (tile.x == 0 && (flags & IS_MIRROR) == 0 && part >= MASKED) pixel = vec3(0.0, 0.0, -1.0);

    // No far plane, and a near one that touches the eye.
    gl_Position = vec4(pixel.xy / rn_size * 2.0 - pixel.z, pixel.z * 0.5 - 1e-4, pixel.z);
    gl_ClipDistance[0] = pixel.x - (rn_box.x - 0.25) * pixel.z;
    gl_ClipDistance[1] = pixel.y - (rn_box.y - 0.25) * pixel.z;
    gl_ClipDistance[2] = (rn_box.z + 0.25) * pixel.z - pixel.x;
    gl_ClipDistance[3] = (rn_box.w + 0.25) * pixel.z - pixel.y;
}
