// Lays half of a glow's wide blur over its narrow one.

uniform sampler2D source;
uniform float shrink;

out vec4 color;

void main() {
    color = vec4(textureLod(source, gl_FragCoord.xy / shrink / vec2(textureSize(source, 0)), 0.0).rgb, 1.0) * 0.5;
}
