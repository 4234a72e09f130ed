#include "view/scene/scenery.h"

#include "files/pieces.h"
#include "shapes/kit.h"
#include "shapes/shapes.h"
#include "view/scene/ambience.h"

#include <string.h>

#define LOWEST_MARKED_LEDGE 1.15f // m; anyone can see that less is climbable
#define HIGHEST_MARKED_LEDGE 3.05f
#define ROUGH_SIZE 2.5f // m across an object whose bumps are as deep as the tuning says
#define FRESHNESS 1.35f // times as bright as its outside, that a broken stone shape is inside

// The inside of each material: paler and cleaner than its weathered outside.
static const struct {
    surface stuff;
    uint32_t rgb;
    float roughness;
    uint32_t outside; // the usual colour of its boxes
} insides[LEVEL_MATERIAL_COUNT] = {
    [LEVEL_STONE] = {SURFACE_ROCK, 0xc4aa84, 0.8f, 0xb09a80},
    [LEVEL_WOOD] = {SURFACE_GRAIN, 0xe8b671, 0.8f, 0x946c44},
    [LEVEL_METAL] = {SURFACE_METAL, 0xdfe5ea, 0.35f, 0x8d96a0},
    [LEVEL_GLASS] = {SURFACE_EMBER, 0x7fb5b5, 0.2f, 0x9fc8cc},
    [LEVEL_FLESH] = {SURFACE_PLAIN, 0xe0d2b0, 0.8f, 0xffffff},
};

bool scenery_is_shape(const sim_object *object, const char *name) {
    const char *shape = object->spec->shape;
    return name ? shape && strcmp(shape, name) == 0 : !object->model && !object->spec->enemy;
}

static void make_materials(scenery *set) {
    for (int i = 0; i < LEVEL_MATERIAL_COUNT; i++) {
        model box = {0};
        kit k = kit_start(&box);
        k.stuff = shape_box_surface((level_material)i);
        kit_box(&k, heft_v3(0.0f, 0.0f, 0.0f), heft_v3(1.0f, 1.0f, 1.0f), 0.0f);
        set->boxes[i] = upload_once(set->wardrobe->r, box);

        const uint32_t number = surface_material(&set->cuts, insides[i].stuff);
        set->cuts.materials.items[number].roughness = insides[i].roughness;
    }
}

// Whether someone who stands out from this point of a top edge could leap or mantle to it.
static bool is_ledge(const sim *s, heft_vec3 edge, heft_vec3 out) {
    const heft_query query = {.purpose = HEFT_PURPOSE_CLIMB,
                              .skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_BREAKABLE};
    const float lift = 0.3f, fall = lift + HIGHEST_MARKED_LEDGE;
    const heft_vec3 from = heft_add_scaled(heft_v3(edge.x, edge.y + lift, edge.z), out, 0.5f);
    heft_hit floor = {0}, wall = {0};
    return s->world.ray(s->world.user, from, heft_v3(0.0f, -fall, 0.0f), &query, &floor) &&
           edge.y - floor.point.y > LOWEST_MARKED_LEDGE &&
           !s->world.ray(s->world.user, from, heft_scale(out, -1.2f), &query, &wall);
}

