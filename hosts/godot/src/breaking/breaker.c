#include "breaker.h"

#include "resources/tuning.h"
#include "shared/events.h"
#include "world/flags.h"

#define LOOSEN_MARGIN 0.3f // m past what breaks within which things may have rested on it
#define CHEST_HEIGHT 1.3f  // m above the feet of whoever swings

void breaker_unmark(breaker *self) {
    gd_value body = gd_object(self->marked);
    GD_CALL(body, "set_meta", FLAGS_OWN_META, GD_NIL);
    GD_CALL(body, "set_meta", EVENTS_TAKER_META, GD_NIL);
    self->marked = 0;
}

// While it has health left it is no breakable to the weapons, so that they do not pass through it.
void breaker_mark(breaker *self) {
    gd_value body = subject_find(gd_self(self)).body;
    self->marked = gd_to_id(body);
    GD_CALL(body, "set_meta", FLAGS_OWN_META,
            substance_flags(self->substance) | (self->health > 0 ? 0 : HEFT_BODY_BREAKABLE));
    GD_CALL(body, "set_meta", EVENTS_TAKER_META, self->base.id);
}

void breaker_release(breaker *self) {
    heft_solid_release(self->solid);
    self->solid = NULL;
    rubble_release(self->rubble);
    self->rubble = NULL;
    sections_release(&self->sections);
    self->prepared = false;
}

// The first material suits the inside better than Godot's plain white, unless it has a picture on
// it.
static gd_value default_cut_material(const breaker *self, gd_value materials) {
    static const heft_colour colours[HEFT_SUBSTANCE_COUNT] = {
        [HEFT_SUBSTANCE_STONE] = {0.62f, 0.6f, 0.56f, 1},
        [HEFT_SUBSTANCE_WOOD] = {0.8f, 0.63f, 0.4f, 1},
        [HEFT_SUBSTANCE_METAL] = {0.7f, 0.72f, 0.75f, 1},
        [HEFT_SUBSTANCE_GLASS] = {0.7f, 0.9f, 0.88f, 1},
        [HEFT_SUBSTANCE_CLAY] = {0.75f, 0.45f, 0.3f, 1}};
    gd_value first = GD_GET(materials, 0);
    if (gd_is_nil(first) ||
        (gd_is(first, "BaseMaterial3D") && gd_is_nil(GD_GET(first, "albedo_texture")) &&
         !gd_to_bool(GD_GET(first, "vertex_color_use_as_albedo")))) {
        return first;
    }
    gd_value plain = gd_new("StandardMaterial3D");
    GD_CALL(plain, "set_albedo", gd_wrap(GD_TYPE(COLOR), &colours[self->substance]));
    return plain;
}

static rubble *make_rubble(const breaker *self, const subject *of) {
    const heft_tuning *tuning = tuning_values(self->tuning);
    rubble *made = gd_allocate(sizeof *made);
    *made =
        (rubble){.users = 1,
                 .breakable = self->base.id,
                 .def = tuning->fracture,
                 .structure_def = tuning->structure,
                 .render_layers = gd_to_count(GD_CALL(GD_GET(of->instances, 0), "get_layer_mask")),
                 .substance = self->substance};
    // A tuning's own pattern and density go before those of the substance.
    const heft_fracture_def *usual = &tuning_values(GD_NIL)->fracture;
    heft_substance_apply(self->substance, &made->def, &made->structure_def);
    if (tuning->fracture.pattern != usual->pattern) {
        made->def.pattern = tuning->fracture.pattern;
    }
    if (tuning->fracture.density != usual->density) {
        made->def.density = tuning->fracture.density;
    }
    gd_hold(&made->materials, gd_array());
    return made;
}

static void measure(breaker *self, const soup *all) {
    heft_vec3 low = all->vertices[0].position;
    heft_vec3 high = low;
    for (uint32_t i = 1; i < all->vertex_count; i++) {
        heft_vec3 at = all->vertices[i].position;
        low = heft_v3(heft_min(low.x, at.x), heft_min(low.y, at.y), heft_min(low.z, at.z));
        high = heft_v3(heft_max(high.x, at.x), heft_max(high.y, at.y), heft_max(high.z, at.z));
    }
    self->extent = heft_subtract(high, low);
    self->centre = heft_lerp(low, high, 0.5f);
}

static bool is_local(const breaker *self, const subject *of) {
    float size = heft_max(self->extent.x, heft_max(self->extent.y, self->extent.z));
    bool fixed = gd_is(of->body, "StaticBody3D") || gd_is(of->body, "CSGShape3D");
    return fixed && (self->mode == BREAKER_LOCAL ||
                     (self->mode == BREAKER_AUTOMATIC && size > HEFT_LARGEST_PROP));
}

static heft_anchors anchors_of(breaker *self, gd_value body) {
    const heft_world *world = view_begin(&self->view, UINT32_MAX);
    const mirror_body *known = view_body(&self->view, body);
    return (heft_anchors){gd_affine_pose(gd_to_affine(GD_CALL(body, "get_global_transform"))),
                          world, known != NULL ? known->id : 0};
}

