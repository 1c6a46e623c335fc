// For the self-test in gpu/linear_path.py: the whole of a texture, mirrored, over the whole target.
#define rn_separate_triangles
#include "corner.glsl"

out vec2 rn_uv;

void main() {
    rn_uv = vec2(1.0 - rn_corner().x, rn_corner().y);
    gl_Position = vec4(rn_corner() * 2.0 - 1.0, 0.0, 1.0);
}
