// As in features/sprites/shapes.py.
#include "flags.glsl"

const uint rn_BOX = rn_FIRST_FREE_FLAG;
const uint rn_TRIANGLE = rn_FIRST_FREE_FLAG << 1;
