#define rn_of_quad
#include "normal.glsl"
#ifdef rn_shapes
#include "shape_coverage.glsl"
#endif

out vec4 color;

void main() {
    color = rn_normal() * rn_image().a * rn_tint.a;
#ifdef rn_shapes
    color *= rn_shape_coverage();
#endif
}
