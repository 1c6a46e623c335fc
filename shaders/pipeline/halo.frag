// Lays half of a glow's wide blur over its narrow one.

uniform sampler2D rn_scene;
uniform float shrink;

out vec4 color;

void main() {
    color = vec4(textureLod(rn_scene, gl_FragCoord.xy / shrink / vec2(textureSize(rn_scene, 0)), 0.0).rgb, 1.0) * 0.5;
}
