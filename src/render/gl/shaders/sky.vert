layout(location = 0) in vec3 corner;
out vec3 direction;

// The unit cube about the eye, seen from within and pushed to the far plane.
void main() {
    direction = -corner;
    gl_Position = (viewProjection * vec4(direction, 0.0)).xyww;
}
