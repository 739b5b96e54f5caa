// A row for each member of the crowd. Each joint has two cells: the rotation and the translation that carry a point
// from the bind pose to the world. The first three translations end in the member's red, green and blue.
uniform highp sampler2D poses;
uniform int firstRow;

vec4 cell(int column) {
    return texelFetch(poses, ivec2(column, firstRow + gl_InstanceID), 0);
}

vec3 carried(vec3 point, float joint) {
    return rotated(cell(2 * int(joint)), point) + cell(2 * int(joint) + 1).xyz;
}
