// The bits of a row's word, as in drawlist/rows.py.
const uint rn_ID_MASK = 0xFFFFFu;
const uint rn_SCREEN = 1u << 20;
const uint rn_ADD = 1u << 21;
const uint rn_BLEND_BITS = 3u << 21;
const uint rn_SMOOTH = 1u << 23;
const uint rn_FIRST_FREE_FLAG = 1u << 25;
const uint rn_FLIP_DIAGONAL = 1u << 29;
const uint rn_FLIP_Y = 1u << 30;
const uint rn_FLIP_X = 1u << 31;