static uint32_t find_ledges(const sim *s, const sim_object *object) {
    static const heft_vec3 sides[] = {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    const level_object *spec = object->spec;
    const heft_vec3 half = object->bounds.high;
    if (!scenery_is_shape(object, NULL) || spec->material != LEVEL_STONE || !spec->climbable ||
        !spec->solid || spec->breakable || spec->turn.pitch != 0.0f || spec->turn.roll != 0.0f ||
        heft_max(half.x, half.z) < 0.75f) {
        return 0;
    }
    uint32_t ledges = 0;
    const uint32_t tries = (uint32_t)heft_clamp(heft_max(half.x, half.z), 1.0f, 16.0f); // a side
    for (uint32_t i = 0; i < tries * COUNT_OF(sides); i++) {
        const heft_vec3 side = sides[i % 4];
        const uint32_t step = i / 4;
        const float along = (2.0f * (float)step + 1.0f) / (float)tries - 1.0f;
        const heft_vec3 edge =
            heft_v3(half.x * (side.x + side.z * along), half.y, half.z * (side.z + side.x * along));
        if (is_ledge(s, heft_transform_point(object->pose, edge),
                     heft_rotate(object->pose.rotation, side))) {
            ledges |= 1u << (i % 4);
        }
    }
    return ledges;
}

// A box takes the colour that it is given; a model's own colours are multiplied by it.
static heft_vec3 tint_of(const sim_object *object) {
    const level_object *spec = object->spec;
    if (!spec->has_colour) {
        return heft_v3(1.0f, 1.0f, 1.0f);
    }
    const heft_vec3 usual = colour_of(object->model ? 0xffffff : insides[spec->material].outside);
    const float least = 0.004f; // a tint of zero is no tint
    return heft_v3(heft_max(colour_to_linear(spec->colour[0]), least) / usual.x,
                   heft_max(colour_to_linear(spec->colour[1]), least) / usual.y,
                   heft_max(colour_to_linear(spec->colour[2]), least) / usual.z);
}

// Stone and clay are one colour right through, so an urn's shards have edges of its own.
static heft_vec3 inside_of(const sim_object *object) {
    const level_object *spec = object->spec;
    if (spec->breakable && spec->material == LEVEL_STONE && spec->shape && object->model) {
        return heft_scale(pieces_mean_colour(object->model), FRESHNESS);
    }
    return colour_of(insides[spec->material].rgb);
}

scenery scenery_create(wardrobe *w, const sim *s) {
    scenery set = {.wardrobe = w, .ground_height = s->player.motor.feet.y};
    make_materials(&set);
    set.dressing_count = s->level->objects.count;
    set.dressings = memory_take(s->level->objects.count, sizeof *set.dressings);
    for (uint32_t i = 0; i < s->level->objects.count; i++) {
        const sim_object *object = &s->objects[i];
        const level_object *spec = object->spec;
        if (spec->enemy) {
            continue;
        }
        set.dressings[i] =
            (dressing){object->model ? wardrobe_get(w, object->model) : set.boxes[spec->material],
                       tint_of(object), inside_of(object), find_ledges(s, object),
                       .burns = scenery_is_shape(object, "brazier")};
        const float floor = spec->at.y + (spec->model ? object->bounds.low : object->bounds.high).y;
        if (spec->solid) {
            set.ground_height = heft_min(set.ground_height, floor);
        }
    }
    return set;
}

static void forget_sections(const scenery *set, dressing *dress) {
    while (dress->sections.count > 0) {
        renderer_release(set->wardrobe->r, dress->sections.items[--dress->sections.count].model);
    }
}

void scenery_free(scenery *set) {
    for (uint32_t i = 0; i < set->dressing_count; i++) {
        forget_sections(set, &set->dressings[i]);
        free(set->dressings[i].sections.items);
    }
    for (uint32_t i = 0; i < set->pieces.count; i++) {
        renderer_release(set->wardrobe->r, set->pieces.items[i].model);
    }
    for (int i = 0; i < LEVEL_MATERIAL_COUNT; i++) {
        renderer_release(set->wardrobe->r, set->boxes[i]);
    }
    model_free(&set->cuts);
    free(set->pieces.items);
    free(set->dressings);
}

static void draw_object(const scenery *set, const showing *show, uint32_t index) {
    const sim_object *object = &show->s->objects[index];
    const dressing *dress = &set->dressings[index];
    const bool still = heft_distance(object->previous.position, object->pose.position) == 0.0f &&
                       object->spec->spin == 0.0f;
    const render_draw draw = {
        .model = dress->model,
        .pose = still ? object->pose
                      : heft_transform_blend(object->previous, object->pose, show->shot.blend),
        .scale = object->model ? heft_v3(1.0f, 1.0f, 1.0f) : object->spec->box,
        .tint = dress->tint,
        .ledges = dress->ledges,
        .seed = index,
        .screens = !object->model};
    renderer_draw(show->r, &draw);
    if (dress->burns) {
        const heft_vec3 coals = heft_v3(0.0f, 0.9f * object->bounds.high.y, 0.0f);
        ambience_draw_fire(show, heft_transform_point(draw.pose, coals), object->bounds.high.x,
                           index);
    }
}

// Only solid stone breaks rough. Bumps grow with an object that bursts whole, which bounds the
// triangles, and are the same on all its pieces, which therefore fit together.
static float rough_depth(const sim *s, const sim_object *object) {
    const level_object *spec = object->spec;
    const bool shell = spec->shape && shape_wall_thickness(spec->shape, spec->box) > 0.0f;
    const float size = object->structure
                           ? 1.0f
                           : heft_distance(object->bounds.low, object->bounds.high) / ROUGH_SIZE;
    const float depth = s->tuning.heft.fracture.rough_depth * heft_max(size, 1.0f);
    return spec->material == LEVEL_STONE && !shell ? heft_min(depth, 1.0f) : 0.0f;
}

static render_model *upload_broken(scenery *set, const sim *s, const sim_object *object,
                                   const model *source, const mesh *faces) {
    const level_material material = object->spec->material;
    const render_model *like = source ? wardrobe_get(set->wardrobe, source) : set->boxes[material];
    mesh rough = pieces_roughen(faces, rough_depth(s, object));
    model_material cut = set->cuts.materials.items[material];
    memcpy(cut.colour, &set->dressings[object - s->objects].inside, sizeof(heft_vec3));
    render_model *uploaded =
        renderer_upload_piece(set->wardrobe->r, rough.triangle_count ? &rough : faces, like, &cut);
    mesh_free(&rough);
    return uploaded;
}

// Both lists are in the order of their serials, and new pieces come at the end.
static void match_pieces(scenery *set, const sim *s) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < set->pieces.count; i++) {
        if (kept < s->pieces.count && s->pieces.items[kept].serial == set->pieces.items[i].serial) {
            set->pieces.items[kept++] = set->pieces.items[i];
        } else {
            renderer_release(set->wardrobe->r, set->pieces.items[i].model);
        }
    }
    set->pieces.count = kept;
    for (uint32_t i = kept; i < s->pieces.count; i++) {
        const sim_piece *piece = &s->pieces.items[i];
        *LIST_APPEND(set->pieces) =
            (shown_piece){piece->serial, upload_broken(set, s, &s->objects[piece->object],
                                                       piece->source, &piece->mesh)};
    }
}

