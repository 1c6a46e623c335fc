// Multiplies the scene by the light map.

uniform sampler2D scene_copy;
uniform sampler2D light_map;
uniform sampler2D backdrop_copy;  // the scene as it was where the lit depths begin

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 scene = texelFetch(scene_copy, pixel, 0);
    vec3 light = texelFetch(light_map, pixel, 0).rgb;
#ifdef over_backdrop
    // Alpha was erased at that point, so it now says how much of the backdrop is hidden. What shows stays unlit.
    vec4 backdrop = texelFetch(backdrop_copy, pixel, 0) * (1.0 - scene.a);
    vec3 unlit = min(backdrop.rgb, scene.rgb);
    color = vec4((scene.rgb - unlit) * light + unlit, scene.a + backdrop.a);
#else
    color = vec4(scene.rgb * light, scene.a);
#endif
}
