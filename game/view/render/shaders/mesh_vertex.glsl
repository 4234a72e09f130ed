// Places an instance of a mesh, and lays a flat frame on its faces for the box patterns.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 rest_position; // before skinning
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 colour;
layout(location = 5) in vec4 place_and_opacity;
layout(location = 6) in vec4 rotation;
layout(location = 7) in vec4 scale_and_seed;
layout(location = 8) in vec4 half_box_and_ledges;
layout(location = 9) in vec3 tint;
layout(location = 10) in vec3 glow;
layout(location = 11) in vec2 more_uvs[3];

uniform mat4 to_clip;
uniform vec4 base_colour;

invariant gl_Position; // a fading body is drawn by two programs, at equal depths

out vec2 v_uv;
#ifdef MAPPED
out vec2 v_map_uvs[4]; // of normals, finish, occlusion and emission
#endif
#ifndef SHADOW
out vec3 v_place;
out vec3 v_normal;
out vec4 v_colour;
flat out vec3 v_glow;
#ifdef BOXED
flat out vec3 v_across; // the face's first axis, in the world
flat out vec4 v_face;   // half its size, its seed, and 1 on top, -1 on a marked side or else 0
#else
out vec3 v_local;
out vec3 v_local_normal;
#endif
#endif

vec3 wind(vec3 place) {
    float phase = dot(place.xz + eye.xz, vec2(0.45, 0.3)) + place.y * 0.9;
    float gust = sin(time * 1.7 + phase) + 0.4 * sin(time * 3.9 + phase * 2.3);
    return vec3(0.055, 0.0, 0.04) * gust;
}

#if defined(BOXED) && !defined(SHADOW)
void lay_face(vec3 local, vec3 n) {
    vec3 half_box = half_box_and_ledges.xyz;
    bool level = abs(n.y) > 0.7;
    vec3 longer = half_box.x >= half_box.z ? vec3(1, 0, 0) : vec3(0, 0, 1);
    vec3 across = normalize(level ? longer - n * dot(n, longer) : vec3(n.z, 0.0, -n.x));
    vec3 along = cross(n, across);
    int side = abs(n.x) > abs(n.z) ? (n.x > 0.0 ? 1 : 2) : (n.z > 0.0 ? 4 : 8);
    bool marked = (int(half_box_and_ledges.w) & side) != 0;
    v_uv = vec2(dot(local, across), dot(local, along));
    v_across = rotate(rotation, across);
    v_face = vec4(dot(half_box, abs(across)), dot(half_box, abs(along)),
                  scale_and_seed.w + float(side), level ? 1.0 : (marked ? -1.0 : 0.0));
}
#endif

#if defined(TEXTURED) || defined(CUT_OUT)
uniform vec4 uv_rows[10]; // two for each map: a row of its transform, then its set

vec2 map_uv(int map) {
    float set = uv_rows[2 * map].w;
    vec3 at = vec3(set < 2.0 ? (set < 1.0 ? uv : more_uvs[0])
                             : (set < 3.0 ? more_uvs[1] : more_uvs[2]), 1.0);
    return vec2(dot(uv_rows[2 * map].xyz, at), dot(uv_rows[2 * map + 1].xyz, at));
}
#else
#define map_uv(map) uv
#endif

void main() {
    vec3 scale = scale_and_seed.xyz;
    vec3 place = place_and_opacity.xyz + rotate(rotation, position * scale);
#ifdef LEAVES
    place += wind(place) * (1.0 - colour.a); // the alpha is how stiff the vertex is
#endif
    gl_Position = to_clip * vec4(place, 1.0);
    v_uv = map_uv(0);
#ifdef MAPPED
    for (int i = 0; i < 4; i++) {
        v_map_uvs[i] = map_uv(i + 1);
    }
#endif
#ifndef SHADOW
    vec3 n = normalize(normal / scale);
    v_place = place;
    v_normal = rotate(rotation, n);
    v_colour = vec4(colour.rgb * tint, place_and_opacity.w) * base_colour;
    v_glow = glow;
    vec3 local = half_box_and_ledges.w >= 16.0 ? rest_position : rest_position * scale;
#ifdef BOXED
    lay_face(local, n);
#else
    v_local = local + scale_and_seed.w;
    v_local_normal = n;
#endif
#endif
}