static void draw_piece(const scenery *set, const showing *show, uint32_t index) {
    const sim_piece *piece = &show->s->pieces.items[index];
    const mesh_bounds whole = show->s->objects[piece->object].bounds;
    const float size = heft_max(piece->size, 1e-3f);
    heft_transform pose =
        blend_about(piece->previous, piece->pose, piece->centre, show->shot.blend);
    pose.position = heft_transform_point(pose, heft_scale(piece->centre, 1.0f - size));
    renderer_draw(show->r, &(render_draw){.model = set->pieces.items[index].model,
                                          .pose = pose,
                                          .scale = {size, size, size},
                                          .tint = set->dressings[piece->object].tint,
                                          .box = heft_subtract(whole.high, whole.low),
                                          .seed = piece->object});
}

static void draw_sections(scenery *set, const showing *show, uint32_t index) {
    const sim_object *object = &show->s->objects[index];
    dressing *dress = &set->dressings[index];
    while (dress->sections.count < object->section_count) {
        *LIST_APPEND(dress->sections) = (shown_piece){0};
    }
    render_draw draw = {.pose =
                            heft_transform_blend(object->previous, object->pose, show->shot.blend),
                        .scale = {1.0f, 1.0f, 1.0f},
                        .tint = dress->tint,
                        .box = heft_subtract(object->bounds.high, object->bounds.low),
                        .seed = index};
    for (uint32_t i = 0; i < object->section_count; i++) {
        const sim_section *section = &object->sections[i];
        shown_piece *shown = &dress->sections.items[i];
        if (shown->serial != section->serial) {
            renderer_release(set->wardrobe->r, shown->model);
            *shown = (shown_piece){section->serial, NULL};
            if (section->mesh.triangle_count > 0) {
                shown->model = upload_broken(set, show->s, object, object->model, &section->mesh);
            }
        }
        draw.model = shown->model;
        if (draw.model) {
            renderer_draw(show->r, &draw);
        }
    }
}

void scenery_draw(scenery *set, const showing *show) {
    for (uint32_t i = 0; i < show->s->level->objects.count; i++) {
        const sim_object *object = &show->s->objects[i];
        if (object->present && object->sections) {
            draw_sections(set, show, i);
        } else if (object->present && set->dressings[i].model) {
            forget_sections(set, &set->dressings[i]);
            draw_object(set, show, i);
        }
    }
    match_pieces(set, show->s);
    for (uint32_t i = 0; i < set->pieces.count; i++) {
        draw_piece(set, show, i);
    }
}
