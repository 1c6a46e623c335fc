// Turns a Shadertoy's picture back over, inside its masks.

uniform sampler2D result;
uniform sampler2D rn_field;
uniform float rn_field_offset;

out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
#ifdef rn_only_relief
    vec4 toy = vec4(vec2(128.0 / 255.0), 0.0, 1.0);  // a level surface
#else
    vec4 toy = texelFetch(result, ivec2(pixel.x, textureSize(result, 0).y - 1 - pixel.y), 0);
#endif
#ifdef rn_whole_view
    color = toy;
#else
    color = toy * min(texelFetch(rn_field, pixel + int(rn_field_offset), 0).x, 1.0);
#endif
}
