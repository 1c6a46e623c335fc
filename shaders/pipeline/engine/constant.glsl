// For a varying that is the same at all of a quad's corners. llvmpipe fills a quad as one rectangle, which is half as
// fast again, only if none is flat; and interpolating equal values is exact.
#ifdef rn_separate_triangles
#define rn_constant noperspective
#else
#define rn_constant flat
#endif
