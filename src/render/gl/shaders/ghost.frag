in vec3 position;
centroid in vec3 smoothNormal;
out vec4 pixel;

// Glassy: clear where it faces the eye, and dense at its outline.
void main() {
    vec3 normal = normalize(smoothNormal);
    float rim = pow(1.0 - clamp(dot(normal, normalize(eye - position)), 0.0, 1.0), 1.5);
    vec3 colour = mix(twinColour, vec3(1.0), 0.4 * max(dot(normal, sun), 0.0) * (1.0 - rim));
    pixel = vec4(colour, 0.36 + 0.55 * rim);
}
