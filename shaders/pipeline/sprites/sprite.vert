#include "quad.glsl"

#ifdef rn_shapes
#include "shape_corner.glsl"
#endif

#ifdef rn_distance_fields
const uint rn_DISTANCE_FIELD = rn_FIRST_FREE_FLAG << 2;  // as in drawlist/rows.py
rn_constant out float rn_distance_range;
#endif

#ifdef rn_material_contract
uniform float rn_reach;  // texels of room around the image
out vec2 rn_position;
flat out float rn_covers;
#endif

void main() {
    uint word = rn_words.w;
    rn_Space space = rn_space_of(word);
    uvec4 place = rn_place_of(word);
    mat2 to_screen = mat2(space.to_screen);
    mat2 edges = to_screen * rn_rotation(uintBitsToFloat(rn_words.x));
    edges = mat2(edges[0] * rn_box.z, edges[1] * rn_box.w);

    vec2 corner = rn_corner();
#ifdef rn_material_contract
    corner += (corner * 2.0 - 1.0) * rn_reach / rn_halves(place.y);
#endif
    vec2 pixel = rn_emit(space.shift + to_screen * rn_box.xy + edges * corner, corner, edges, place, word);

#ifdef rn_shapes
    rn_emit_shape(space, edges, word);
#endif

#ifdef rn_distance_fields
    rn_distance_range = (word & rn_DISTANCE_FIELD) != 0u ? uintBitsToFloat(rn_words.y) : 0.0;
#endif

    rn_tint = rn_premultiply(rn_words.z);
#ifdef rn_material_contract
    rn_position = space.origin + mat2(space.to_world) * (pixel - space.shift);
    rn_covers = rn_covering(word);
#else
    rn_tint.a *= rn_covering(word);
#endif
}
