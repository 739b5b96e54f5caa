// The colour of a figure's or a prop's surface. `paint` is in sRGB, and `sunlit` is the share of the sun that reaches it.
vec3 shaded(vec3 point, vec3 normal, vec3 paint, float gloss, float sunlit) {
    vec3 toEye = normalize(eye - point);
    float lit = sunlit * smoothstep(-0.05, 0.25, dot(normal, sun));
    // A fill light over the camera's shoulder models whichever side the sun has left.
    vec3 fill = normalize(toEye + vec3(-0.6 * toEye.z, 0.5, 0.6 * toEye.x));
    vec3 light = mix(vec3(0.15, 0.15, 0.17), vec3(0.34, 0.38, 0.46), 0.5 + 0.5 * normal.y)
        + vec3(0.50, 0.48, 0.46) * max(dot(normal, fill), 0.0) * (1.0 - 0.45 * dot(fill, sun))
        + vec3(0.74, 0.67, 0.56) * max(dot(normal, sun), 0.0) * lit;

    float glint = pow(max(dot(normal, normalize(sun + toEye)), 0.0), 90.0 * gloss) * lit
        + 0.35 * pow(max(dot(normal, normalize(fill + toEye)), 0.0), 70.0 * gloss);
    float rim = pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 3.0) * (0.6 + 0.4 * normal.y);
    vec3 colour = paint * paint * light + gloss * (0.3 * glint + vec3(0.3, 0.36, 0.45) * rim);
    // Highlights roll off instead of clipping, and the square root stands in for the sRGB curve.
    return sqrt(colour / (1.0 + 0.25 * colour * colour));
}
