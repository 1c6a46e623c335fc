uniform sampler2D rn_scene;

out vec4 color;

void main() {
    color = texelFetch(rn_scene, ivec2(gl_FragCoord.xy), 0);
}
