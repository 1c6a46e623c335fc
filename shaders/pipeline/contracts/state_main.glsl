void main() {
    rn_here = rn_place.xy + gl_FragCoord.xy * rn_place.z;
    rn_next = next(Cell(rn_here, rn_place.z, rn_steps));
}
