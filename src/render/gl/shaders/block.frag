flat in vec3 halfSize;
flat in float opacity;
in vec3 position;
in vec3 local;
flat in vec3 normal;
out vec4 pixel;

void main() {
    // Metre lines on every face, and one every 20 cm up the sides, so that heights can be counted.
    vec3 metres = lines(position, 0.014) * step(abs(normal), vec3(0.7));
    float rungs = lines(position * 5.0, 0.04).y * step(normal.y, 0.7);
    vec3 inset = halfSize - abs(local);
    vec3 rim = clamp((0.014 - inset) / (fwidth(local) + 1e-6) + 0.5, 0.0, 1.0);
    float edge = clamp(rim.x + rim.y + rim.z - 1.0, 0.0, 1.0);
    float line = max(max(0.45 * max(metres.x, max(metres.y, metres.z)), 0.25 * rungs), 0.6 * edge);

    float lit = sunlight(position, normal, 0.0, 0.06) * clamp(dot(normal, sun) / sun.y, 0.0, 1.0);
    float foot = mix(0.88 + 0.12 * smoothstep(0.0, 0.6, position.y), 1.0, max(normal.y, 0.0));
    vec3 light = mix(shadeColour.rgb * (1.0 + (0.17 + 0.04 * normal.x) * (1.0 - normal.y)), vec3(1.0), lit) * foot * openSky(position, normal);
    pixel = vec4(hazed(mix(blockColour, lineColour, line) * light, position), opacity);
}
