layout(location = 0) in vec3 worldPosition;
layout(location = 1) in vec3 worldNormal;
// Colour and gloss.
layout(location = 2) in vec4 finish;
uniform mat4 toClip;
out vec3 position;
centroid out vec3 smoothNormal;
flat out vec4 material;

void main() {
    position = worldPosition;
    smoothNormal = worldNormal;
    material = finish;
    gl_Position = toClip * vec4(position, 1.0);
}
