uniform vec2 size;

in vec2 position;
in vec2 uv;
in vec4 color;
out vec2 texture_uv;
out vec4 tint;

void main() {
    texture_uv = uv;
    tint = color;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
