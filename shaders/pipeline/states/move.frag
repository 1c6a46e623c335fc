uniform sampler2D source;
uniform ivec2 offset;
uniform bool flip;

out vec4 color;

void main() {
    ivec2 size = textureSize(source, 0), texel = ivec2(gl_FragCoord.xy) + offset;
    if (flip) texel.y = size.y - 1 - texel.y;
    ivec2 inside = clamp(texel, ivec2(0), size - 1);
    color = texel == inside ? texelFetch(source, inside, 0) : vec4(0.0);
}
