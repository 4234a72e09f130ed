// Lights a surface: the sun with its shadow, the sky, nearby lights, then fog.

uniform sampler2DArrayShadow shadows;
uniform vec3 emission;
uniform float rim_light;

layout(location = 0) out vec4 result;

float shadow_tap(vec2 at, float layer, float depth) {
    return texture(shadows, vec4(at, layer, depth));
}

// A tent filter, from hardware taps that each blend four texels.
float soft_shadow(vec2 at, float layer, float depth) {
#if QUALITY == LOW
    return shadow_tap(at, layer, depth);
#else
    float texel = 1.0 / float(textureSize(shadows, 0).x);
    float sum = 0.0;
#if QUALITY == HIGH
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float weight = (x == 0 ? 0.4 : 0.3) * (y == 0 ? 0.4 : 0.3);
            sum += weight * shadow_tap(at + vec2(x, y) * 1.25 * texel, layer, depth);
        }
    }
#else
    for (int i = 0; i < 4; i++) {
        sum += 0.25 * shadow_tap(at + (vec2(i & 1, i >> 1) - 0.5) * 1.2 * texel, layer, depth);
    }
#endif
    return sum;
#endif
}

float from_middle(vec2 sun_place, vec4 cascade) {
    vec2 off = abs(sun_place * cascade.x + cascade.yz - 0.5);
    return 2.0 * max(off.x, off.y);
}

float sunshine(vec3 normal) {
    vec3 place = (to_sun_space * vec4(v_place, 1.0)).xyz;
    vec4 cascade = cascades[0];
    float layer = 0.0;
    for (int i = 1; i <= QUALITY; i++) {
        bool outside = from_middle(place.xy, cascade) > 0.97;
        cascade = outside ? cascades[i] : cascade;
        layer = outside ? float(i) : layer;
    }
    // Stepping off the surface by the filter's width keeps it from shadowing itself.
    place += mat3(to_sun_space) * (normal * (1.2 + 0.7 * QUALITY) + to_sun) * cascade.w;
    float lit = soft_shadow(place.xy * cascade.x + cascade.yz, layer, place.z);
    float beyond = layer == float(QUALITY) ? ramp(0.85, 0.98, from_middle(place.xy, cascade)) : 0.0;
    return mix(lit, 1.0, beyond);
}

vec3 nearby_lights(vec3 normal) {
    vec3 sum = vec3(0.0);
#if QUALITY != LOW
    for (int i = 0; i < MOST_LIGHTS; i++) {
        vec3 to_light = light_places[i].xyz - v_place;
        float squared = dot(to_light, to_light);
        float falloff = saturate(1.0 - squared * light_places[i].w);
        float facing = saturate(dot(normal, to_light) * inversesqrt(squared + 1e-4) * 0.8 + 0.2);
        sum += light_colours[i].rgb * falloff * falloff * falloff * facing;
    }
#endif
    return sum;
}

vec3 reflections(Matter m, vec3 view, vec3 sun) {
    float alpha = max(m.roughness * m.roughness, 0.03);
    float aligned = saturate(dot(m.normal, normalize(to_sun - view)));
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    vec3 bounced = reflect(view, m.normal);
    vec3 around = mix(BOUNCE_LIGHT, sky_toward(bounced), ramp(-0.25, 0.1, bounced.y));
    return mix(vec3(0.035), m.colour, m.metal) * (sun * min(spread * spread * 0.25, 12.0) + around);
}

void main() {
    vec3 face = normalize(v_normal);
    vec3 view = normalize(v_place);
#if !defined(LEAVES)
    face = gl_FrontFacing ? face : -face;
#endif
    Matter m = Matter(v_colour.rgb, face, finish.x, finish.y, 1.0, v_colour.a, emission);
    describe(m);

    float facing = dot(m.normal, to_sun);
#ifdef LEAVES
    // Light comes through upright leaves, but not through the ground that grass is lit as.
    float reached = mix(sunshine(face * 2.0 + to_sun * 4.0), 1.0, 0.3 * (1.0 - face.y * face.y));
    vec3 sun = SUNLIGHT * saturate(facing * 0.6 + 0.36) * reached;
#else
    vec3 sun = SUNLIGHT * saturate(facing) * ramp(0.0, 0.12, dot(face, to_sun)) * sunshine(face);
#endif
    // The sky is brighter toward the sun, which also keeps faces apart in the shade.
    vec3 ambient = mix(BOUNCE_LIGHT, SKY_LIGHT, m.normal.y * 0.42 + 0.58) * m.openness;
    ambient *= 1.04 + dot(m.normal, vec3(-0.13, 0.1, 0.14)) + 0.6 * rim_light;
    vec3 light = m.colour * (1.0 - 0.7 * m.metal) * (sun + ambient + nearby_lights(m.normal));
#if !defined(LEAVES) && (QUALITY != LOW || !(defined(MASONRY) || defined(TURF)))
    light += reflections(m, view, sun);
#endif
    float glancing = 1.0 - saturate(-dot(m.normal, view));
    float rim = glancing * glancing;
    light += rim * rim * rim_light * (m.colour + 0.12) * vec3(1.0, 0.9, 0.8);
    light += v_glow * (0.08 + m.colour + 2.2 * rim) + m.emission;

    vec4 fog = fog_at(v_place);
    light = mix(light, fog.rgb, fog.a);
    // Drawn solid, the alpha tells the last pass how much ambient occlusion may darken the pixel.
    result = vec4(for_target(light), m.opacity);
}
