// Among the normals, a model is a flat picture: it has been lit in three dimensions already.

in vec4 tint;
out vec4 color;

void main() {
    color = vec4(128.0 / 255.0, 128.0 / 255.0, 0.0, 1.0) * tint.a;
}
