in vec3 position;
centroid in vec3 smoothNormal;
flat in vec4 material;
out vec4 pixel;

// No shadow falls on a member, which saves twenty taps a pixel.
void main() {
    pixel = vec4(hazed(shaded(position, normalize(smoothNormal), material.rgb, material.a, 1.0), position), 1.0);
}
