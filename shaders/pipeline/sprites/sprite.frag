#include "sample.glsl"
#ifdef rn_shapes
#include "shape_coverage.glsl"
#endif
#ifdef rn_mode
#include "layer_modes.glsl"
#endif

out vec4 color;

void main() {
    color = rn_image() * rn_tint;
#ifdef rn_shapes
    color *= rn_shape_coverage();
#endif
#ifdef rn_mode
    color = rn_in_mode(color);
#endif
}
