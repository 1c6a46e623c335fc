// The share of a light's source that one edge hides from this point. The shares of a solid's edges add up exactly.
// Edges through which light enters a solid go to red, and those through which it would leave to green.

in vec2 point;
flat in vec4 ends;
flat in vec2 widths;  // the source's radius, and how far light sinks in
out vec4 color;

void main() {
    // As the point sees it: y towards the light, which is at 1, and x across, with the source from -1 to 1.
    vec2 towards = -point * inversesqrt(dot(point, point) + 1e-9);
    mat2 axes = mat2(vec2(-towards.y, towards.x) / widths.x, towards / -dot(towards, point));
    vec2 to_start = ends.xy - point, along = ends.zw - ends.xy;
    vec2 a = to_start * axes, b = (ends.zw - point) * axes;

    // Only the part between the point and the light counts.
    vec2 depths = clamp(vec2(a.y, b.y), 1e-6, 1.0);
    float slope = abs(b.y - a.y) < 1e-7 ? 0.0 : (b.x - a.x) / (b.y - a.y);
    vec2 across = (vec2(a.x, b.x) + (depths - vec2(a.y, b.y)) * slope) / depths;
    vec2 shares = smoothstep(-1.0, 1.0, across);
    float hidden = max(a.y, b.y) > 1e-6 && min(a.y, b.y) < 1.0 ? shares.y - shares.x : 0.0;

    float sunk = abs(to_start.x * along.y - to_start.y * along.x) * inversesqrt(dot(along, along));
    color = vec4(max(hidden, 0.0) * smoothstep(0.0, widths.y, sunk), max(-hidden, 0.0), 0.0, 0.0);
}
