void main() {
    Liquid rn_l = rn_begin();
#ifdef rn_has_coverage
    rn_l.coverage = clamp(coverage(rn_l.coverage), 0.0, 1.0);
#else
    rn_l.coverage = min(rn_l.coverage, 1.0);
#endif
#ifdef rn_has_around
    vec4 rn_outside = around(rn_l);
#else
    vec4 rn_outside = scene(rn_here);
#endif
    // Both are called for every pixel, so that derivatives work; a NaN from the unused one is dropped.
    vec4 rn_inside = liquid(rn_l);
    rn_color = rn_l.coverage == 0.0 ? rn_outside
             : rn_l.coverage == 1.0 ? rn_inside
             : mix(rn_outside, rn_inside, rn_l.coverage);
}
