// Opens every shader: the frame's constants, the palette of light, the sky, fog and tone mapping.
// Positions are relative to the eye, which keeps them precise far from the origin.

#define LOW 0
#define HIGH 2
#define MOST_LIGHTS 4

layout(std140) uniform Frame {
    mat4 to_sun_space;
    vec4 cascades[3]; // scale and offset from sun space to a shadow map, then m a texel
    vec4 light_places[MOST_LIGHTS]; // and 1 / radius squared
    vec4 light_colours[MOST_LIGHTS];
    vec3 eye;
    float time;
    vec3 to_sun;
    float mist_height;
    vec2 lens;   // tangents of half the view's width and height
    vec2 planes; // near and far
};

uniform sampler2D noise; // two tiling patterns, then the slope of the first

const vec3 SUNLIGHT = vec3(1.0, 0.74, 0.42) * 2.15;
const vec3 SKY_LIGHT = vec3(0.21, 0.32, 0.53);
const vec3 BOUNCE_LIGHT = vec3(0.28, 0.21, 0.17);
const vec3 ZENITH = vec3(0.045, 0.16, 0.46);
const vec3 MID_SKY = vec3(0.19, 0.40, 0.72);
const vec3 COOL_HAZE = vec3(0.74, 0.66, 0.60);
const vec3 WARM_HAZE = vec3(1.6, 1.0, 0.46);

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

float ramp(float from, float to, float x) {
    return saturate((x - from) / (to - from));
}

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 haze_toward(vec3 direction) {
    float sunward = dot(direction, to_sun) * 0.5 + 0.5;
    return mix(COOL_HAZE, WARM_HAZE, sunward * sunward);
}

vec3 sky_toward(vec3 direction) {
    float low = 1.0 - saturate(direction.y);
    float low4 = low * low * low * low;
    return mix(mix(ZENITH, MID_SKY, low * low), haze_toward(direction), low4 * low4);
}

// The fog's colour, and how much of it lies between the eye and `place`.
vec4 fog_at(vec3 place) {
    float range = length(place);
    float air = max(range - 14.0, 0.0) * 0.0021;
    float mist = max(mist_height - place.y, 0.0) * 0.04;
    float depth = air + mist * mist * mist;
    vec3 colour = mix(MID_SKY * 0.8, haze_toward(place / max(range, 1e-4)), 0.3 + 0.7 * saturate(mist * 0.7));
    return vec4(colour, 1.0 - 1.0 / (1.0 + depth + depth * depth));
}

// A filmic curve, then a close and cheap fit to the sRGB one.
vec3 tone_map(vec3 light) {
    vec3 x = max(light, 0.0) * 0.72;
    vec3 curved = min(x * (2.51 * x + 0.12) / (x * (2.43 * x + 0.75) + 0.16), 1.0);
    return sqrt(curved) * (1.1 - 0.1 * curved);
}

// Low quality has no later pass to do the tone mapping.
vec3 for_target(vec3 light) {
#if QUALITY == LOW
    return tone_map(light);
#else
    return min(light, 40.0);
#endif
}
