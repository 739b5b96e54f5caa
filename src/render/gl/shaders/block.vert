layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 side;
// These three change from block to block. The centre's fourth number is the opacity.
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec4 centre;
layout(location = 4) in vec4 extent;
uniform mat4 toClip;
out vec3 position;
out vec3 local;
flat out vec3 normal;
flat out vec3 halfSize;
flat out float opacity;

void main() {
    halfSize = extent.xyz;
    opacity = centre.w;
    local = corner * halfSize;
    position = centre.xyz + rotated(rotation, local);
    normal = rotated(rotation, side);
    gl_Position = toClip * vec4(position, 1.0);
}
