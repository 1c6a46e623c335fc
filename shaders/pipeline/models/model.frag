// One distant light, on whichever side of a face is seen: files do not agree on which side is the front.
#include "model_color.glsl"

uniform vec3 to_light, light, ambient;
uniform vec4 fog;  // its colour, and one over the distance at which it is complete

in vec3 position;
in vec3 normal;
out vec4 color;

void main() {
    vec3 lit = vec3(1.0);
#if defined(quads_mode) || defined(triangles_mode)
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    flat_normal *= -sign(dot(flat_normal, position));
#ifdef quads_mode
    vec3 facing = normalize(dot(normal, flat_normal) < 0.0 ? -normal : normal);
#else
    vec3 facing = normalize(flat_normal);
#endif
    // Ambient light is strongest from the light's side, so that faces in the shade still differ.
    float towards = dot(facing, to_light);
    lit = ambient * (0.75 + 0.25 * towards) + light * max(towards, 0.0);
#endif
    vec4 surface = model_color();
    vec3 shaded = mix(surface.rgb * lit, fog.rgb, smoothstep(0.4, 1.0, length(position) * fog.a));
    color = vec4(min(shaded, 1.0) * surface.a, surface.a);
}
