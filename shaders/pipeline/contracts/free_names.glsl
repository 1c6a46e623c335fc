// Desktop GLSL reserves these names for functions that never worked. Shaders from the web use them freely.
#define noise1 rn_noise1
#define noise2 rn_noise2
#define noise3 rn_noise3
#define noise4 rn_noise4
