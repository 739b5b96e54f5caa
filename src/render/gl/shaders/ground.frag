in vec3 position;
out vec4 pixel;

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 metres = lines(position, 0.014);
    // A faint chequer shows speed even where the lines have blurred away.
    vec2 square = clamp((abs(fract(position.xz * 0.5 - 0.25) - 0.5) - 0.25) * 4.0 / fwidth(position.xz), -1.0, 1.0);
    float crisp = 1.0 - smoothstep(0.2, 0.8, length(fwidth(position.xz)));
    float line = 0.55 * max(metres.x, metres.z) + 0.035 * (1.0 + square.x * square.y * crisp);
    vec3 light = mix(shadeColour.rgb, vec3(1.0), sunlight(position, up, 0.0, 0.0)) * openSky(position, up);
    pixel = vec4(hazed(mix(groundColour, lineColour, line) * light, position), 1.0);
}
