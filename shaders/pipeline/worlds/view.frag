// Puts a finished view on the scene.

uniform sampler2D view;
uniform sampler2D tables;
uniform ivec4 box;  // its place and size

out vec4 color;

vec4 drawn(ivec2 pixel) {
    return texelFetch(view, clamp(pixel, ivec2(0), box.zw - 1), 0);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) - box.xy;
    if (any(lessThan(pixel, ivec2(0))) || any(greaterThanEqual(pixel, box.zw))) discard;
    // A floor's triangles can miss a pixel of its rows by the driver's rounding. A neighbour stands in for it.
    color = drawn(pixel);
    if (color.a == 0.0) color = drawn(pixel + ivec2(0, 1));
    if (color.a == 0.0) color = drawn(pixel + ivec2(1, -1));
#ifdef indexed
    color.rgb = texelFetch(tables, ivec2(color.r * 255.0 + 0.5, 0), 0).rgb;
#endif
    color.a = 1.0;
}