static const char *prepare(breaker *self, const subject *of) {
    const char *fault = subject_fault(of);
    if (fault != NULL) {
        return fault;
    }
    self->rubble = make_rubble(self, of);
    soup all = subject_read(of, self->rubble->materials);
    fault = soup_prepare(&all, &self->rubble->def, &self->solid);
    if (fault == NULL) {
        measure(self, &all);
    }
    soup_release(&all);
    if (fault == NULL && is_local(self, of)) {
        heft_anchors anchors = anchors_of(self, of->body);
        heft_status status =
            heft_structure_create(self->solid, &self->rubble->structure_def, &self->rubble->def,
                                  &anchors, &gd_allocator, &self->rubble->structure);
        fault = status != HEFT_OK
                    ? gd_format("it cannot take local damage: %s", heft_status_text(status))
                    : NULL;
    }
    return fault;
}

// What may have changed since it was prepared, and is not worth preparing again for.
static void brief_rubble(breaker *self, const subject *of) {
    rubble *shared = self->rubble;
    shared->parent = gd_to_id(GD_CALL(of->top, "get_parent"));
    shared->lifetime = self->piece_lifetime;
    shared->layer = gd_to_count(GD_CALL(of->body, "get_collision_layer"));
    shared->mask = gd_to_count(GD_CALL(of->body, "get_collision_mask")) | shared->layer;
    if (!gd_is_nil(self->cut_material)) {
        gd_hold(&shared->cut_material, self->cut_material);
    } else if (gd_is_nil(shared->cut_material)) {
        gd_hold(&shared->cut_material, default_cut_material(self, shared->materials));
    }
}

static uint64_t signature_of(const breaker *self, const subject *of) {
    const heft_tuning *tuning = tuning_values(self->tuning);
    const uint32_t choices[] = {self->mode, self->substance};
    uint64_t hash = heft_hash(subject_signature(of), choices, sizeof choices);
    hash = heft_hash(hash, &tuning->fracture, sizeof tuning->fracture);
    return heft_hash(hash, &tuning->structure, sizeof tuning->structure);
}

bool breaker_prepare(breaker *self) {
    if (self->broken || self->view.mirror == NULL) {
        return false;
    }
    subject of = subject_find(gd_self(self));
    uint64_t signature = signature_of(self, &of);
    if (!self->prepared || (self->sections.body == 0 && signature != self->signature)) {
        breaker_release(self);
        const char *fault = prepare(self, &of);
        if (fault != NULL) {
            gd_error(gd_self(self), fault);
            breaker_release(self);
            breaker_unmark(self);
        } else {
            breaker_mark(self);
        }
        self->prepared = true;
        self->signature = signature;
    }
    if (self->rubble != NULL) {
        brief_rubble(self, &of);
    }
    return self->rubble != NULL;
}

static gd_value standing_body(const breaker *self) {
    return self->sections.body != 0 ? gd_object(self->sections.body)
                                    : subject_find(gd_self(self)).body;
}

static void loosen_all(const breaker *self, const breakup *b) {
    breakup_loosen(b, heft_transform_point(b->breakage.pose, self->centre),
                   heft_length(self->extent) / 2 + LOOSEN_MARGIN);
}

static void finish(breaker *self, const breakup *b) {
    subject of = subject_find(gd_self(self));
    self->broken = true;
    breaker_unmark(self);
    subject_withdraw(&of);
    view_dismiss(&self->view, of.body);
    loosen_all(self, b);
    gd_emit(gd_self(self), "destroyed", NULL, 0);
    if (self->frees_parent) {
        GD_CALL(of.top, "queue_free");
    } else if (gd_is(of.body, "RigidBody3D")) {
        GD_CALL(of.body, "set_freeze_enabled", true);
    }
}

static void apply(breaker *self, breakup *b, heft_status status,
                  const heft_structure_changes *changes) {
    if (status != HEFT_OK) {
        gd_error(gd_self(self), gd_format("the damage was refused: %s", heft_status_text(status)));
        return;
    }
    if (changes->section_count + changes->piece_count + changes->crumb_count == 0) {
        return;
    }
    bool first = self->sections.body == 0;
    if (first) {
        subject of = subject_find(gd_self(self));
        sections_open(&self->sections, &of, self->rubble);
    }
    breakup_apply(b, changes, standing_body(self));
    bool collapsed = changes->collapsed_volume > 0;
    if (!first || heft_structure_show(self->rubble->structure, &changes) == HEFT_OK) {
        sections_update(&self->sections, self->rubble, changes);
    }
    if (heft_structure_get_info(self->rubble->structure).triangle_count == 0) {
        finish(self, b);
    } else if (collapsed || b->reach == 0) {
        loosen_all(self, b);
    } else {
        breakup_loosen(b, b->point, b->reach + LOOSEN_MARGIN);
    }
    GD_CALL(gd_self(self), "set_physics_process", true);
}

static void chip(breaker *self, breakup *b, const heft_structure_hit_input *input) {
    const heft_structure_changes *changes;
    b->reach = 1.5f * input->radius;
    heft_status status = heft_structure_hit(self->rubble->structure, input, &changes);
    apply(self, b, status, changes);
}

