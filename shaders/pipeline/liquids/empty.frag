layout(location = 0) out vec4 field;
layout(location = 1) out vec4 field_tint;
layout(location = 2) out vec4 field_velocity;

void main() {
    field = field_tint = field_velocity = vec4(0.0);
}
