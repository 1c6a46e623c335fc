// A blur along one axis, with TAPS on each side.

uniform sampler2D source;
uniform vec2 texel;  // its size in texture coordinates
uniform vec2 along;  // one texel along the axis
uniform vec2 taps[TAPS + 1];  // offset and weight

out vec4 color;

void main() {
    vec2 here = gl_FragCoord.xy * texel;
    color = texelFetch(source, ivec2(gl_FragCoord.xy), 0) * taps[0].y;
    for (int i = 1; i <= TAPS; i++) {
        vec2 away = along * taps[i].x;
        color += (textureLod(source, here - away, 0.0) + textureLod(source, here + away, 0.0)) * taps[i].y;
    }
}
