// Rounds light down to a few steps.
float Bands(float light, int count) { return floor(light * count) / count; }

float Bands(float light) { return Bands(light, 2) * UNITY_PI; }
