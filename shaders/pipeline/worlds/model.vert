// A model in a world, seen as surface.vert sees the walls. features/worlds/model_plan.py lays `rooms` out.
#include "../models/model_corner.glsl"
#include "surface.glsl"

uniform sampler2D rooms;
uniform vec4 axes;  // right, forward
uniform vec2 target_size;
uniform float point_size;

flat out vec4 copy;  // where its rooms start, how many it has, its shade and its fade
out float depth;

void main() {
    bool is_drawn = place_corner();
    copy = AT(rooms, copy_number, 1024);
    depth = dot(position.xy, axes.zw);
    vec2 pixel = vec2(dot(position.xy, axes.xy), position.z) * lens.z + (lens.xy - TO_SAMPLE) * depth;  // times its depth
    gl_Position = is_drawn ? vec4(pixel / target_size * 2.0 - depth, depth * 0.5 - 1.5, depth) : vec4(2.0, 2.0, 2.0, 1.0);
#ifdef points_mode
    gl_PointSize = point_size;
#endif
}
