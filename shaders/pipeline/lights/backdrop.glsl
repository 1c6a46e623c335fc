uniform sampler2D backdrop_copy;  // the scene as it was where the lit depths begin

// The scene's alpha was erased at that point, so it now says how much of the backdrop is hidden.
vec4 rn_backdrop_showing(ivec2 pixel, vec4 scene) {
    vec4 backdrop = texelFetch(backdrop_copy, pixel, 0) * (1.0 - scene.a);
    return vec4(min(backdrop.rgb, scene.rgb), backdrop.a);
}
