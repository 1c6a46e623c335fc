// A model in a world. features/worlds/standing_models.py explains corridors and rooms.
#include "../models/model_color.glsl"
#include "surface.glsl"

uniform sampler2D corridors;
uniform sampler2D rooms;
uniform int width;
uniform int steps;
uniform vec3 mirror;  // the plane that this eye looks out of: what is behind it is not reflected

in vec3 position;
in vec3 normal;
in float depth;
flat in vec4 copy;

out vec4 color;

const vec3 TO_LIGHT = vec3(-0.36, 0.48, -0.8);  // from above, and the same in every sector, so that a shape can be read
const float SUNK = 0.5;  // how far under a floor a face may be and still show; this keeps a rug from flickering

// The first step of this column's corridor that ends beyond a depth.
vec4 step_at(float ahead) {
    int low = 0, high = steps - 1;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (AT(corridors, middle * width + int(gl_FragCoord.x), 1024).x > ahead) high = middle;
        else low = middle + 1;
    }
    return AT(corridors, low * width + int(gl_FragCoord.x), 1024);
}

bool is_in_room(float sector) {
    vec3 on_plan = vec3(position.xy, 1.0);
    for (int room = int(copy.x), stop = room + int(copy.y) * 2; room < stop; room += 2) {
        vec4 above = AT(rooms, room, 1024);
        if (above.w == sector) {
            vec4 below = AT(rooms, room + 1, 1024);
            return position.z > dot(above.xyz, on_plan) - SUNK && position.z < dot(below.xyz, on_plan) + SUNK;
        }
    }
    return false;
}

void main() {
    float lit = 1.0;
#if defined(quads_mode) || defined(triangles_mode)
    vec3 facing = cross(dFdx(position), dFdy(position));
    facing *= -sign(dot(facing, position));
#ifdef quads_mode
    facing = dot(normal, facing) < 0.0 ? -normal : normal;
#endif
    lit = min(0.72 + 0.35 * dot(normalize(facing), TO_LIGHT), 1.0);
#endif
    vec4 surface = model_color();

    float ahead = grazing(depth);
    vec4 span = step_at(max(ahead, 0.0));
    if (span.x <= ahead || gl_FragCoord.y < span.z || gl_FragCoord.y > span.w) discard;
    if (dot(mirror, vec3(position.xy, 1.0)) < 0.0 || !is_in_room(span.y)) discard;
    gl_FragDepth = ahead / FARTHEST;

    float faded = depth * copy.w;
    color = in_fog(vec4(surface.rgb * lit * brightness(copy.z, faded), 1.0) * surface.a, copy.z, faded);
}
