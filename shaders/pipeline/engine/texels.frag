// Copies a rectangle out of the atlas.

uniform sampler2DArray pages;
uniform ivec3 corner;

out vec4 color;

void main() {
    color = texelFetch(pages, corner + ivec3(gl_FragCoord.xy, 0), 0);
}
