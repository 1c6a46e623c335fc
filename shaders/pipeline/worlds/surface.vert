// One piece of a surface: a sprite's quad, one triangle of a floor, or the box of a wall or a sky.
#include "row.glsl"
#include "surface.glsl"

uniform sampler2D surfaces;
uniform sampler2D triangles;
uniform isampler2D sprites;  // records of a MAP, end to end
uniform vec3 eye;  // whole numbers, since far from the origin a float has no room for the rest
uniform vec3 eye_fraction;
uniform vec4 axes;  // right, forward

// Times a ray (right, down, 1), these give 1 / depth, u / depth and v / depth. Nothing is interpolated, so
// texels do not depend on how a driver clips.
flat out vec3 to_nearness;
flat out vec3 to_u;
flat out vec3 to_v;
flat out vec4 look;    // shade, fade, and a sky's panning
flat out ivec4 piece;  // flags, step, liquid, where its tile starts
flat out ivec2 tile;
flat out vec2 columns;

vec3 seen(vec3 v) {
    return vec3(dot(v.xy, axes.xy), v.z, dot(v.xy, axes.zw));
}

// As in sectors/surfaces.py, but with the origin measured from the eye.
struct Surface {
    vec3 origin, normal;
    vec4 u, v;
    vec2 pan;
    int flags;
    float shade, fade;
};

vec3 from_eye(vec3 point) {
    return (point - eye) - eye_fraction;
}

vec4 surface_texel(int surface, int texel) {
    return AT(surfaces, surface * 5 + texel, 640);
}

Surface stored(int number) {
    vec4 origin = surface_texel(number, 0), normal = surface_texel(number, 1), more = surface_texel(number, 4);
    return Surface(from_eye(origin.xyz), normal.xyz, surface_texel(number, 2), surface_texel(number, 3), more.xy,
                   int(origin.w), normal.w, more.z);
}

#ifdef holes
int sprite_word(int sprite, int word) {
    int at = sprite * 11 + word;
    return AT(sprites, at >> 2, 256)[at & 3];
}

ivec4 signed_bytes(int word) {
    return ivec4(word) << ivec4(24, 16, 8, 0) >> 24;
}

// A sprite's surface, and this vertex's corner of it.
Surface sprite(int number, int picanm, out vec3 corner) {
    vec3 place = from_eye(vec3(sprite_word(number, 0), sprite_word(number, 1), float(sprite_word(number, 2)) / 16.0));
    int stat = sprite_word(number, 3), sector = sprite_word(number, 6) & 0xFFFF;
    ivec4 sizing = signed_bytes(sprite_word(number, 5));  // two repeats, two offsets
    bool on_wall = (stat & 48) == 16, on_floor = (stat & 48) == 32, facing = !on_wall && !on_floor;
    bool flip_x = (stat & 4) != 0, flip_y = (stat & 8) != 0;
    vec2 offset = vec2(signed_bytes(picanm).yz + sizing.zw) * vec2(flip_x ? -1 : 1, flip_y && !facing ? -1 : 1);
    float angle = float((sprite_word(number, 7) + 1024 & 2047) - 1024) * (3.14159265 / 1024.0);
    vec2 front = vec2(cos(angle), sin(angle)), size = vec2(tile), middle = vec2(tile / 2) + offset;

    // One texel's step along u and along v.
    vec2 aside = facing ? axes.xy / 5.0 : vec2(front.y, -front.x) / (on_wall ? 4.0 : -4.0);
    vec3 across = vec3(aside * float(sizing.x & 255), 0.0);
    vec3 down = (on_floor ? vec3(-front, 0.0) : vec3(0.0, 0.0, 1.0)) * float(sizing.y & 255) / 4.0;
    if (!on_floor) middle.y = size.y + offset.y - float((stat & 128) != 0 ? (tile.y + 1) / 2 : 0);
    vec3 origin = place - across * middle.x - down * middle.y;
    corner = origin + across * size.x * rn_corner().x + down * size.y * rn_corner().y;

    Surface above = stored(sector * 2), below = stored(sector * 2 + 1);
    int uncut = facing ? IS_SKY | IS_SLOPED : IS_SKY;
    if (!on_floor && (above.flags & uncut) == 0) corner.z = max(corner.z, above.origin.z);
    if (!on_floor && (below.flags & uncut) == 0) corner.z = min(corner.z, below.origin.z);

    vec4 u = vec4(across / dot(across, across), 0.0), v = vec4(down / dot(down, down), 0.0);
    int blend = (stat & 2) == 0 ? 0 : (stat & 512) == 0 ? TRANSLUCENT : TRANSLUCENT | REVERSED;
    return Surface(origin, cross(across, down), flip_x ? vec4(-u.xyz, size.x) : u,
                   flip_y && !on_floor ? vec4(-v.xyz, size.y) : v, vec2(0.0), SPRITE | blend,
                   float(signed_bytes(sprite_word(number, 4)).x), above.fade * (on_floor ? 0.8 : 1.0));
}
#endif

void main() {
    int number = int(rn_words.x & 0xFFFFFFu);
    tile = ivec2(rn_halves(rn_words.w));
    vec3 point = vec3(0.0);
    Surface surface;
#ifdef holes
    if (rn_words.x >> 31 != 0u) surface = sprite(number, int(rn_words.y), point);
    else
#endif
    surface = stored(number);
    int flags = surface.flags, part = flags & 7;
    bool flat_part = part == CEILING || part == FLOOR, sky = (flags & IS_SKY) != 0;
    piece = ivec4(flags, part == SPRITE ? 0u : rn_words.y >> 22, rn_words.x >> 24 & 15u, rn_words.z);
#ifdef whole_skies
    if (sky) piece.x |= int(rn_words.y & 0x1FFu) << SKY_TILES_SHIFT;
#endif
    columns = rn_box.xz;

    // Panning is in 256ths of a power of two: the size rounded down on floors, and up on walls.
    vec2 size = vec2(max(tile, 1));
    vec2 unit = flat_part && !sky ? exp2(floor(log2(size) + 1e-4)) : vec2(256.0, exp2(ceil(log2(size.y) - 1e-4)));
    vec2 pan = surface.pan * unit / 256.0;
    to_nearness = seen(surface.normal) / dot(surface.normal, surface.origin);
    to_u = seen(surface.u.xyz) + to_nearness * (surface.u.w - dot(surface.u.xyz, surface.origin) + pan.x);
    to_v = seen(surface.v.xyz) + to_nearness * (surface.v.w - dot(surface.v.xyz, surface.origin) + pan.y);
    look = vec4(surface.shade, surface.fade, pan);

    if (flat_part) {
        int triangle = int(rn_words.y & 0x3FFFFFu) * 2;
        vec4 two = AT(triangles, triangle, 256);
        vec2 plan = gl_VertexID == 0 ? two.xy : gl_VertexID == 1 ? two.zw : AT(triangles, triangle + 1, 256).xy;
        point.xy = from_eye(vec3(plan, 0.0)).xy;
        point.z = surface.origin.z + dot(surface.normal.xy, point.xy - surface.origin.xy);
    }
    point = seen(point);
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
