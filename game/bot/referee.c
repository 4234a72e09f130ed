#include "bot/referee.h"

#define DEEPEST 0.01f    // m, of the capsule or the eye's sphere in anything
#define GRIP_SLACK 0.02f // m
#define CONTACTS 32
#define CRUSH_MARGIN 0.3f       // m round the capsule in which a moving body explains a crush
#define CRUSH_GRACE 0.5f        // s
#define LONGEST_UNSETTLED 30.0f // s in the air, rolling, staggered, crushed or climbing
#define LINGER_RADIUS 0.25f     // m
#define LINGER_TIME 4.0f        // s, after which it must prove that it can leave

static heft_query query_of(const sim *s, uint32_t skip_flags) {
    return (heft_query){
        .ignore = {s->player_body}, .ignore_count = 1, .skip_flags = skip_flags | HEFT_BODY_DEBRIS};
}

static bool deepest_in(const sim *s, heft_capsule capsule, uint32_t skip_flags, heft_hit *hit) {
    const heft_query query = query_of(s, skip_flags);
    return s->world.contacts(s->world.user, &capsule, &query, hit, 1) > 0;
}

static bool sphere_touches(const sim *s, heft_vec3 centre, float radius, heft_hit *hit) {
    return deepest_in(s, (heft_capsule){centre, centre, radius}, HEFT_BODY_CHARACTER, hit);
}

static bool line_hits(const sim *s, heft_vec3 from, heft_vec3 to, heft_hit *hit) {
    const heft_query query = query_of(s, HEFT_BODY_CHARACTER);
    return heft_distance(from, to) > 1e-4f &&
           s->world.ray(s->world.user, from, heft_subtract(to, from), &query, hit);
}

static const char *name_of(const sim *s, const heft_hit *hit) {
    return sim_object_name(s, sim_hit_object(hit));
}

static const sim_object *object_of(const sim *s, const heft_hit *hit) {
    const uint32_t index = sim_hit_object(hit);
    return index < s->level->objects.count ? &s->objects[index] : NULL;
}

// Where the object's last move would have taken a point that is fixed to it.
static heft_vec3 carry(const sim_object *object, heft_vec3 point) {
    return heft_transform_point(
        object->pose, heft_transform_point(heft_transform_invert(object->previous), point));
}

static bool has_event(const sim *s, uint32_t type) {
    for (uint32_t i = 0; i < s->events.count; i++) {
        if (s->events.items[i].base.type == type) {
            return true;
        }
    }
    return false;
}

static bool check_numbers(const sim *s, failure *error) {
    const heft_player *p = &s->player;
    const heft_vec3 angles = heft_v3(p->motor.yaw, p->aim.yaw, p->aim.pitch);
    const heft_vec3 vectors[] = {
        p->motor.feet,           p->motor.velocity, p->camera.eye,        p->climb.holds[0].point,
        p->climb.holds[1].point, p->target,         p->axe.pose.position, angles};
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        if (!isfinite(vectors[i].x + vectors[i].y + vectors[i].z)) {
            return FAIL(error, "the player's state is not finite");
        }
    }
    return true;
}

static bool is_near_a_mover(const sim *s, heft_capsule capsule) {
    const heft_query query = query_of(s, 0);
    heft_hit hits[CONTACTS];
    capsule.radius += CRUSH_MARGIN;
    const uint32_t count = s->world.contacts(s->world.user, &capsule, &query, hits, CONTACTS);
    for (uint32_t i = 0; i < count; i++) {
        const sim_object *object = object_of(s, &hits[i]);
        if (physics_mass(s->physics, hits[i].body) > 0.0f) {
            return true;
        }
        if (object && heft_hash(0, &object->pose, sizeof object->pose) !=
                          heft_hash(0, &object->previous, sizeof object->previous)) {
            return true;
        }
    }
    return false;
}

