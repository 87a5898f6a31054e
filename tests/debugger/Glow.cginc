float glow(float facing, float power) {
    return pow(facing, power);
}
