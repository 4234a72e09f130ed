// Lays one flat face over the whole target, in place of mesh_vertex.glsl. Its top is the first row.

uniform vec4 face; // as v_face
uniform vec2 span; // m of it that the target shows, about its middle
uniform float gain;

out vec2 v_uv;
out vec3 v_place;
out vec3 v_normal;
out vec4 v_colour;
flat out vec3 v_glow;
#ifdef BOXED
flat out vec3 v_across;
flat out vec4 v_face;
#else
out vec3 v_local;
out vec3 v_local_normal;
#endif

const float VIEWING_DISTANCE = 100.0; // m, so that glass is seen square on

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 0.0, 1.0);
    vec3 across = vec3(1, 0, 0);
    v_uv = corner * span * vec2(0.5, -0.5);
    v_normal = face.w > 0.0 ? vec3(0, 1, 0) : vec3(0, 0, 1);
    vec3 local = across * v_uv.x + cross(v_normal, across) * v_uv.y;
    v_place = local - v_normal * VIEWING_DISTANCE;
    v_colour = vec4(vec3(gain), 1.0);
    v_glow = vec3(0.0);
#ifdef BOXED
    v_across = across;
    v_face = face;
#else
    v_local = local;
    v_local_normal = v_normal;
#endif
}
