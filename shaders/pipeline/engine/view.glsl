// The frame's constants, written by engine/frame_data.py. Screen pixels run right and down, and so does
// gl_FragCoord, because targets keep their top row first.

struct rn_Space {
    vec4 to_screen;  // a 2x2 matrix
    vec4 to_world;   // its inverse
    vec2 shift;      // where the origin is on screen
    vec2 origin;     // the world position that rows are measured from
};

layout(std140) uniform rn_View {
    rn_Space rn_spaces[2];  // the world, then the screen
    vec2 rn_size;
    float rn_time;
};

// A pixel centre exactly on an edge would be decided by each driver's rounding. Moving every
// quad by this much decides it here: positions round half up, as in Tiled.
const float rn_nudge = 1.0 / 256.0;

vec4 rn_clip(vec2 pixel) {
    return vec4(pixel / rn_size * 2.0 - 1.0, 0.0, 1.0);
}
