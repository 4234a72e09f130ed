#include "site.h"

#include <stdlib.h>
#include <string.h>

#define MOST_TICKS 5000u
// m in front of a face, at which there must be air.
#define CLEARANCE 2e-5f

heft_structure_def site_rigid_def(void) {
    heft_structure_def def = heft_structure_default_def();
    def.tension = def.compression = def.shear = 0.0f;
    return def;
}

heft_solid *site_block(heft_vec3 size) {
    mesh m = {0};
    figure_box(&m, (heft_vec3){0, size.y / 2, 0}, size, 0);
    return smash_prepare(&m, NULL);
}

site site_make(heft_solid *solid, const heft_structure_def *def, const heft_anchors *anchors) {
    heft_fracture_def fracture = heft_fracture_default_def();
    fracture.density = SITE_STONE;
    fracture.launch_mass = 25.0f;
    site s = {0};
    assert_ok(heft_structure_create(solid, def, &fracture, anchors, NULL, &s.structure));
    heft_solid_release(solid);
    s.section_count = heft_structure_get_info(s.structure).section_count;
    s.sections = calloc(s.section_count, sizeof *s.sections);
    assert_ok(heft_structure_show(s.structure, &s.changes));
    assert_int_equal(s.changes->section_count, s.section_count);
    site_apply(&s);
    s.whole = site_volume(&s);
    return s;
}

void site_free(site *s) {
    for (uint32_t i = 0; i < s->section_count; i++) {
        mesh_free(&s->sections[i]);
    }
    free(s->sections);
    heft_structure_release(s->structure);
}

double site_rubble(const heft_structure_changes *changes) {
    double volume = 0.0;
    for (uint32_t i = 0; i < changes->piece_count; i++) {
        const inspection found = inspect_piece(&changes->pieces[i]);
        if (found.fault) {
            fail_msg("piece %u of %g m^3: %s", i, (double)changes->pieces[i].volume, found.fault);
        }
        volume += found.volume;
    }
    for (uint32_t i = 0; i < changes->crumb_count; i++) {
        assert_true(changes->crumbs[i].volume > 0.0f);
        assert_true(isfinite(heft_length(changes->crumbs[i].velocity)));
        volume += changes->crumbs[i].volume;
    }
    return volume;
}

void site_apply(site *s) {
    const heft_structure_changes *changes = s->changes;
    for (uint32_t i = 0; i < changes->section_count; i++) {
        const heft_section_mesh *section = &changes->sections[i];
        assert_true(section->index < s->section_count);
        mesh_free(&s->sections[section->index]);
        s->sections[section->index] = pieces_copy_section(section, HEFT_CUT_MATERIAL);
    }
    const double rubble = site_rubble(changes);
    assert_near(changes->freed_volume + changes->collapsed_volume, rubble, 1e-5 * rubble);
    s->freed += changes->freed_volume;
    s->collapsed += changes->collapsed_volume;
}

void site_hit(site *s, heft_structure_hit_input hit) {
    assert_ok(heft_structure_hit(s->structure, &hit, &s->changes));
    if (hit.fallen == 0) {
        site_apply(s);
    } else {
        assert_int_equal(s->changes->section_count, 0);
    }
}

void site_shoot(site *s, heft_vec3 point, float radius, uint64_t seed) {
    site_hit(s, (heft_structure_hit_input){point, radius, {0, 0, -1}, 1.0f, .seed = seed});
}

uint32_t site_settle(site *s) {
    uint32_t ticks = 0;
    for (; !heft_structure_get_info(s->structure).settled; ticks++) {
        assert_true(ticks < MOST_TICKS);
        assert_ok(heft_structure_step(s->structure, SITE_TICK, &s->changes));
        site_apply(s);
    }
    return ticks;
}

// The corners of all the sections' triangles, in threes.
static heft_vec3 *gather_corners(const site *s, uint32_t *count) {
    *count = 0;
    for (uint32_t i = 0; i < s->section_count; i++) {
        *count += 3 * s->sections[i].triangle_count;
    }
    heft_vec3 *corners = calloc(*count + 1, sizeof *corners);
    for (uint32_t i = 0, written = 0; i < s->section_count; i++) {
        const mesh *m = &s->sections[i];
        for (uint32_t k = 0; k < 3 * m->triangle_count; k++) {
            corners[written++] = m->vertices[m->indices[k]].position;
        }
    }
    return corners;
}

static double cone_volume(const heft_vec3 *t) {
    return (t[0].x * ((double)t[1].y * t[2].z - (double)t[1].z * t[2].y) +
            t[0].y * ((double)t[1].z * t[2].x - (double)t[1].x * t[2].z) +
            t[0].z * ((double)t[1].x * t[2].y - (double)t[1].y * t[2].x)) /
           6.0;
}

