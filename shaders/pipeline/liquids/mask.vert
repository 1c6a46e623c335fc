#include "quad.glsl"

const uint rn_SOFT = rn_FIRST_FREE_FLAG << 2;  // as in features/liquids/mask_rows.py

uniform vec2 target_size;  // the screen lies in its middle

#ifdef with_extras
layout(location = 2) in vec4 extras;  // its velocity, and how far its top lies under the surface
#else
const vec4 extras = vec4(0.0);
#endif

out vec2 from_corner;  // in world units
flat out vec2 velocity;
out float below;      // world units under the surface
flat out float cut;   // fragments with less `below` than this are dry
flat out vec2 nature;  // 1 if it has a surface, and its foam

void main() {
    uint word = rn_words.w;
    rn_Space space = rn_space_of(word);
    mat2 to_screen = mat2(space.to_screen);
    mat2 turn = rn_rotation(uintBitsToFloat(rn_words.x));
    mat2 sides = mat2(turn[0] * rn_box.z, turn[1] * rn_box.w);
    mat2 edges = to_screen * sides;
    vec2 corner = rn_corner();
    vec2 first = space.shift + to_screen * rn_box.xy;
    vec2 pixel = rn_emit(first + edges * corner, corner, edges, rn_place_of(word), word);
    gl_Position.xy *= rn_size / target_size;
    rn_tint = rn_premultiply(rn_words.z);

    // The surface is a line in the world, so it stays level however the mask is turned.
    float empty = float(rn_words.y & 0x3FFFu) / 16383.0;
    float slope = tan(radians(float(int(rn_words.y) >> 21) / 12.0));
    nature = vec2((word & rn_SOFT) == 0u, float(rn_words.y >> 14 & 0x7Fu) / 127.0);
    float height = abs(sides[0].y) + abs(sides[1].y);
    vec2 from_middle = mat2(space.to_world) * (pixel - first) - sides * vec2(0.5);
    below = from_middle.y - slope * from_middle.x + (0.5 - empty) * height + extras.z;
    cut = empty == 0.0 && slope == 0.0 ? -1e30 : empty == 1.0 ? 1e30 : rn_nudge * length(space.to_world.xy) + extras.z;
    from_corner = mat2(space.to_world) * (pixel - first - rn_nudge);
    velocity = extras.xy;
}
