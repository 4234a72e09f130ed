// Depth alone, less the holes in a cut-out texture.

#ifdef CUT_OUT
in vec2 v_uv;
uniform sampler2D image;
#endif

void main() {
#ifdef CUT_OUT
    if (texture(image, v_uv).a < 0.5) {
        discard;
    }
#endif
}
