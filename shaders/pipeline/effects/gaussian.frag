// A blur along one axis.

uniform sampler2D source;
uniform vec2 direction;
uniform vec2 taps[5];  // offset and weight

out vec4 color;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(source, 0)), here = gl_FragCoord.xy * texel;
    color = texelFetch(source, ivec2(gl_FragCoord.xy), 0) * taps[0].y;
    for (int i = 1; i < 5; i++) {
        vec2 away = direction * texel * taps[i].x;
        color += (textureLod(source, here - away, 0.0) + textureLod(source, here + away, 0.0)) * taps[i].y;
    }
}
