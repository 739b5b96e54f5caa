#version 300 es
precision highp float;
precision highp sampler2DShadow;

// Shared by every program. globals.rs packs these members in the same order.
layout(std140) uniform Globals {
    mat4 viewProjection;
    mat4 figureSunView;
    mat4 blockSunView;
    mat4 skin[24];
    vec4 materials[7];
    // Balls that stand in for the body where it keeps the sky off the ground: centre and radius, the hips first.
    vec4 occluders[6];
    vec3 eye;
    vec3 sun;
    vec3 twinColour;
    vec3 zenith;
    vec3 horizon;
    vec3 groundColour;
    vec3 blockColour;
    vec3 lineColour;
    vec4 shadeColour;
    // Along each side of the square that softens the figure's shadow.
    float shadowTaps;
    // As a share of the mannequin's.
    float figureSize;
};

vec3 rotated(vec4 rotation, vec3 point) {
    return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}
