layout(location = 0) in vec3 bindPosition;
layout(location = 1) in vec3 bindNormal;
layout(location = 2) in vec2 imagePosition;
layout(location = 3) in vec4 vertexColour;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
// 256 matrices to a row, each as its four columns.
uniform highp sampler2D poses;
// The place there of the skin's first joint, or of a rigid mesh's node.
uniform int firstMatrix;
uniform bool isSkinned;
uniform vec4 baseColour;
uniform mat4 toClip;
out vec3 position;
centroid out vec3 smoothNormal;
out vec2 uv;
centroid out vec4 colour;

mat4 matrix(float joint) {
    int index = firstMatrix + int(joint);
    ivec2 at = ivec2(4 * (index & 255), index >> 8);
    return mat4(
        texelFetch(poses, at, 0),
        texelFetch(poses, at + ivec2(1, 0), 0),
        texelFetch(poses, at + ivec2(2, 0), 0),
        texelFetch(poses, at + ivec2(3, 0), 0));
}

void main() {
    mat4 toWorld = isSkinned
        ? matrix(joints.x) * weights.x + matrix(joints.y) * weights.y + matrix(joints.z) * weights.z + matrix(joints.w) * weights.w
        : matrix(0.0);
    position = (toWorld * vec4(bindPosition, 1.0)).xyz;
    // The cofactors keep a normal square to its surface under any scale, and the sign keeps it outward in a mirror.
    mat3 axes = mat3(toWorld) / (length(toWorld[0].xyz) + length(toWorld[1].xyz) + length(toWorld[2].xyz));
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    smoothNormal = normalize(cofactors * bindNormal) * (dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
    uv = imagePosition;
    colour = baseColour * vertexColour;
    gl_Position = toClip * vec4(position, 1.0);
}
