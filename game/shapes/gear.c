#include "shapes/gear.h"

#include "shapes/kit.h"
#include "shapes/palette.h"

#define ORIGIN ((heft_vec3){0.0f, 0.0f, 0.0f})
#define BOW_TIP 0.63f // m above and below the grip

// For outlines drawn in profile: their X runs forward, along -Z.
static kit in_profile(const kit *k) {
    return kit_moved(k, ORIGIN, (heft_angles){.yaw = 0.5f * HEFT_PI});
}

static void band(const kit *k, float from_y, float to_y, float radius) {
    kit_rod(k, heft_v3(0, from_y, 0), heft_v3(0, to_y, 0), radius, radius, 8);
}

static void add_axe_head(const kit *k) {
    static const heft_vec2 cheek[] = {{-0.075f, 0.47f}, {-0.03f, 0.465f}, {0.05f, 0.455f},
                                      {0.1f, 0.41f},    {0.11f, 0.335f},  {0.165f, 0.41f},
                                      {0.185f, 0.5f},   {0.165f, 0.63f},  {0.09f, 0.575f},
                                      {-0.03f, 0.565f}, {-0.075f, 0.57f}};
    static const heft_vec2 edge[] = {{0.1f, 0.4f},    {0.115f, 0.285f}, {0.185f, 0.36f},
                                     {0.225f, 0.46f}, {0.228f, 0.56f},  {0.2f, 0.67f},
                                     {0.13f, 0.585f}};
    static const heft_vec2 rune[] = {{0.045f, 0.515f}, {0.105f, 0.475f}, {0.125f, 0.42f},
                                     {0.15f, 0.505f},  {0.14f, 0.575f},  {0.1f, 0.535f}};
    kit side = in_profile(k);
    side = kit_moved(&side, heft_v3(0.0f, -0.125f, 0.0f), (heft_angles){0});
    side.scale = heft_v3(1.1f, 1.25f, 1.35f);
    kit_use(&side, SURFACE_METAL, 0x56647a);
    kit_extrude(&side, cheek, COUNT_OF(cheek), 0.046f, 0.012f);
    kit_use(&side, SURFACE_METAL, 0xe4eef6);
    kit_extrude(&side, edge, COUNT_OF(edge), 0.026f, 0.022f);
    kit_use(&side, SURFACE_EMBER, PALETTE_ICE);
    kit_extrude(&side, rune, COUNT_OF(rune), 0.05f, 0.0f);
}

model gear_axe(void) {
    static const kit_ring haft[] = {{{0, -0.17f, -0.012f}, 0.02f, 0.027f, 0, PALETTE_LEATHER},
                                    {{0, -0.06f, 0}, 0.019f, 0.024f, 0, PALETTE_LEATHER},
                                    {{0, 0.11f, 0.002f}, 0.019f, 0.024f, 0, 0},
                                    {{0, 0.28f, 0.01f}, 0.017f, 0.022f, 0, 0},
                                    {{0, 0.6f, 0}, 0.018f, 0.024f, 0, 0}};
    model m = {0};
    kit k = kit_start(&m);
    kit_use(&k, SURFACE_GRAIN, PALETTE_WOOD);
    kit_loft(&k, haft, COUNT_OF(haft), 8);
    kit_use(&k, SURFACE_METAL, PALETTE_BRASS);
    kit_ellipsoid(&k, heft_v3(0, -0.18f, -0.014f), heft_v3(0.028f, 0.028f, 0.036f), 6);
    band(&k, 0.11f, 0.13f, 0.028f);
    band(&k, 0.42f, 0.465f, 0.03f);
    add_axe_head(&k);
    return m;
}

// The vertices before `string` are the limbs', which follow their tips more the further out they
// are.
static void skin_bow(mesh *m, uint32_t string) {
    m->skin = memory_take(m->vertex_capacity, sizeof *m->skin);
    for (uint32_t i = 0; i < m->vertex_count; i++) {
        const float y = m->vertices[i].position.y;
        const float out = fabsf(y) / BOW_TIP;
        const float weight = heft_min(i < string ? out * out : roundf(out), 1.0f);
        m->skin[i] = (mesh_skin){
            {y > 0.0f ? GEAR_BOW_TOP : GEAR_BOW_BOTTOM, i < string ? GEAR_BOW_GRIP : GEAR_BOW_NOCK},
            {weight, 1.0f - weight}};
    }
}

