// The whole of a texture over the whole target, for gpu/linear_path.py.
#include "corner.glsl"

out vec2 rn_uv;

void main() {
    rn_uv = rn_corner();
#ifdef mirrored
    rn_uv.x = 1.0 - rn_uv.x;
#endif
    gl_Position = vec4(rn_corner() * 2.0 - 1.0, 0.0, 1.0);
}
