// The mean of a square of texels. A threshold comes first, or a spark one pixel wide would be averaged away.

uniform sampler2D source;
uniform float threshold;

out vec4 color;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * FACTOR, last = textureSize(source, 0) - 1;
    color = vec4(0.0);
    for (int y = 0; y < FACTOR; y++)
        for (int x = 0; x < FACTOR; x++) {
            vec4 texel = texelFetch(source, min(corner + ivec2(x, y), last), 0);
#ifdef bright_only
            texel *= clamp((max(texel.r, max(texel.g, texel.b)) - threshold) / max(1.0 - threshold, 1e-4), 0.0, 1.0);
#endif
            color += texel;
        }
    color /= float(FACTOR * FACTOR);
}
