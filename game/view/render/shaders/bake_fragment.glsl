// A surface with no light on it: its sRGB colour, or its normal as a glTF normal map has it.

uniform bool normals;

layout(location = 0) out vec4 result;

void main() {
    Matter m = Matter(v_colour.rgb, v_normal, finish.x, finish.y, 1.0, 1.0, vec3(0.0));
    describe(m);
    vec3 up = cross(v_normal, vec3(1, 0, 0));
    vec3 colour = m.colour * mix(1.0, m.openness, 0.5);
    result = normals ? vec4(vec3(m.normal.x, dot(m.normal, up), dot(m.normal, v_normal)) * 0.5 + 0.5, 1.0)
                     : vec4(1.055 * pow(max(colour, 0.003), vec3(1.0 / 2.4)) - 0.055, m.opacity);
}
