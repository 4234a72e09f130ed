// The passes after the scene. One of them is compiled into each program.

in vec2 v_uv;
uniform sampler2D image;

layout(location = 0) out vec4 result;

#if defined(OCCLUSION)
// `image` is the depth buffer. Writes how open the pixel is, and its distance.
const int TAPS = 8;
const float RADIUS = 0.7; // m

vec3 place_at(vec2 uv) {
    ivec2 size = textureSize(image, 0);
    ivec2 texel = clamp(ivec2(uv * vec2(size)), ivec2(0), size - 1);
    float depth = texelFetch(image, texel, 0).r;
    float range = planes.x * planes.y / (planes.y - depth * (planes.y - planes.x));
    return vec3(((vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0) * lens, -1.0) * range;
}

// Takes the side with no jump in depth, so that normals hold up to an outline.
vec3 surface_step(vec3 here, vec2 uv, vec2 texel) {
    vec3 ahead = place_at(uv + texel) - here;
    vec3 behind = here - place_at(uv - texel);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    vec2 texel = 1.0 / vec2(textureSize(image, 0));
    vec2 uv = v_uv - 0.25 * texel;
    vec3 here = place_at(uv);
    vec3 square = cross(surface_step(here, uv, vec2(texel.x, 0.0)),
                        surface_step(here, uv, vec2(0.0, texel.y)));
    vec3 normal = square / max(length(square), 1e-20);
    ivec2 cell = ivec2(gl_FragCoord.xy) % 3;
    float shift = (float((cell.x * 3 + cell.y) * 4 % 9) + 0.5) / 9.0;
    vec2 way = vec2(cos(shift * 6.2832), sin(shift * 6.2832));
    vec2 reach = min(RADIUS / -here.z, 0.25) * 0.5 / lens;
    float hidden = 0.0;
    for (int i = 0; i < TAPS; i++) {
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way; // the golden angle
        vec3 to = place_at(uv + way * reach * (float(i) + shift) / float(TAPS)) - here;
        float range = length(to) + 1e-4;
        hidden += saturate((dot(to, normal) + here.z * 0.001) / range - 0.1) *
                  ramp(2.0 * RADIUS, RADIUS, range);
    }
    result = vec4(saturate(1.0 - hidden * 2.1 / float(TAPS)), -here.z, 0.0, 1.0);
}

#elif defined(SMOOTH)
// Averages the 3 by 3 pattern of the occlusion away, but not across outlines.
void main() {
    ivec2 last = textureSize(image, 0) - 1;
    ivec2 here = ivec2(gl_FragCoord.xy);
    float range = texelFetch(image, here, 0).g;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 9; i++) {
        vec2 tap = texelFetch(image, clamp(here + ivec2(i % 3, i / 3) - 1, ivec2(0), last), 0).rg;
        sum += vec2(tap.r, 1.0) * ramp(0.08, 0.02, abs(tap.g - range) / range);
    }
    result = vec4(sum.x / max(sum.y, 1e-4), 0.0, 0.0, 1.0);
}

#elif defined(BLOOM)
// One step down or up the chain of blurs. The first keeps only what is bright.
uniform float threshold;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(image, 0));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        sum += texture(image, v_uv + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * texel).rgb * 0.25;
    }
    float bright = max(sum.r, max(sum.g, sum.b));
    result = vec4(sum * max(bright - threshold, 0.0) / max(bright, 1e-4), 1.0);
}

#elif defined(FINISH)
uniform sampler2D bloom;
uniform sampler2D occlusion;

void main() {
    vec4 scene = texelFetch(image, ivec2(gl_FragCoord.xy), 0);
#if QUALITY == HIGH
    float hidden = (1.0 - texture(occlusion, v_uv).r) * scene.a;
    scene.rgb *= mix(vec3(1.0), vec3(0.16, 0.19, 0.28), hidden);
#endif
    vec2 off = v_uv - 0.5;
    vec3 light = (scene.rgb + texture(bloom, v_uv).rgb * 0.16) * (1.04 - 0.62 * dot(off, off));
    // A little noise hides the bands in the sky.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(tone_map(light) + dither / 255.0, 1.0);
}
#endif
