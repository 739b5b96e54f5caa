layout(location = 0) in vec3 position;
layout(location = 1) in vec4 paint;
uniform float opacity;
out vec4 colour;

void main() {
    colour = paint * vec4(1.0, 1.0, 1.0, opacity);
    gl_Position = viewProjection * vec4(position, 1.0);
}
