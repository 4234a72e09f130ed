in vec3 v_light;

layout(location = 0) out vec4 result;

void main() {
    result = vec4(v_light, 0.0);
}
