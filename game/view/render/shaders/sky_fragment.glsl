// The sky with its sun and clouds, and the sea of mist below the horizon.

in vec2 v_uv;
uniform vec4 camera_rotation;
uniform float studio;

layout(location = 0) out vec4 result;

void main() {
    vec3 direction = normalize(rotate(camera_rotation, vec3((v_uv * 2.0 - 1.0) * lens, -1.0)));
    vec3 colour = sky_toward(direction);
    float sunward = saturate(dot(direction, to_sun));
    colour += SUNLIGHT * vec3(1.0, 0.8, 0.5) * (0.012 / (1.025 - sunward) * sunward + 8.0 * ramp(0.9992, 0.9995, sunward));

    float height = abs(direction.y);
    vec2 at = direction.xz / (height + 0.16) * (direction.y > 0.0 ? vec2(0.085, 0.13) : vec2(0.16)) + vec2(time * 0.0012, 0.31);
    vec4 cloud = texture(noise, at);
    float density = cloud.r;
    float thinning = dot(cloud.ba - 0.5, to_sun.xz) * 0.05; // toward the sun, where it is lit
#if QUALITY != LOW
    // Billows, and a second look toward the sun for their shade.
    float billows = abs(texture(noise, at * 3.0 + time * 0.0006).r - 0.5);
    density += billows * 0.34 - 0.025;
    thinning = (density - texture(noise, at + to_sun.xz * 0.016).r) * 0.9;
#endif
    bool above = direction.y > 0.0;
    float lit = saturate(0.72 + thinning * 7.0 + (density - 0.56) * (above ? -4.5 : 2.6));
    vec3 vapour = mix(vec3(0.50, 0.52, 0.72), vec3(2.3, 1.7, 1.15), lit * lit);
    float cover = above ? smoothstep(0.555, 0.615, density) * 0.95 : 0.7;
    colour = mix(colour, mix(vapour, haze_toward(direction), 0.2), cover * ramp(0.02, 0.2, height));

    vec3 backdrop = mix(vec3(0.10, 0.115, 0.15), vec3(0.20, 0.24, 0.32), v_uv.y);
    result = vec4(for_target(mix(colour, backdrop, studio)), 0.0);
}
