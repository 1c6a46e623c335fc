// A model on a stage.
#include "model_corner.glsl"

uniform mat4 to_clip;
uniform float point_size;

void main() {
    bool is_drawn = place_corner();
    gl_Position = is_drawn ? to_clip * vec4(position, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
#ifdef points_mode
    gl_PointSize = point_size;
#endif
}
