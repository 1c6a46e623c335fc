void main() {
    rn_finish(material(rn_begin()));
}
