// Turns a Shadertoy's picture back over, inside its masks.

uniform sampler2D result;
uniform sampler2D rn_field;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 toy = texelFetch(result, ivec2(pixel.x, textureSize(result, 0).y - 1 - pixel.y), 0);
#ifdef rn_whole_view
    color = toy;
#else
    color = toy * min(texelFetch(rn_field, pixel, 0).x, 1.0);
#endif
}
