#include "walker.h"

#define DEEPEST 0.003f // m
#define GRIP_SLACK 0.02f

walker walker_make(scene *s, heft_vec3 feet, float yaw) {
    walker w = {.scene = s,
                .motor_def = heft_motor_default_def(),
                .climb_def = heft_climb_default_def(),
                .camera_def = heft_camera_default_def(),
                .view.look.yaw = yaw};
    assert_ok(heft_motor_init(&w.motor, feet, yaw));
    assert_ok(heft_climb_init(&w.climb));
    assert_ok(heft_camera_init(&w.camera, feet, w.view.look));
    walker_forget(&w);
    return w;
}

void walker_use_preset(walker *w, heft_preset preset) {
    const heft_tuning tuning = heft_tuning_preset(preset);
    w->motor_def = tuning.motor;
    w->climb_def = tuning.climb;
}

void walker_forget(walker *w) {
    w->lowest = w->highest = w->motor.feet.y;
    w->air_ticks = 0;
    w->phases = 0;
}

heft_transform walker_platform_pose(const walker_platform *platform, float time) {
    const float period = platform->reverse_every;
    const float travel = period > 0 ? period - fabsf(fmodf(time, 2 * period) - period) : time;
    return (heft_transform){heft_add_scaled(platform->at, platform->velocity, travel),
                            heft_quat_from_yaw(platform->spin * travel)};
}

static float solid_depth(scene *s, heft_capsule capsule, uint32_t skip_flags) {
    const heft_world *world = physics_queries(s->physics);
    const heft_query query = {.skip_flags = skip_flags};
    heft_hit contact;
    return world->contacts(world->user, &capsule, &query, &contact, 1) ? contact.depth : 0;
}

// On an edge there is solid close by, and open air both above and before it. On a surface there
// need only be solid.
static void check_grip(scene *s, heft_handhold hold) {
    const heft_vec3 above = heft_add(hold.point, heft_v3(0, 0.07f, 0));
    const heft_vec3 before =
        heft_add_scaled(heft_add(hold.point, heft_v3(0, -0.012f, 0)), hold.normal, 0.045f);
    assert_at_least(scene_depth(s, (heft_capsule){hold.point, hold.point, GRIP_SLACK}), 1e-6);
    const heft_world *world = physics_queries(s->physics);
    const heft_query surfaces = {.need_flags = HEFT_BODY_SURFACE};
    heft_hit hit;
    if (world->contacts(world->user, &(heft_capsule){hold.point, hold.point, GRIP_SLACK}, &surfaces,
                        &hit, 1)) {
        return;
    }
    assert_at_most(scene_depth(s, (heft_capsule){above, above, 0.005f}), 0);
    assert_at_most(scene_depth(s, (heft_capsule){before, before, 0.001f}), 0);
}

static void check_tick(walker *w) {
    if (w->motor.crushed > 0) {
        assert_true(w->may_be_crushed);
        return;
    }
    const heft_capsule capsule = heft_motor_current_capsule(&w->motor, &w->motor_def);
    const heft_capsule eye = {w->camera.eye, w->camera.eye, w->camera_def.radius};
    assert_at_most(solid_depth(w->scene, capsule, HEFT_BODY_DEBRIS), DEEPEST);
    assert_at_most(solid_depth(w->scene, eye, HEFT_BODY_DEBRIS | HEFT_BODY_CHARACTER), DEEPEST);
    if (w->climb.phase == HEFT_CLIMB_NONE) {
        return;
    }
    const bool flies =
        w->climb.phase == HEFT_CLIMB_HOP && w->climb.progress >= HEFT_CLIMB_HOP_GATHER;
    assert_true(flies || w->climb.holds[HEFT_LEFT].lift == 0 ||
                w->climb.holds[HEFT_RIGHT].lift == 0);
    for (int side = HEFT_LEFT; side <= HEFT_RIGHT; side++) {
        if (w->climb.holds[side].lift == 0) {
            check_grip(w->scene, w->climb.holds[side]);
        }
    }
}

bool walker_tick_until(walker *w, float seconds) {
    scene *s = w->scene;
    if (!scene_run_until(s, seconds)) {
        return false;
    }
    if (w->platform.body) {
        scene_move(s, w->platform.body, walker_platform_pose(&w->platform, scene_time(s)));
    }
    const heft_vec3 feet = w->motor.feet;
    const heft_vec3 eye = w->camera.eye;
    assert_ok(heft_climb_step(&w->climb, &w->climb_def, &w->motor, &w->motor_def, &w->input,
                              &s->context));
    w->view.feet = w->motor.feet;
    w->view.ground_velocity = w->motor.ground_velocity;
    w->view.airborne = !w->motor.grounded;
    assert_ok(heft_camera_step(&w->camera, &w->camera_def, &w->view, &s->context));
    w->input.motor.jump = w->input.motor.roll = w->view.threw = 0;
    w->moved = heft_subtract(w->motor.feet, feet);
    w->eye_moved = heft_subtract(w->camera.eye, eye);
    w->lowest = heft_min(w->lowest, w->motor.feet.y);
    w->highest = heft_max(w->highest, w->motor.feet.y);
    w->air_ticks += w->motor.mode == HEFT_MOTOR_AIR;
    w->phases |= 1u << w->climb.phase;
    check_tick(w);
    return true;
}

void walker_run(walker *w, heft_vec3 move, float seconds) {
    const float until = scene_time(w->scene) + seconds;
    w->input.motor.move = move;
    while (walker_tick_until(w, until)) {
    }
}

void walker_jump(walker *w, heft_vec3 move, float seconds) {
    w->input.motor.jump = 1;
    walker_run(w, move, seconds);
}

void walker_hold(walker *w, float right, float forward, bool jump, float seconds) {
    w->input.stick = (heft_vec2){right, forward};
    w->input.motor.jump = jump;
    walker_run(w, NOWHERE, seconds);
    w->input.stick = (heft_vec2){0, 0};
}

heft_body_id add_block(scene *s, float z, heft_vec3 size) {
    return scene_box(s, size, heft_v3(0, size.y / 2, z - size.z / 2));
}

void add_stairs(scene *s, float z, int count, float rise, float run) {
    for (int i = 0; i < count; i++) {
        add_block(s, z - run * (float)i,
                  heft_v3(4, rise * (float)(i + 1), i + 1 < count ? run : 3));
    }
}

heft_body_id add_ramp(scene *s, float z, float degrees) {
    const heft_angles turn = {0, degrees * HEFT_DEGREE, 0};
    const heft_vec3 centre = heft_rotate(heft_quat_from_angles(turn), heft_v3(0, -0.25f, -10));
    return scene_turned_box(s, heft_v3(20, 0.5f, 20), heft_add(centre, heft_v3(0, 0, z)), turn);
}
