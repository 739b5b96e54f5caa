in vec3 direction;
out vec4 pixel;

void main() {
    pixel = vec4(mix(zenith, horizon, exp2(-7.0 * max(normalize(direction).y, 0.0))), 1.0);
}