static uint64_t corner_key(heft_vec3 p) {
    const uint64_t hash = heft_hash(0, (float[]){p.x + 0.0f, p.y + 0.0f, p.z + 0.0f}, 12);
    return hash ^ hash >> 29;
}

double site_volume(const site *s) {
    uint32_t count;
    heft_vec3 *corners = gather_corners(s, &count);
    double volume = 0.0;
    uint64_t rim = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t from = corner_key(corners[i]);
        const uint64_t to = corner_key(corners[i % 3 == 2 ? i - 2 : i + 1]);
        rim += from * (to >> 7) - to * (from >> 7);
        volume += i % 3 == 0 ? cone_volume(corners + i) : 0.0;
    }
    free(corners);
    assert_int_equal(rim, 0);
    assert_int_equal(count / 3, heft_structure_get_info(s->structure).triangle_count);
    return volume;
}

// Counts the crossings of a ray along +Z.
static bool is_inside(const heft_vec3 *corners, uint32_t count, heft_vec3 p) {
    int winding = 0;
    for (const heft_vec3 *t = corners; t < corners + count; t += 3) {
        if ((t[0].x < p.x) == (t[1].x < p.x) && (t[0].x < p.x) == (t[2].x < p.x)) {
            continue;
        }
        double sides[3];
        for (int k = 0; k < 3; k++) {
            const heft_vec3 a = t[(k + 1) % 3];
            const heft_vec3 b = t[(k + 2) % 3];
            sides[k] = ((double)a.x - p.x) * ((double)b.y - p.y) -
                       ((double)a.y - p.y) * ((double)b.x - p.x);
        }
        const double sum = sides[0] + sides[1] + sides[2];
        if (sides[0] * sum > 0 && sides[1] * sum > 0 && sides[2] * sum > 0 &&
            (sides[0] * t[0].z + sides[1] * t[1].z + sides[2] * t[2].z) / sum > p.z) {
            winding += sum > 0 ? 1 : -1;
        }
    }
    return winding > 0;
}

bool site_holds(const site *s, heft_vec3 point) {
    uint32_t count;
    heft_vec3 *corners = gather_corners(s, &count);
    const bool inside = is_inside(corners, count, point);
    free(corners);
    return inside;
}

double site_hidden_area(const site *s) {
    uint32_t count;
    heft_vec3 *corners = gather_corners(s, &count);
    double hidden = 0.0;
    for (const heft_vec3 *t = corners; t < corners + count; t += 3) {
        const heft_vec3 normal = heft_cross(heft_subtract(t[1], t[0]), heft_subtract(t[2], t[0]));
        const heft_vec3 centre = heft_lerp(heft_lerp(t[0], t[1], 0.5f), t[2], 1.0f / 3.0f);
        const float twice = heft_length(normal);
        if (twice > 0.0f &&
            is_inside(corners, count, heft_add_scaled(centre, normal, CLEARANCE / twice))) {
            hidden += twice / 2.0;
        }
    }
    free(corners);
    return hidden;
}

static uint32_t root_of(uint32_t *parents, uint32_t i) {
    while (parents[i] != i) {
        i = parents[i] = parents[parents[i]];
    }
    return i;
}

static int compare_keys(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint64_t));
}

uint32_t site_floating_parts(const site *s, float ground) {
    uint32_t count;
    heft_vec3 *corners = gather_corners(s, &count);
    struct {
        uint64_t key;
        uint32_t triangle;
    } *keys = calloc(count + 1, sizeof *keys);
    uint32_t *parents = calloc(count + 1, sizeof *parents);
    double *volumes = calloc(count + 1, sizeof *volumes);
    for (uint32_t i = 0; i < count; i++) {
        keys[i].key = corner_key(corners[i]);
        keys[i].triangle = i / 3;
        parents[i] = i;
    }
    qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 1; i < count; i++) {
        if (keys[i].key == keys[i - 1].key) {
            const uint32_t root = root_of(parents, keys[i].triangle);
            parents[root] = root_of(parents, keys[i - 1].triangle);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        double *volume = &volumes[root_of(parents, i / 3)];
        *volume += corners[i].y <= ground + 1e-4f ? -INFINITY : cone_volume(corners + i - i % 3);
    }
    uint32_t floating = 0;
    for (uint32_t i = 0; i < count / 3; i++) {
        floating += volumes[i] > 1e-12;
    }
    free(volumes);
    free(parents);
    free(keys);
    free(corners);
    return floating;
}

uint64_t site_hash(const heft_structure *structure) {
    size_t size;
    assert_ok(heft_structure_save(structure, NULL, 0, &size));
    void *bytes = malloc(size);
    assert_ok(heft_structure_save(structure, bytes, size, &size));
    const uint64_t hash = heft_hash(0, bytes, size);
    free(bytes);
    return hash;
}
