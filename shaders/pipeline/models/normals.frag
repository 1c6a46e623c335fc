// Among the normals, a model is a flat picture: it has been lit in three dimensions already.
#include "model_color.glsl"

out vec4 color;

void main() {
    color = vec4(128.0 / 255.0, 128.0 / 255.0, 0.0, 1.0) * model_color().a;
}
