// scene_glow(p): the scene's bright parts, spread out. The renderer makes it beforehand.

uniform float glow_radius = 24.0;    // range(2, 96) How far light spreads, in world units
uniform float glow_threshold = 0.6;  // range(0, 1) What is darker than this does not glow
uniform sampler2D rn_glow;
uniform vec2 rn_glow_uv;  // of one screen pixel

vec3 scene_glow(vec2 p) {
    return rn_scene_as(textureLod(rn_glow, rn_pixel_of(p) * rn_glow_uv, 0.0)).rgb;
}
