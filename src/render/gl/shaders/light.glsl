uniform sampler2DShadow figureShadow;
uniform sampler2DShadow blockShadow;

// The share of the sun that reaches a point: a tent filter five texels wide, in nine bilinear taps.
float sunlight(sampler2DShadow map, mat4 sunView, vec3 point) {
    vec3 at = (sunView * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    if (at.z < 0.0 || max(abs(at.x - 0.5), abs(at.y - 0.5)) > 0.495) return 1.0;
    float size = float(textureSize(map, 0).x);
    vec2 corner = floor(at.xy * size + 0.5);
    vec2 f = at.xy * size + 0.5 - corner;
    vec2 w0 = 4.0 - 3.0 * f, w2 = 1.0 + 3.0 * f;
    vec2 p0 = (corner - 2.5 + (3.0 - 2.0 * f) / w0) / size;
    vec2 p1 = (corner - 0.5 + (3.0 + f) / 7.0) / size;
    vec2 p2 = (corner + 1.5 + f / w2) / size;
    float depth = min(at.z, 1.0);
    #define TAP(u, v) textureLod(map, vec3(u.x, v.y, depth), 0.0)
    #define ROW(v) (w0.x * TAP(p0, v) + 7.0 * TAP(p1, v) + w2.x * TAP(p2, v))
    return (w0.y * ROW(p0) + 7.0 * ROW(p1) + w2.y * ROW(p2)) / 144.0;
}

// Looking a few texels off the surface keeps it from shading itself.
float sunlight(vec3 point, vec3 normal, float figureLift, float blockLift) {
    return sunlight(figureShadow, figureSunView, point + normal * figureLift)
        * sunlight(blockShadow, blockSunView, point + normal * blockLift);
}

// The share of the sky that the body leaves open, which seats the feet on the ground even in shade.
float openSky(vec3 point, vec3 normal) {
    float open = 1.0;
    for (int i = 0; i < 6; i++) {
        vec3 to = occluders[i].xyz - point;
        float nearness = inversesqrt(dot(to, to) + 1e-4);
        float size = min(occluders[i].w * nearness, 1.0);
        open *= 1.0 - 0.7 * size * size * max(dot(to, normal) * nearness, 0.0);
    }
    return open;
}

// How much of a pixel the lines at whole numbers cover, on each axis. Far lines fade instead of flickering.
vec3 lines(vec3 at, float width) {
    vec3 pixel = fwidth(at) + 1e-6;
    vec3 drawn = max(vec3(width), pixel);
    vec3 away = abs(fract(at + 0.5) - 0.5);
    vec3 cover = clamp((0.5 * drawn - away) / pixel + 0.5, 0.0, 1.0) * width / drawn;
    return mix(cover, vec3(width), clamp(4.0 * pixel - 1.0, 0.0, 1.0));
}

vec3 hazed(vec3 colour, vec3 point) {
    float far = max(distance(point.xz, eye.xz) - 6.0 - eye.y, 0.0) / 45.0;
    return mix(horizon, colour, exp2(-far * (1.0 + far)));
}
