// scene_blurred(p): the scene under a Gaussian blur, which the renderer makes beforehand.
#include "shrunken.glsl"

uniform float blur_radius = 4.0;  // range(0, 64) The blur's standard deviation, in world units
uniform sampler2D rn_blurred;

vec4 scene_blurred(vec2 p) {
    return rn_enlarged(rn_blurred, p);
}
