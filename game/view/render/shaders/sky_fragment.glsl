// The sky with its sun and clouds, and the sea of mist below the horizon.

in vec2 v_uv;
uniform vec4 camera_rotation;
uniform float studio;

layout(location = 0) out vec4 result;

void main() {
    vec3 direction = normalize(rotate(camera_rotation, vec3((v_uv * 2.0 - 1.0) * lens, -1.0)));
    vec3 colour = sky_toward(direction);
    float sunward = saturate(dot(direction, to_sun));
    colour += SUNLIGHT * (0.006 / (1.012 - sunward) * sunward + 8.0 * ramp(0.9992, 0.9995, sunward));

    float height = abs(direction.y);
    vec2 at = direction.xz / (height + 0.16) * (direction.y > 0.0 ? vec2(0.085, 0.13) : vec2(0.16)) + vec2(time * 0.0012, 0.31);
    vec4 cloud = texture(noise, at);
    float lit = saturate(0.55 + dot(cloud.ba - 0.5, to_sun.xz) * 0.5 - (cloud.r - 0.55) * sign(direction.y) * 2.6);
    vec3 haze = haze_toward(direction);
    vec3 vapour = mix(vec3(0.42, 0.46, 0.64), vec3(1.7, 1.3, 0.92), lit);
    float cover = direction.y > 0.0 ? smoothstep(0.53, 0.66, cloud.r) * 0.92 : 0.75;
    colour = mix(colour, mix(vapour, haze, 0.25), cover * ramp(0.02, 0.2, height));

    vec3 backdrop = mix(vec3(0.10, 0.115, 0.15), vec3(0.20, 0.24, 0.32), v_uv.y);
    result = vec4(for_target(mix(colour, backdrop, studio)), 0.0);
}
