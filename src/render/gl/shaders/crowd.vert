layout(location = 0) in vec3 bindPosition;
layout(location = 1) in vec3 bindNormal;
// Two joints, the share of the second, and the material.
layout(location = 2) in vec4 binding;
uniform mat4 toClip;
out vec3 position;
centroid out vec3 smoothNormal;
flat out vec4 material;

void main() {
    position = mix(carried(bindPosition, binding.x), carried(bindPosition, binding.y), binding.z);
    smoothNormal = rotated(cell(2 * int(binding.z < 0.5 ? binding.x : binding.y)), bindNormal);
    // The first three materials are the shell, the left and the right: the tint, a darker shade and a lighter one.
    vec3 tint = vec3(cell(1).w, cell(3).w, cell(5).w);
    material = materials[int(binding.w)];
    if (binding.w < 2.5) material.rgb = binding.w < 0.5 ? tint : 0.8 * tint + 0.2 * (binding.w - 1.0);
    gl_Position = toClip * vec4(position, 1.0);
}