model gear_bow(void) {
    static const kit_ring limb[] = {{{0, 0.0f, 0.0f}, 0.019f, 0.024f, 0.3f, PALETTE_RED},
                                    {{0, 0.075f, 0.0f}, 0.019f, 0.024f, 0.3f, PALETTE_BRASS},
                                    {{0, 0.1f, -0.004f}, 0.024f, 0.027f, 0.5f, 0},
                                    {{0, 0.2f, 0.0f}, 0.03f, 0.019f, 0.6f, 0},
                                    {{0, 0.32f, 0.04f}, 0.03f, 0.016f, 0.6f, 0},
                                    {{0, 0.44f, 0.11f}, 0.025f, 0.014f, 0.6f, PALETTE_BRASS},
                                    {{0, 0.465f, 0.127f}, 0.024f, 0.014f, 0.6f, PALETTE_LINEN},
                                    {{0, 0.55f, 0.18f}, 0.018f, 0.013f, 0.5f, PALETTE_LINEN},
                                    {{0, BOW_TIP, 0.195f}, 0.013f, 0.011f, 0.3f, PALETTE_LINEN},
                                    {{0, 0.69f, 0.165f}, 0.0f, 0.0f, 0.0f, 0}};
    model m = {0};
    kit k = kit_start(&m);
    kit_use(&k, SURFACE_PLAIN, PALETTE_DARK_WOOD);
    kit_loft(&k, limb, COUNT_OF(limb), 8);
    kit lower = k;
    lower.scale.y = -1.0f;
    kit_loft(&lower, limb, COUNT_OF(limb), 8);
    const uint32_t string = m.mesh.vertex_count;
    k.rgb = PALETTE_WHITE;
    for (int side = -1; side <= 1; side += 2) {
        kit_rod(&k, heft_v3(0, 0, GEAR_BOW_BRACE),
                heft_v3(0, (float)side * BOW_TIP, GEAR_BOW_BRACE), 0.004f, 0.004f, 4);
    }
    skin_bow(&m.mesh, string);
    return m;
}

static void add_arrow(const kit *at) {
    static const heft_vec2 head[] = {
        {0.0f, 0.0f}, {-0.085f, 0.026f}, {-0.068f, 0.0f}, {-0.085f, -0.026f}};
    static const heft_vec2 vane[] = {
        {-0.57f, 0.0f}, {-0.64f, 0.036f}, {-0.74f, 0.04f}, {-0.72f, 0.0f}};
    kit k = *at;
    kit_use(&k, SURFACE_PLAIN, 0xd8b880);
    kit_rod(&k, heft_v3(0, 0, 0.06f), heft_v3(0, 0, GEAR_ARROW_LENGTH), 0.008f, 0.008f, 5);
    for (int i = 0; i < 3; i++) {
        const kit rolled = kit_moved(&k, ORIGIN, (heft_angles){.roll = 2.094f * (float)i});
        kit side = in_profile(&rolled);
        side.rgb = i == 0 ? PALETTE_WHITE : PALETTE_RED;
        kit_extrude(&side, vane, COUNT_OF(vane), 0.004f, 0.0f);
    }
    kit side = in_profile(&k);
    kit_use(&side, SURFACE_METAL, PALETTE_STEEL);
    kit_extrude(&side, head, COUNT_OF(head), 0.012f, 0.0f);
}

model gear_arrow(void) {
    model m = {0};
    const kit k = kit_start(&m);
    add_arrow(&k);
    return m;
}

model gear_quiver(void) {
    static const heft_vec2 tube[] = {{0.035f, -0.28f}, {0.052f, -0.25f}, {0.062f, 0.22f}};
    model m = {0};
    kit k = kit_start(&m);
    kit_use(&k, SURFACE_PLAIN, 0x7a4a2a);
    kit_lathe(&k, tube, COUNT_OF(tube), 8);
    for (int i = 0; i < 3; i++) {
        kit arrow = kit_moved(&k, heft_v3(0, -0.26f + 0.015f * (float)i, 0),
                              (heft_angles){2.094f * (float)i, -0.5f * HEFT_PI + 0.06f, 0});
        arrow.scale = heft_v3(0.8f, 0.8f, 0.86f);
        add_arrow(&arrow);
    }
    kit_use(&k, SURFACE_METAL, PALETTE_BRASS);
    band(&k, 0.2f, 0.235f, 0.068f);
    band(&k, -0.2f, -0.18f, 0.058f);
    return m;
}

