layout(location = 0) in vec3 position;
layout(location = 1) in vec3 uv_and_sprite;
layout(location = 2) in vec4 colour;

uniform mat4 to_clip;

out vec2 v_uv;
out vec4 v_colour;
flat out int v_sprite;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    v_uv = uv_and_sprite.xy;
    v_sprite = int(uv_and_sprite.z);
    v_colour = colour;
}
