in vec4 v_light; // its alpha sinks the foot of a range into the sea of cloud

layout(location = 0) out vec4 result;

void main() {
    result = v_light;
}
