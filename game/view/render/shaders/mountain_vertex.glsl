// Far ranges that stay round the eye, shaded at their vertices.

layout(location = 0) in vec4 position_and_haze;
layout(location = 1) in vec3 normal;

uniform mat4 to_clip;

out vec4 v_light;

void main() {
    vec3 position = position_and_haze.xyz;
    float far = position_and_haze.w;
    vec3 direction = normalize(position);
    float snow = ramp(0.115, 0.125, direction.y + (normal.y - 0.7) * 0.06);
    vec3 ground = mix(vec3(0.03, 0.06, 0.04), vec3(0.15, 0.13, 0.13), ramp(0.0, 0.07, direction.y));
    float sun = saturate(dot(normal, normalize(to_sun * vec3(1.0, 0.45, 1.0))));
    vec3 light = mix(ground, vec3(1.0), snow) * (SKY_LIGHT + SUNLIGHT * sun);
    vec3 haze = haze_toward(direction);
    light = mix(light, mix(vec3(0.10, 0.23, 0.46), haze, far * far * 0.48), far + 0.1);
    float mist = ramp(0.075, -0.045, direction.y + (0.7 - far) * 0.16);
    v_light = vec4(for_target(mix(light, haze, mist * mist)), 1.0 - mist * mist * mist * mist);
    gl_Position = (to_clip * vec4(position, 0.0)).xyww;
}