static bool check_capsule(referee *r, const sim *s, failure *error) {
    const heft_motor *motor = &s->player.motor;
    const heft_capsule capsule = heft_motor_current_capsule(motor, &s->tuning.heft.motor);
    heft_hit hit;
    if (!deepest_in(s, capsule, 0, &hit) || hit.depth <= DEEPEST) {
        return true;
    }
    if (is_near_a_mover(s, capsule)) {
        r->disturbed = CRUSH_GRACE;
    }
    return (motor->crushed > 0 && r->disturbed > 0) ||
           FAIL(error, "the capsule is %.3f m deep in %s", (double)hit.depth, name_of(s, &hit));
}

// A moving body is crossed only if the path crosses it in its own frame.
static bool check_passage(const sim *s, failure *error) {
    const heft_vec3 middle =
        heft_v3(0, heft_min(s->player.motor.height, s->previous_player.motor.height) / 2, 0);
    const heft_vec3 to = heft_add(s->player.motor.feet, middle);
    heft_vec3 from = heft_add(s->previous_player.motor.feet, middle);
    heft_hit hit;
    if (!line_hits(s, from, to, &hit)) {
        return true;
    }
    const sim_object *object = object_of(s, &hit);
    heft_hit again = hit;
    if (object) {
        from = carry(object, from);
    }
    return !line_hits(s, from, to, &again) || again.body != hit.body ||
           FAIL(error, "the player passed through %s", name_of(s, &hit));
}