void breaker_cut(breaker *self, heft_fracture_input blow, const heft_vec3 *normal) {
    if (self->sections.body != 0) {
        gd_error(gd_self(self),
                 "it has local damage, so it cannot be burst or sliced whole; use blast");
        return;
    }
    breakup b = breakup_begin(self->rubble, &self->view, standing_body(self), GD_NIL);
    heft_transform to_local = heft_transform_invert(b.breakage.pose);
    b.point = blow.point;
    b.direction = heft_normalize(blow.direction);
    blow.point = heft_transform_point(to_local, blow.point);
    blow.direction = heft_rotate(to_local.rotation, blow.direction);
    heft_vec3 across = normal != NULL ? heft_rotate(to_local.rotation, *normal) : heft_v3(0, 0, 0);
    if (breakup_cut(&b, self->solid, &self->rubble->def, &blow, normal != NULL ? &across : NULL)) {
        finish(self, &b);
    }
}

// Null unless it is wood, and the hit is one that slices.
static heft_debris *slice_by(const breaker *self, const breakup *b, const heft_event *hit) {
    heft_debris *halves = NULL;
    if (self->substance == HEFT_SUBSTANCE_WOOD && gd_is(b->source, "Node3D")) {
        heft_vec3 chest = gd_to_vector3(GD_CALL(b->source, "get_global_position"));
        chest.y += CHEST_HEIGHT;
        heft_breakage_slice(self->solid, &self->rubble->def, &b->breakage, hit, chest,
                            &gd_allocator, &halves);
    }
    return halves;
}

void breaker_take_hit(breaker *self, gd_value details) {
    heft_event hit = events_read(details);
    breakup b = breakup_begin(self->rubble, &self->view, standing_body(self), details);
    hit.flags |= HEFT_BODY_BREAKABLE;
    heft_structure_hit_input input =
        heft_structure_blow(&self->rubble->structure_def, &b.breakage, &hit);
    if (!(input.radius > 0)) {
        return;
    }
    if (self->health > 0) {
        self->health = heft_max(self->health - gd_to_float(GD_GET(details, "damage")), 0);
        if (self->health > 0) {
            return;
        }
        breaker_mark(self);
    }
    if (self->rubble->structure != NULL) {
        chip(self, &b, &input);
        return;
    }
    heft_debris *halves = slice_by(self, &b, &hit);
    heft_fracture_input blow = heft_breakage_blow(&b.breakage, &hit);
    if (halves != NULL) {
        breakup_scatter(&b, halves);
        finish(self, &b);
    } else if (breakup_cut(&b, self->solid, &self->rubble->def, &blow, NULL)) {
        finish(self, &b);
    }
}

void breaker_blast(breaker *self, heft_vec3 point, float radius, heft_vec3 direction) {
    breakup b = breakup_begin(self->rubble, &self->view, standing_body(self), GD_NIL);
    heft_transform to_local = heft_transform_invert(b.breakage.pose);
    heft_vec3 local = heft_transform_point(to_local, point);
    uint64_t seed = heft_hash(0, &local, sizeof local);
    heft_vec3 off = heft_subtract(local, self->centre);
    heft_vec3 outside = {heft_max(fabsf(off.x) - self->extent.x / 2, 0),
                         heft_max(fabsf(off.y) - self->extent.y / 2, 0),
                         heft_max(fabsf(off.z) - self->extent.z / 2, 0)};
    if (heft_length(outside) > radius) {
        return;
    }
    if (self->rubble->structure == NULL) {
        breaker_cut(self,
                    (heft_fracture_input){
                        .point = point, .direction = direction, .strength = 1, .seed = seed},
                    NULL);
        return;
    }
    b.point = point;
    b.direction = heft_normalize(direction);
    chip(self, &b,
         &(heft_structure_hit_input){local, radius, heft_rotate(to_local.rotation, direction), 1,
                                     seed});
}

static breakup begin_unprovoked(breaker *self) {
    breakup b = breakup_begin(self->rubble, &self->view, standing_body(self), GD_NIL);
    b.point = heft_transform_point(b.breakage.pose, self->centre);
    return b;
}

void breaker_check_anchors(breaker *self) {
    if (self->rubble->structure == NULL) {
        return;
    }
    breakup b = begin_unprovoked(self);
    heft_anchors anchors = anchors_of(self, b.body);
    const heft_structure_changes *changes;
    heft_status status = heft_structure_reanchor(self->rubble->structure, &anchors, &changes);
    apply(self, &b, status, changes);
    GD_CALL(gd_self(self), "set_physics_process", true);
}

bool breaker_step(breaker *self, float dt) {
    if (self->broken || self->rubble == NULL || self->rubble->structure == NULL ||
        heft_structure_get_info(self->rubble->structure).settled) {
        return false;
    }
    breakup b = begin_unprovoked(self);
    const heft_structure_changes *changes;
    heft_status status = heft_structure_step(self->rubble->structure, dt, &changes);
    apply(self, &b, status, changes);
    return status == HEFT_OK;
}
