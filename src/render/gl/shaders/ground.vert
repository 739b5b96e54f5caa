layout(location = 0) in vec3 corner;
out vec3 position;

// The top of the unit cube, spread under the camera to where the haze is complete.
void main() {
    position = vec3(eye.x + 150.0 * corner.x, 0.0, eye.z + 150.0 * corner.z);
    gl_Position = viewProjection * vec4(position, 1.0);
}
