layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 side;
uniform mat4 toClip;
uniform mat4 toWorld;
uniform vec3 halfSize;
out vec3 position;
out vec3 local;
flat out vec3 normal;

void main() {
    local = corner * halfSize;
    position = (toWorld * vec4(local, 1.0)).xyz;
    normal = mat3(toWorld) * side;
    gl_Position = toClip * vec4(position, 1.0);
}
