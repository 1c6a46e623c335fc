// `copy` is the scene as it was where the lit depths begin. The scene's alpha was erased at that point, so it now says
// how much of that is hidden.
vec4 rn_backdrop_showing(vec4 copy, vec4 scene) {
    vec4 backdrop = copy * (1.0 - scene.a);
    return vec4(min(backdrop.rgb, scene.rgb), backdrop.a);
}
