// The shapes of render_sprite, in its order.

in vec2 v_uv; // -1 to 1
in vec4 v_colour;
flat in int v_sprite;

uniform float strength;

layout(location = 0) out vec4 result;

void main() {
    float radius = length(v_uv);
    float inside = saturate(1.0 - radius);
    float lumps = textureLod(noise, v_uv * 0.16 + 0.3, 1.0).r;
    float band = saturate(1.0 - v_uv.x * v_uv.x);
    float rays = saturate(1.0 - sqrt(abs(v_uv.x)) - sqrt(abs(v_uv.y)));
    float cover = v_sprite == 0   ? inside * inside * (3.0 - 2.0 * inside) * inside
                  : v_sprite == 1 ? smoothstep(0.0, 0.55, inside * lumps * 2.0 - 0.06)
                  : v_sprite == 2 ? ramp(0.0, 0.05, inside) * ramp(0.25, 0.05, inside)
                  : v_sprite == 3 ? saturate(rays * 4.0 + inside * inside * inside)
                  : v_sprite == 4 ? band * band
                  : v_sprite == 5 ? 1.0
                                  : ramp(0.15, 0.6, inside * lumps * 2.0);
    result = vec4(for_target(v_colour.rgb), saturate(cover * v_colour.a * strength));
}