// A tube along the barrel's axis, `from` and `to` being m ahead of the grip.
static void along_barrel(const kit *k, float height, float from, float to, float radius) {
    kit_rod(k, heft_v3(0, height, -from), heft_v3(0, height, -to), radius, radius, 10);
}

static void add_gun_woodwork(const kit *k) {
    static const heft_vec2 grip[] = {{0.03f, 0.05f},    {-0.025f, 0.05f}, {-0.02f, 0.01f},
                                     {-0.042f, -0.07f}, {0.008f, -0.08f}, {0.022f, -0.01f}};
    static const heft_vec2 stock[] = {{-0.05f, 0.098f},  {-0.12f, 0.08f}, {-0.27f, 0.075f},
                                      {-0.27f, -0.035f}, {-0.13f, 0.03f}, {-0.05f, 0.045f}};
    static const heft_vec2 fore[] = {
        {0.19f, 0.082f}, {0.41f, 0.082f}, {0.4f, 0.04f}, {0.19f, 0.026f}};
    kit side = in_profile(k);
    kit_use(&side, SURFACE_PLAIN, 0x6e4126);
    kit_extrude(&side, grip, COUNT_OF(grip), 0.034f, 0.008f);
    kit_extrude(&side, stock, COUNT_OF(stock), 0.04f, 0.01f);
    kit_extrude(&side, fore, COUNT_OF(fore), 0.054f, 0.012f);
}

// A thin ring on two struts holds the eye well above the barrel, so that the gun hides little. It
// is at the action preset's `gun.sights_down`. The default one looks between the struts, at the
// bead.
static void add_gun_sights(const kit *at) {
    enum {
        RING_SIDES = 16
    };
    const float wire = 0.0013f, radius = 0.028f; // m
    const heft_vec3 centre = {0, 0.195f, -0.12f};
    kit k = *at;
    kit_use(&k, SURFACE_METAL, 0x30343b);
    heft_vec3 last = heft_add(centre, heft_v3(radius, 0, 0));
    for (int i = 1; i <= RING_SIDES; i++) {
        const float angle = 2 * HEFT_PI * (float)i / RING_SIDES;
        const heft_vec3 next =
            heft_add_scaled(centre, heft_v3(cosf(angle), sinf(angle), 0), radius);
        kit_rod(&k, last, next, wire, wire, 4);
        last = next;
    }
    for (int side = -1; side <= 1; side += 2) {
        kit_rod(&k, heft_v3(0.016f * (float)side, 0.105f, centre.z),
                heft_add(centre, heft_v3(radius * (float)side, 0, 0)), 2 * wire, wire, 4);
    }
    kit_box(&k, heft_v3(0, 0.114f, -0.5f), heft_v3(0.006f, 0.036f, 0.018f), 0.0f);
    kit_use(&k, SURFACE_EMBER, PALETTE_ICE);
    kit_ellipsoid(&k, heft_v3(0, 0.133f, -0.5f), heft_v3(0.004f, 0.004f, 0.006f), 6);
}

model gear_gun(void) {
    model m = {0};
    kit k = kit_start(&m);
    add_gun_woodwork(&k);
    add_gun_sights(&k);
    kit_use(&k, SURFACE_METAL, 0x454b55);
    kit_box(&k, heft_v3(0, 0.077f, -0.065f), heft_v3(0.05f, 0.07f, 0.25f), 0.01f);
    kit_box(&k, heft_v3(0, -0.005f, -0.05f), heft_v3(0.012f, 0.008f, 0.07f), 0.0f);
    along_barrel(&k, 0.085f, 0.18f, 0.53f, 0.018f);
    kit_rod(&k, heft_v3(-0.03f, 0.005f, -0.135f), heft_v3(0.03f, 0.005f, -0.135f), 0.056f, 0.056f,
            12);
    kit_use(&k, SURFACE_METAL, PALETTE_BRASS);
    kit_box(&k, heft_v3(0, 0.075f, -0.07f), heft_v3(0.055f, 0.034f, 0.15f), 0.005f);
    kit_rod(&k, heft_v3(-0.035f, 0.005f, -0.135f), heft_v3(0.035f, 0.005f, -0.135f), 0.034f, 0.034f,
            12);
    kit_rod(&k, heft_v3(0, 0.083f, -0.49f), heft_v3(0, 0.083f, -0.55f), 0.021f, 0.03f, 10);
    along_barrel(&k, 0.074f, 0.2f, 0.218f, 0.038f);
    along_barrel(&k, 0.074f, 0.36f, 0.378f, 0.036f);
    kit_use(&k, SURFACE_EMBER, PALETTE_ICE);
    kit_box(&k, heft_v3(0, 0.075f, -0.07f), heft_v3(0.057f, 0.007f, 0.1f), 0.0f);
    return m;
}

