// scene_blurred(p): the scene under a Gaussian blur, which the renderer makes beforehand.

uniform float blur_radius = 4.0;  // range(0, 64) The blur's standard deviation, in world units
uniform sampler2D rn_blurred;
uniform vec2 rn_blurred_uv;  // of one screen pixel

vec4 scene_blurred(vec2 p) {
    return rn_scene_as(textureLod(rn_blurred, rn_pixel_of(p) * rn_blurred_uv, 0.0));
}
