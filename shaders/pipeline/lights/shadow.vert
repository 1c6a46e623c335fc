// A trapezoid around the shadow of one edge, penumbra and all, within its light's cell of the shadow map.
// Positions are screen pixels from the light.

layout(location = 0) in vec4 edge;
layout(location = 1) in vec4 box;     // all that the light reaches
layout(location = 2) in vec4 light;   // its radius, that of its source, and its place in the map in texels
layout(location = 3) in vec4 settings;  // the map's size, and how far light sinks into a solid

out vec2 point;
flat out vec4 ends;
flat out vec2 widths;

// The direction in which the shadow of `end` spreads on one side: from the source's other side, past the end.
vec2 spreading(vec2 end, float side) {
    float sine = side * light.y / length(end);
    return mat2(end, -end.y, end.x) * vec2(sqrt(max(1.0 - sine * sine, 0.0)), sine) / length(end);
}

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    point = mix(box.xy, box.zw, corner);

    vec2 ahead = edge.xy * length(edge.zw) + edge.zw * length(edge.xy);
    ahead /= max(length(ahead), 1e-9);
    mat2 axes = mat2(ahead, -ahead.y, ahead.x);
    vec2 a = edge.xy * axes, b = edge.zw * axes;
    float nearest = min(a.x, b.x);
    // An edge that nearly touches the light may shade any of the box.
    if (nearest > light.y * 1.5 + 0.01) {
        float side = corner.y * 2.0 - 1.0, x = mix(nearest, max(light.x + 4.0, nearest), corner.x);
        vec2 past_a = spreading(a, side), past_b = spreading(b, side);
        float y_a = a.y + (x - a.x) * past_a.y / past_a.x, y_b = b.y + (x - b.x) * past_b.y / past_b.x;
        point = axes * vec2(x, side * max(side * y_a, side * y_b));
    }
    gl_ClipDistance[0] = point.x - box.x;
    gl_ClipDistance[1] = point.y - box.y;
    gl_ClipDistance[2] = box.z - point.x;
    gl_ClipDistance[3] = box.w - point.y;
    ends = edge;
    widths = vec2(light.y, settings.z);
    gl_Position = vec4((point * 0.5 + light.zw) / settings.xy * 2.0 - 1.0, 0.0, 1.0);
}