// Sacking with rope round it, and a target on its front and back.
static void add_dummy_body(const kit *at) {
    static const kit_ring sack[] = {{{0, 0.72f, 0}, 0.16f, 0.13f, 0.2f, 0},
                                    {{0, 0.8f, 0}, 0.24f, 0.2f, 0.3f, PALETTE_LEATHER},
                                    {{0, 0.86f, 0}, 0.235f, 0.195f, 0.3f, 0},
                                    {{0, 1.0f, 0}, 0.28f, 0.23f, 0.3f, 0},
                                    {{0, 1.32f, 0}, 0.3f, 0.23f, 0.4f, 0},
                                    {{0, 1.44f, 0}, 0.22f, 0.17f, 0.3f, 0},
                                    {{0, 1.48f, 0}, 0.08f, 0.08f, 0, 0}};
    kit k = *at;
    kit_use(&k, SURFACE_PLAIN, 0xb89a68);
    kit_loft(&k, sack, COUNT_OF(sack), 12);
    kit_ellipsoid(&k, heft_v3(0, 1.61f, 0), heft_v3(0.15f, 0.17f, 0.15f), 10);
    for (int i = 0; i < 3; i++) {
        const float radius = 0.175f - 0.058f * (float)i, z = 0.24f + 0.004f * (float)i;
        k.rgb = i == 1 ? PALETTE_LINEN : PALETTE_RED;
        kit_rod(&k, heft_v3(0, 1.16f, -z), heft_v3(0, 1.16f, z), radius, radius, 14);
    }
    k.rgb = PALETTE_LEATHER;
    kit_rod(&k, heft_v3(0.055f, 1.6f, -0.145f), heft_v3(0.055f, 1.6f, 0.145f), 0.024f, 0.024f, 4);
    kit_rod(&k, heft_v3(-0.055f, 1.6f, -0.145f), heft_v3(-0.055f, 1.6f, 0.145f), 0.024f, 0.024f, 4);
}

model gear_dummy(void) {
    static const heft_vec2 helmet[] = {
        {0.22f, 1.65f}, {0.155f, 1.69f}, {0.12f, 1.78f}, {0.0f, 1.83f}};
    model m = {0};
    kit k = kit_start(&m);
    add_dummy_body(&k);
    kit_use(&k, SURFACE_GRAIN, PALETTE_DARK_WOOD);
    band(&k, 0.0f, 0.8f, 0.065f);
    kit_box(&k, heft_v3(0, 0.04f, 0), heft_v3(0.74f, 0.12f, 0.13f), 0.02f);
    kit_box(&k, heft_v3(0, 0.04f, 0), heft_v3(0.13f, 0.11f, 0.74f), 0.02f);
    kit_rod(&k, heft_v3(-0.62f, 1.33f, 0), heft_v3(0.62f, 1.33f, 0), 0.035f, 0.035f, 6);
    kit_use(&k, SURFACE_METAL, PALETTE_IRON);
    kit_lathe(&k, helmet, COUNT_OF(helmet), 10);
    kit_use(&k, SURFACE_GRAIN, PALETTE_STRAW);
    k.crease = 0.0f;
    k.roughen = 0.022f;
    kit_rod(&k, heft_v3(0, 0.78f, 0), heft_v3(0, 0.55f, 0), 0.15f, 0.23f, 12);
    kit_rod(&k, heft_v3(0.24f, 1.33f, 0), heft_v3(0.48f, 1.32f, 0), 0.07f, 0.11f, 8);
    kit_rod(&k, heft_v3(-0.24f, 1.33f, 0), heft_v3(-0.48f, 1.32f, 0), 0.07f, 0.11f, 8);
    return m;
}
