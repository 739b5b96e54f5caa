uniform sampler2DShadow figureShadow;
uniform sampler2DShadow blockShadow;

// The share of the sun that reaches a point: the mean of a square of bilinear taps, a texel apart.
float sunlight(sampler2DShadow map, mat4 sunView, vec3 point, float across) {
    vec3 at = (sunView * vec4(point, 1.0)).xyz * 0.5 + 0.5;
    float texel = 1.0 / float(textureSize(map, 0).x);
    // An empty loop, not an early return: a software renderer would run the taps and discard them.
    float taps = at.z > 0.0 && max(abs(at.x - 0.5), abs(at.y - 0.5)) < 0.49 ? across * across : 0.0;
    float shade = 0.0;
    for (float tap = 0.5; tap < taps; tap++) {
        vec2 offset = vec2(mod(tap, across), floor(tap / across) + 0.5) - 0.5 * across;
        shade += 1.0 - textureLod(map, vec3(at.xy + offset * texel, min(at.z, 1.0)), 0.0);
    }
    return 1.0 - shade / (across * across);
}

// Looking a few texels off the surface keeps it from shading itself.
float sunlight(vec3 point, vec3 normal, float figureLift, float blockLift) {
    return sunlight(figureShadow, figureSunView, point + normal * figureLift * figureSize, shadowTaps)
        * sunlight(blockShadow, blockSunView, point + normal * blockLift, min(shadowTaps, 2.0));
}

// The share of the sky that the body leaves open, which seats the feet on the ground even in shade.
float openSky(vec3 point, vec3 normal) {
    float near = 1.0 - smoothstep(0.3, 1.3, distance(point.xz, occluders[0].xz) / figureSize);
    float open = 1.0;
    for (int i = 0; i < (near > 0.0 ? 6 : 0); i++) {
        vec3 to = occluders[i].xyz - point;
        float nearness = inversesqrt(dot(to, to) + 1e-4);
        float size = min(occluders[i].w * nearness, 1.0);
        open *= 1.0 - 0.7 * near * size * size * max(dot(to, normal) * nearness, 0.0);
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
