in vec3 position;
centroid in vec3 smoothNormal;
out vec4 pixel;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? smoothNormal : -smoothNormal);
    pixel = vec4(shaded(position, normal, painted(), 0.18, sunlight(position, normal, 0.024, 0.03)), 1.0);
}
