in vec3 position;
centroid in vec3 smoothNormal;
flat in vec4 material;
out vec4 pixel;

void main() {
    vec3 normal = normalize(smoothNormal);
    pixel = vec4(shaded(position, normal, material.rgb, material.a, sunlight(position, normal, 0.024, 0.03)), 1.0);
}
