// Depth alone, less the holes in a cut-out texture.

#ifdef CUT_OUT
in vec2 v_uv;
uniform sampler2D image;
uniform float cutoff;
#endif

void main() {
#ifdef CUT_OUT
    if (texture(image, v_uv).a < cutoff) {
        discard;
    }
#endif
}
