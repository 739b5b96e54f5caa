in vec3 position;
in vec2 offset;
flat in float halfLength;
out vec4 pixel;

// A soft capsule in the colour of shaded ground.
void main() {
    float away = length(vec2(max(abs(offset.x) - halfLength, 0.0), offset.y));
    if (away > 1.0) discard;
    vec3 ground = mix(groundColour, lineColour, 0.035);
    pixel = vec4(hazed(ground * mix(shadeColour.rgb, vec3(1.0), smoothstep(0.5, 1.0, away)), position), 1.0);
}
