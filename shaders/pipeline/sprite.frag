#include "sample.glsl"
#ifdef rn_shapes
#include "shape_coverage.glsl"
#endif

out vec4 color;

void main() {
    color = rn_image() * rn_tint;
#ifdef rn_shapes
    color *= rn_shape_coverage();
#endif
}