// A pole may stand between the eye and the character, and a wall may not.
static bool is_wall(const sim *s, heft_vec3 from, heft_vec3 point) {
    const heft_quat frame = heft_quat_look(heft_subtract(point, from), heft_v3(0, 1, 0));
    for (int ring = 1; ring <= 4; ring++) {
        for (int i = 0; i < 8; i++) {
            const float angle = HEFT_PI / 4 * (float)i;
            const heft_vec3 aside = heft_v3(heft_cos(angle), heft_sin(angle), 0);
            const heft_vec3 line = heft_subtract(
                heft_add_scaled(point, heft_rotate(frame, aside), 0.16f * (float)ring), from);
            const heft_vec3 past = heft_add_scaled(line, heft_normalize(line), 0.27f * (float)ring);
            heft_hit hit;
            if (!line_hits(s, from, heft_add(from, past), &hit)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_camera(const sim *s, failure *error) {
    const heft_camera *camera = &s->player.camera;
    const heft_vec3 chest = heft_add(s->player.motor.feet, heft_v3(0, 1, 0));
    heft_hit hit;
    if (sphere_touches(s, camera->eye, s->tuning.heft.camera.radius - DEEPEST, &hit)) {
        return FAIL(error, "the camera is %.3f m into %s", (double)hit.depth, name_of(s, &hit));
    }
    if (line_hits(s, camera->pivot, camera->eye, &hit) && is_wall(s, camera->pivot, hit.point)) {
        return FAIL(error, "the camera is behind %s", name_of(s, &hit));
    }
    return !line_hits(s, chest, camera->pivot, &hit) || !is_wall(s, chest, hit.point) ||
           FAIL(error, "the camera's pivot is behind %s", name_of(s, &hit));
}

// Close to the grip there is solid, and open air both above it and before it. Other bodies may
// have come over it since, so only the gripped one counts. On a surface, solid is enough.
static bool check_grip(const sim *s, heft_handhold hold, heft_body_id body, failure *error) {
    const heft_vec3 out = heft_add_scaled(hold.point, hold.normal, GRIP_SLACK);
    const heft_vec3 in = heft_add_scaled(hold.point, hold.normal, -GRIP_SLACK);
    const heft_vec3 up = heft_v3(0, GRIP_SLACK, 0);
    heft_hit hit;
    if (!sphere_touches(s, hold.point, GRIP_SLACK, &hit)) {
        return FAIL(error, "a gripping hand holds nothing");
    }
    heft_query surfaces = query_of(s, 0);
    surfaces.need_flags = HEFT_BODY_SURFACE;
    const heft_capsule hand = {hold.point, hold.point, GRIP_SLACK};
    if (s->world.contacts(s->world.user, &hand, &surfaces, &hit, 1) > 0) {
        return true;
    }
    const bool on_top =
        line_hits(s, heft_add(out, up), heft_add_scaled(out, up, -0.1f), &hit) && hit.body == body;
    const bool on_face =
        line_hits(s, heft_add_scaled(out, up, 4), heft_add_scaled(in, up, 4), &hit) &&
        hit.body == body;
    return (!on_top && !on_face) ||
           FAIL(error, "a gripping hand is away from the edge of %s", name_of(s, &hit));
}

static bool check_hands(const sim *s, failure *error) {
    const heft_climb *climb = &s->player.climb;
    for (int side = HEFT_LEFT; side <= HEFT_RIGHT && climb->phase != HEFT_CLIMB_NONE; side++) {
        if (climb->holds[side].lift == 0 &&
            !check_grip(s, climb->holds[side], climb->inner.hands[side].body, error)) {
            return false;
        }
    }
    return true;
}

// Whether a copy of the player gets away, by jumping, crouching or letting go toward `yaw`.
static bool can_leave_toward(const sim *s, float yaw, bool crouch) {
    const heft_tuning *tuning = &s->tuning.heft;
    const heft_context context = {.world = &s->world, .self = s->player_body, .dt = 1.0f / 30};
    const heft_climb_input input = {
        .motor = {.move = heft_direction(yaw, 0), .jump = !crouch, .crouch = crouch},
        .stick = {0, -1}};
    heft_motor motor = s->player.motor;
    heft_climb climb = s->player.climb;
    for (int tick = 0; tick < 60; tick++) {
        heft_climb_step(&climb, &tuning->climb, &motor, &tuning->motor, &input, &context);
        if (heft_distance(motor.feet, s->player.motor.feet) > LINGER_RADIUS) {
            return true;
        }
    }
    return false;
}

static bool check_freedom(referee *r, const sim *s, failure *error) {
    const heft_motor *motor = &s->player.motor;
    const float dt = 1 / (float)s->hz;
    const bool settled = motor->crushed <= 0 && (motor->mode == HEFT_MOTOR_GROUND ||
                                                 s->player.climb.phase == HEFT_CLIMB_HANG ||
                                                 s->player.climb.phase == HEFT_CLIMB_SURFACE);
    r->unsettled = settled ? 0 : r->unsettled + dt;
    if (r->unsettled > LONGEST_UNSETTLED) {
        return FAIL(error, "the player has neither stood nor hung for %.0f s",
                    (double)r->unsettled);
    }
    r->lingering += dt;
    const bool has_left = heft_distance(motor->feet, r->lingers_at) > LINGER_RADIUS;
    if (!has_left && (r->lingering < LINGER_TIME || r->disturbed > 0)) {
        return true;
    }
    r->lingers_at = motor->feet;
    r->lingering = 0;
    for (int i = 0; i < 16; i++) {
        if (has_left || can_leave_toward(s, HEFT_PI / 4 * (float)i, i >= 8)) {
            return true;
        }
    }
    return FAIL(error, "the player is stuck");
}

bool referee_check(referee *r, const sim *s, failure *error) {
    r->disturbed -= 1 / (float)s->hz;
    if (!check_numbers(s, error)) {
        return false;
    }
    // What has just come back has not been stepped yet.
    if (has_event(s, SIM_EVENT_RESPAWN) || s->tick == 1) {
        *r = (referee){.disturbed = CRUSH_GRACE};
        return true;
    }
    if (!check_capsule(r, s, error) || !check_freedom(r, s, error)) {
        return false;
    }
    if (s->player.motor.crushed > 0 || s->previous_player.motor.crushed > 0) {
        return true;
    }
    return check_passage(s, error) && check_camera(s, error) && check_hands(s, error);
}
