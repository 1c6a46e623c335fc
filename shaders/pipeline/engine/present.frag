// Scales the finished picture. Texels stay square and sharp: only a pixel that straddles two is
// a blend, so a whole-number scale is exact and any other is even.

uniform sampler2D rn_scene;
uniform vec2 scale;

in vec2 uv;
out vec4 color;

void main() {
#ifdef whole_scale
    color = texelFetch(rn_scene, ivec2(uv * vec2(textureSize(rn_scene, 0))), 0);
#else
    vec2 size = vec2(textureSize(rn_scene, 0));
    vec2 edge = floor(uv * size + 0.5);
    color = texture(rn_scene, (edge + clamp((uv * size - edge) * max(scale, 1.0), -0.5, 0.5)) / size);
#endif
}
