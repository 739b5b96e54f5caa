layout(location = 0) in vec3 bindPosition;
layout(location = 1) in vec3 bindNormal;
// Two joints, the share of the second, and the material.
layout(location = 2) in vec4 binding;
uniform mat4 toClip;
out vec3 position;
centroid out vec3 smoothNormal;
flat out vec4 material;

void main() {
    mat4 toWorld = skin[int(binding.x)] * (1.0 - binding.z) + skin[int(binding.y)] * binding.z;
    position = (toWorld * vec4(bindPosition, 1.0)).xyz;
    smoothNormal = mat3(toWorld) * bindNormal;
    material = materials[int(binding.w)];
    gl_Position = toClip * vec4(position, 1.0);
}
