// Soft capsules on level ground, because a shadow map would draw every member twice.

// Along the bone and across it, each -1 or 1, then the bone's radius.
layout(location = 0) in vec4 corner;
// The bone's ends in the bind pose, each with the joint that carries it.
layout(location = 1) in vec4 from;
layout(location = 2) in vec4 to;
out vec3 position;
// In radii, from the middle of the bone's shadow.
out vec2 offset;
flat out float halfLength;

// Where the sun throws a point on level ground.
vec2 thrown(vec4 end) {
    vec3 point = carried(end.xyz, end.w);
    return point.xz - sun.xz * max(point.y, 0.0) / sun.y;
}

void main() {
    vec2 first = thrown(from), last = thrown(to);
    vec2 along = normalize(last - first + 1e-5);
    float radius = corner.z + 0.02;
    halfLength = 0.5 * distance(first, last) / radius;
    offset = corner.xy * vec2(halfLength + 1.0, 1.0);
    position = vec3(0.0);
    position.xz = 0.5 * (first + last) + (along * offset.x + vec2(-along.y, along.x) * offset.y) * radius;
    gl_Position = viewProjection * vec4(position, 1.0);
}
