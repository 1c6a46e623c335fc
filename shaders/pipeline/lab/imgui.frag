uniform sampler2D glyphs;

in vec2 texture_uv;
in vec4 tint;
out vec4 color;

void main() {
    vec4 straight = tint * texture(glyphs, texture_uv);
    color = vec4(straight.rgb * straight.a, straight.a);
}
