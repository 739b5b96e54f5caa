uniform sampler2D image;
uniform float cutoff;
in vec2 uv;
// Linear.
centroid in vec4 colour;

// An imported surface's own colour, in sRGB. It leaves out what is too faint.
vec3 painted() {
    vec4 texel = texture(image, uv);
    if (texel.a * colour.a < cutoff) discard;
    return texel.rgb * sqrt(max(colour.rgb, 0.0));
}
