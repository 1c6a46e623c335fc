// Multiplies the scene by the ambient plus the light map. features/lights/backdrop.py explains the two variants.
#include "backdrop.glsl"
#include "float_texel.glsl"

uniform sampler2D scene_copy;
uniform sampler2D backdrop_copy;
uniform sampler2D light_map;
uniform sampler2D lit_part;
uniform vec3 ambient;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 scene = texelFetch(scene_copy, pixel, 0);
    vec3 light = ambient + rn_float_texel(light_map, pixel).rgb;
#if defined(over_backdrop)
    vec4 backdrop = rn_backdrop_showing(texelFetch(backdrop_copy, pixel, 0), scene);
    color = vec4((scene.rgb - backdrop.rgb) * light + backdrop.rgb, scene.a + backdrop.a);
#elif defined(lit_apart)
    vec3 lit = min(texelFetch(lit_part, pixel, 0).rgb, scene.rgb);
    color = vec4(lit * light + scene.rgb - lit, scene.a);
#else
    color = vec4(scene.rgb * light, scene.a);
#endif
}
