// The box that one light reaches, as lights/frame_lights.py lays it out. Everything is in screen pixels.
#include "view.glsl"

layout(location = 0) in vec4 box;      // left, top, right, bottom
layout(location = 1) in vec4 place;    // centre, radius, height
layout(location = 2) in vec4 beam;     // colour, and half the cone's angle
layout(location = 3) in vec4 details;  // direction; where its shadows lie, or half the size of a glowing body

out vec2 away;  // from its centre
flat out vec4 reach;  // one over its radius squared, its height, and the cosines between which its cone fades
flat out vec3 tint;
flat out vec4 own;

void main() {
    vec2 pixel = mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    away = pixel - place.xy;
    reach = vec4(1.0 / (place.z * place.z), place.w, beam.w > 3.14 ? vec2(-3.0, -2.0) : cos(beam.w * vec2(1.0, 0.6)));
    tint = beam.rgb;
    own = details;
    gl_Position = rn_clip(pixel);
}
