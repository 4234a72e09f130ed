// Far ranges that stay round the eye, shaded at their vertices.

layout(location = 0) in vec4 position_and_haze;
layout(location = 1) in vec3 normal;

uniform mat4 to_clip;

out vec3 v_light;

void main() {
    vec3 position = position_and_haze.xyz;
    vec3 direction = normalize(position);
    float snow = ramp(0.085, 0.11, direction.y + (normal.y - 0.7) * 0.07);
    vec3 ground = mix(vec3(0.05, 0.09, 0.06), vec3(0.17, 0.15, 0.15), ramp(-0.02, 0.05, direction.y));
    vec3 light = mix(ground, vec3(0.85), snow) * (SKY_LIGHT + SUNLIGHT * saturate(dot(normal, to_sun)));
    vec3 haze = haze_toward(direction);
    light = mix(light, mix(vec3(0.17, 0.28, 0.50), haze, position_and_haze.w * 0.5), position_and_haze.w);
    float mist = ramp(0.06, -0.045, direction.y + (0.7 - position_and_haze.w) * 0.08);
    v_light = for_target(mix(light, haze, mist * mist));
    gl_Position = (to_clip * vec4(position, 0.0)).xyww;
}
