// One point of a mesh.
#include "image.glsl"

layout(location = 0) in vec2 rn_point;
layout(location = 1) in vec2 rn_uv;
layout(location = 2) in uint rn_rgba;
layout(location = 3) in uint rn_word;

#ifdef rn_repeats
const uint rn_REPEAT_X = rn_FIRST_FREE_FLAG;  // as in features/meshes/render.py
const uint rn_REPEAT_Y = rn_FIRST_FREE_FLAG << 1;
flat out vec2 rn_repeat;
#endif

#ifdef rn_material_contract
out vec2 rn_position;
flat out float rn_covers;
#endif

void main() {
    rn_Space space = rn_space_of(rn_word);
    gl_Position = rn_clip(space.shift + mat2(space.to_screen) * rn_point + rn_nudge);
    rn_show_image(rn_uv, rn_place_of(rn_word), rn_word);
#ifdef rn_repeats
    rn_repeat = vec2((rn_word & rn_REPEAT_X) != 0u, (rn_word & rn_REPEAT_Y) != 0u);
#endif

    rn_tint = rn_premultiply(rn_rgba);
#ifdef rn_material_contract
    rn_position = space.origin + rn_point;
    rn_covers = rn_covering(rn_word);
#else
    rn_tint.a *= rn_covering(rn_word);
#endif
}
