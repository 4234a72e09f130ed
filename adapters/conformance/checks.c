#include "conformance/checks.h"

#define CHECK_RADIUS 0.35f // m, as the motor's capsule
#define CHECK_HEIGHT 1.8f  // m
#define CHECK_SKIN 0.01f   // m
#define CHECK_GRID 8       // squares along a side of the meshed floor

static const heft_vec3 check_up = {0, 1, 0}, check_down = {0, -1, 0}, check_back = {0, 0, 1};

static heft_capsule check_ball(float x, float y, float z, float radius) {
    return (heft_capsule){{x, y, z}, {x, y, z}, radius};
}

static heft_capsule check_ray(float x, float y, float z) {
    return check_ball(x, y, z, 0.0f);
}

// With its feet at the point.
static heft_capsule check_person(float x, float y, float z) {
    return (heft_capsule){
        {x, y + CHECK_RADIUS, z}, {x, y + CHECK_HEIGHT - CHECK_RADIUS, z}, CHECK_RADIUS};
}

// 2 m each way, with its top at y = 0.
static heft_body_id check_block(heft_trial *t, float x, float z) {
    return heft_trial_box(t, heft_v3(2, 2, 2), heft_v3(x, -1, z));
}

static void check_expect_clear(heft_trial *t, heft_capsule shape, const char *fault) {
    heft_hit contact;
    heft_trial_expect(t, heft_trial_contacts(t, shape, &contact, 1) == 0, fault);
}

static void check_faces(heft_trial *t) {
    check_block(t, 0, 0);
    heft_trial_hit(t, "a ray down", check_ray(0.3f, 2, 0.1f), heft_v3(0, -5, 0), 2, check_up);
    heft_trial_hit(t, "a slanted ray", check_ray(-3, 4, 0), heft_v3(6, -8, 0), 5, check_up);
    heft_trial_hit(t, "a ray up", check_ray(0.3f, -3, 0), heft_v3(0, 2, 0), 1, check_down);
    heft_trial_hit(t, "a ray just inside an edge", check_ray(1 - t->hair, 1, 0), heft_v3(0, -2, 0),
                   1, check_up);
    heft_trial_miss(t, "a ray that falls short", check_ray(0, 1, 0), heft_v3(0, -0.99f, 0));
    heft_trial_miss(t, "a ray that points away", check_ray(0, 1, 0), check_up);
    heft_trial_hit(t, "a sphere down", check_ball(0.2f, 1, 0, 0.1f), heft_v3(0, -3, 0), 0.9f,
                   check_up);
    heft_trial_hit(t, "a capsule down", check_person(0.2f, 0.5f, 0), check_down, 0.5f, check_up);
    heft_trial_hit(t, "a capsule at a wall", check_person(0.2f, -1.9f, 2), heft_v3(0, 0, -1), 0.65f,
                   check_back);
    const heft_capsule tilted = {{-0.5f, 1.5f, 0}, {0.5f, 1, 0.3f}, 0.2f};
    heft_trial_hit(t, "a tilted capsule", tilted, check_down, 0.8f, check_up);
    heft_trial_miss(t, "a sweep that falls short", check_person(0, 1, 0), heft_v3(0, -0.99f, 0));
}

static void check_turned(heft_trial *t) {
    const heft_transform pose = {{3, 1, -2},
                                 heft_quat_from_angles((heft_angles){0.7f, 0.4f, 0.2f})};
    heft_trial_add(t, &(heft_conformance_body){.pose = pose}, heft_v3(4, 1, 6));
    const heft_vec3 normal = heft_rotate(pose.rotation, check_up), motion = heft_scale(normal, -3);
    const heft_vec3 p = heft_transform_point(pose, heft_v3(1, 2.5f, -2));
    heft_trial_hit(t, "a ray", check_ray(p.x, p.y, p.z), motion, 2, normal);
    heft_trial_hit(t, "a sphere", check_ball(p.x, p.y, p.z, 0.5f), motion, 1.5f, normal);
    const heft_vec3 q = heft_add_scaled(p, normal, -1.6f);
    heft_trial_deepest(t, "a sunk sphere", check_ball(q.x, q.y, q.z, 0.5f), 0.1f, normal);
}

// A margin shows as a surface that is too high, or as an edge that is rounded off.
static void check_margins(heft_trial *t) {
    check_block(t, 0, 0);
    heft_trial_hit(t, "a sphere onto an edge", check_ball(1.3f, 1, 0, 0.5f), check_down, 0.6f,
                   heft_v3(0.6f, 0.8f, 0));
    heft_trial_hit(t, "a sphere onto a corner", check_ball(1.2f, 1, 1.3f, 0.7f), check_down, 0.4f,
                   heft_scale(heft_v3(2, 6, 3), 1.0f / 7.0f));
    heft_trial_hit(t, "a capsule's side at an upright edge", check_person(1.21f, -1.9f, 2),
                   heft_v3(0, 0, -1), 0.72f, heft_v3(0.6f, 0, 0.8f));
    heft_trial_miss(t, "a ray just past an edge", check_ray(1 + t->hair, 1, 0), heft_v3(0, -5, 0));
    heft_trial_miss(t, "a capsule just past a wall",
                    check_person(1 + CHECK_RADIUS + t->hair, -1.9f, 3), heft_v3(0, 0, -6));
    check_expect_clear(t, check_person(0, t->hair, 0),
                       "a capsule just above a floor has a contact");
    heft_trial_deepest(t, "a capsule just into a floor", check_person(0.4f, -t->hair, 0), t->hair,
                       check_up);
}

static void check_closest(heft_trial *t) {
    heft_trial_box(t, heft_v3(4, 4, 1), heft_v3(0, 0, -9));
    const heft_body_id plate = heft_trial_box(t, heft_v3(4, 4, 0.02f), heft_v3(0, 0, -5.01f));
    heft_trial_box(t, heft_v3(4, 4, 1), heft_v3(0, 0, -7));
    for (int i = 0; i < 2; i++) {
        const float radius = i == 0 ? 0.0f : 0.01f;
        const heft_hit hit = heft_trial_hit(t, "a 100 m cast at a 2 cm plate before two walls",
                                            check_ball(0.3f, 0, 0, radius), heft_v3(0, 0, -100),
                                            5 - radius, check_back);
        heft_trial_expect(t, hit.body == plate, "a hit does not carry its body's id");
    }
}

// On a floor at y = 0, with seams where x or z is a whole number or where they are equal.
static void check_walk_seams(heft_trial *t) {
    for (int i = -12; i <= 12; i++) {
        const float x = 0.125f * (float)i, z = i % 3 == 0 ? x : 0.02f * (float)i;
        heft_trial_hit(t, "a ray onto a seam", check_ray(x, 1, z), heft_v3(0, -2, 0), 1, check_up);
        heft_trial_hit(t, "a capsule onto a seam", check_person(x, 0.25f, z), check_down, 0.25f,
                       check_up);
        heft_trial_deepest(t, "a capsule in a seam", check_person(x, -0.02f, z), 0.02f, check_up);
        heft_trial_miss(t, "a capsule that slides 1 cm above a seam",
                        check_person(x, CHECK_SKIN, z), heft_v3(0.6f, 0, 0.1f));
    }
}

static void check_body_seams(heft_trial *t) {
    for (int i = 0; i < 4; i++) {
        check_block(t, i & 1 ? 1.0f : -1.0f, i & 2 ? 1.0f : -1.0f);
    }
    check_walk_seams(t);
}

static void check_add_grid(heft_trial *t) {
    enum {
        row = CHECK_GRID + 1,
        triangle_count = 2 * CHECK_GRID * CHECK_GRID
    };
    static const uint32_t square[] = {0, row, row + 1, 0, row + 1, 1};
    heft_vec3 positions[row * row];
    uint32_t indices[3 * triangle_count];
    for (uint32_t i = 0; i < row * row; i++) {
        const uint32_t x = i % row, z = i / row;
        positions[i] = heft_v3((float)x - 0.5f * CHECK_GRID, 0, (float)z - 0.5f * CHECK_GRID);
    }
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        indices[i] = i / 6 / CHECK_GRID * row + i / 6 % CHECK_GRID + square[i % 6];
    }
    const heft_conformance_body body = {.pose = heft_transform_at(heft_v3(0, 0, 0))};
    heft_trial_keep(
        t, t->host->add_mesh(t->host->user, &body, positions, row * row, indices, triangle_count));
}

static void check_mesh_seams(heft_trial *t) {
    check_add_grid(t);
    check_walk_seams(t);
}

static void check_back_faces(heft_trial *t) {
    check_add_grid(t);
    heft_trial_hit(t, "a ray from behind", check_ray(0.3f, -1, 0.6f), heft_v3(0, 2, 0), 1,
                   check_down);
    heft_trial_hit(t, "a capsule from behind", check_person(0.3f, -2, 0.6f), check_up, 0.2f,
                   check_down);
    heft_trial_deepest(t, "a capsule behind", check_person(0.3f, -1.7f, 0.6f), 0.1f, check_down);
}

static void check_starting_overlapped(heft_trial *t) {
    check_block(t, 0, 0);
    const heft_capsule sunk = check_person(0.2f, -0.1f, 0.5f);
    const heft_hit contact = heft_trial_deepest(t, "a sunk capsule", sunk, 0.1f, check_up);
    heft_trial_near(t, "a sunk capsule", "the point's height", contact.point.y, 0);
    for (int i = -1; i <= 1; i += 2) {
        heft_hit hit;
        if (heft_trial_cast(t, sunk, heft_v3(0, (float)i, 0), &hit)) {
            heft_trial_near(t, "a sweep that starts overlapped", "the distance", hit.fraction, 0);
        }
    }
}

static void check_starting_inside(heft_trial *t) {
    check_block(t, 0, 0);
    heft_trial_box(t, heft_v3(2, 1, 2), heft_v3(0, 2.5f, 0));
    heft_trial_hit(t, "a ray from inside a box to the next", check_ray(0, -1, 0), heft_v3(0, 5, 0),
                   3, check_down);
    heft_trial_deepest(t, "a sphere wholly inside", check_ball(0, -0.4f, 0.1f, 0.1f), 0.5f,
                       check_up);
    heft_trial_deepest(t, "a capsule sunk past its axis", check_person(0.9f, -1.9f, 0), 0.45f,
                       heft_v3(1, 0, 0));
}

// Sixteen posts stand round a sphere, each 5 mm farther into it than another.
static void check_overflow(heft_trial *t) {
    for (uint32_t i = 0; i < HEFT_TRIAL_MOST_BODIES; i++) {
        const float depth = 0.005f * (float)(1 + i * 7 % HEFT_TRIAL_MOST_BODIES);
        const heft_quat turn = heft_quat_from_yaw(2 * HEFT_PI * (float)i / HEFT_TRIAL_MOST_BODIES);
        const heft_transform pose = {heft_rotate(turn, heft_v3(0, 0, 1.5f - depth)), turn};
        heft_trial_add(t, &(heft_conformance_body){.pose = pose}, heft_v3(0.2f, 1, 1));
    }
    heft_hit kept[3];
    heft_trial_contacts(t, check_ball(0, 0.2f, 0, 1), kept, 3);
    heft_trial_near(t, "with room for three contacts", "the deepest", kept[0].depth, 0.08f);
    heft_trial_expect(t, kept[2].depth >= 0.07f - t->tolerance,
                      "with room for three contacts, a shallow one was kept");
}

// What a ray, a sweep and a contact query meet first, near the origin.
static void check_ask_all(heft_trial *t, heft_hit hits[3]) {
    heft_trial_cast(t, check_ray(0.3f, 1, 0), heft_v3(0, -2, 0), &hits[0]);
    heft_trial_cast(t, check_person(0.3f, 1, 0), heft_v3(0, -2, 0), &hits[1]);
    heft_trial_contacts(t, check_person(0.3f, -0.1f, 0), &hits[2], 1);
}

static void check_all_meet(heft_trial *t, heft_body_id body, const char *fault) {
    heft_hit hits[3];
    check_ask_all(t, hits);
    heft_trial_expect(t, hits[0].body == body && hits[1].body == body && hits[2].body == body,
                      fault);
}

static void check_filters(heft_trial *t) {
    const uint32_t flags = HEFT_BODY_SOFT | HEFT_BODY_CHARACTER;
    const heft_conformance_body tagged = {heft_transform_at(heft_v3(0, -0.9f, 0)), 3, flags};
    const heft_body_id lower = check_block(t, 0, 0),
                       upper = heft_trial_add(t, &tagged, heft_v3(2, 2, 2));
    heft_hit hits[3];
    hits[0] = heft_trial_hit(t, "a ray", check_ray(0.3f, 1, 0), heft_v3(0, -2, 0), 0.9f, check_up);
    hits[1] =
        heft_trial_hit(t, "a sweep", check_person(0.3f, 1, 0), heft_v3(0, -2, 0), 0.9f, check_up);
    hits[2] = heft_trial_deepest(t, "a contact", check_person(0.3f, 0.05f, 0), 0.05f, check_up);
    for (int i = 0; i < 3; i++) {
        heft_trial_expect(t, hits[i].material == tagged.material && hits[i].flags == flags,
                          "a hit does not carry its body's material and flags");
    }
    t->query = (heft_query){.ignore = {0, upper}, .ignore_count = 2};
    check_all_meet(t, lower, "a query does not pass through a body in its `ignore` list");
    t->query.ignore_count = 1;
    check_all_meet(t, upper, "a query reads its `ignore` list past `ignore_count`");
    t->query = (heft_query){.skip_flags = HEFT_BODY_CHARACTER | HEFT_BODY_DEBRIS};
    check_all_meet(t, lower, "a query does not pass through a body with one of its `skip_flags`");
    t->query = (heft_query){.need_flags = HEFT_BODY_SOFT};
    check_all_meet(t, upper, "a query misses a body with its `need_flags`");
    t->query.need_flags |= HEFT_BODY_BREAKABLE;
    check_all_meet(t, 0, "a query meets a body that lacks one of its `need_flags`");
}

static void check_gone(heft_trial *t) {
    const heft_world *world = t->host->world;
    const heft_body_id old = check_block(t, 0, 0);
    heft_trial_clear(t);
    check_all_meet(t, 0, "a query meets a body that is gone");
    const heft_body_id next = check_block(t, 0, 0);
    heft_trial_expect(t, old != 0 && next != 0 && next != old,
                      "a new body has the id 0, or that of one that is gone");
    check_all_meet(t, next, "a query misses a body that has just been added");
    heft_transform pose;
    heft_trial_expect(t, !world->body_pose || !world->body_pose(world->user, old, &pose),
                      "a body that is gone still has a pose");
}

static void check_moved(heft_trial *t) {
    const heft_world *world = t->host->world;
    const heft_body_id body = heft_trial_box(t, heft_v3(2, 4, 6), heft_v3(0, -2, 0));
    const heft_transform pose = {{20, 5, 0}, heft_quat_about(check_back, 0.5f * HEFT_PI)};
    t->host->move(t->host->user, body, pose);
    check_all_meet(t, 0, "a query meets a body where it was before it moved");
    heft_trial_hit(t, "a ray at a body that has moved", check_ray(21.5f, 7, 2), heft_v3(0, -2, 0),
                   1, check_up);
    heft_transform told = pose;
    heft_trial_expect(t, world->body_pose && world->body_pose(world->user, body, &told),
                      "a body that moves has no pose");
    const heft_vec3 corner = {1, 2, 3};
    heft_trial_near(
        t, "the pose of a body that has moved", "a corner's error",
        heft_distance(heft_transform_point(told, corner), heft_transform_point(pose, corner)), 0);
}

static void check_stand(heft_trial *t, float x, float z) {
    heft_trial_hit(t, "a ray down", check_ray(x, 1, z), heft_v3(0, -2, 0), 1, check_up);
    heft_trial_hit(t, "a capsule down", check_person(x, 0.25f, z), check_down, 0.25f, check_up);
    heft_trial_deepest(t, "a sunk capsule", check_person(x, -0.02f, z), 0.02f, check_up);
    heft_trial_miss(t, "a capsule that slides 1 cm above", check_person(x, CHECK_SKIN, z),
                    heft_v3(0.1f, 0, 0.05f));
}

static void check_huge(heft_trial *t) {
    heft_trial_box(t, heft_v3(1000, 1, 1000), heft_v3(0, -0.5f, 0));
    for (int i = -4; i <= 4; i++) {
        check_stand(t, 123.4f * (float)i, -30.7f * (float)(i * i));
    }
}

static void check_far(heft_trial *t) {
    heft_trial_box(t, heft_v3(1000, 1, 1000), heft_v3(2000, -0.5f, 0));
    check_block(t, -9000, 9000);
    check_stand(t, 2000.3f, 17.1f);
    check_stand(t, -9000.5f, 9000.25f);
    heft_trial_hit(t, "a sphere at a wall", check_ball(-9000, -1, 9003, 0.5f), heft_v3(0, 0, -2),
                   1.5f, check_back);
}

static void check_capsules(heft_trial *t) {
    const heft_conformance_body body = {.pose = heft_transform_at(heft_v3(0, 1, 0))};
    heft_trial_keep(t, t->host->add_capsule(t->host->user, &body, 0.5f, 2));
    heft_trial_hit(t, "a ray at the side", check_ray(0.3f, 1, 2), heft_v3(0, 0, -4), 1.6f,
                   heft_v3(0.6f, 0, 0.8f));
    heft_trial_hit(t, "a ray at the cap", check_ray(0, 3, 0), heft_v3(0, -4, 0), 1, check_up);
    heft_trial_miss(t, "a ray from inside", check_ray(0, 1, 0.2f), heft_v3(0, 0, -4));
    heft_trial_hit(t, "a parallel capsule", check_person(0, 0, 2), heft_v3(0, 0, -4), 1.15f,
                   check_back);
    heft_trial_deepest(t, "an overlapping capsule", check_person(0, 0, 0.75f), 0.1f, check_back);
}

// A wedge whose slope rises 3 in 4 along X. An engine that took its bounding box would be far off.
static void check_slanted(heft_trial *t) {
    static const heft_vec3 points[] = {{0, 0, -2}, {0, 0, 2}, {4, 0, -2}, {4, 0, 2},
                                       {4, 3, -2}, {4, 3, 2}, {3, 1, 0}}; // the last is inside
    const heft_conformance_body body = {.pose = heft_transform_at(heft_v3(0, 0, 0))};
    heft_trial_keep(t, t->host->add_hull(t->host->user, &body, points, 7));
    const heft_vec3 normal = {-0.6f, 0.8f, 0}, motion = {0, -4, 0};
    heft_trial_hit(t, "a ray", check_ray(2, 4, 0.3f), motion, 2.5f, normal);
    heft_trial_hit(t, "a sphere", check_ball(2, 4, 0.3f, 0.4f), motion, 2, normal);
    heft_trial_deepest(t, "a sunk sphere", check_ball(2, 1.875f, 0.3f, 0.4f), 0.1f, normal);
    heft_trial_miss(t, "a ray over the low end", check_ray(1, 1.5f, 4), heft_v3(0, 0, -8));
}

static void check_expect_contact(heft_trial *t, heft_capsule shape, heft_vec3 normal,
                                 const char *fault) {
    heft_hit contacts[16];
    const uint32_t count = heft_trial_contacts(t, shape, contacts, 16);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= heft_distance(contacts[i].normal, normal) <= t->normal_slack;
    }
    heft_trial_expect(t, found, fault);
}

// A floor and two walls in one mesh, and a capsule that is a little way into all three.
static void check_inside_corner(heft_trial *t) {
    static const heft_vec3 positions[] = {{0, 0, 0}, {8, 0, 0}, {0, 8, 0}, {0, 0, 8}};
    static const uint32_t indices[] = {0, 3, 1, 0, 2, 3, 0, 1, 2};
    const heft_conformance_body body = {.pose = heft_transform_at(heft_v3(0, 0, 0))};
    heft_trial_keep(t, t->host->add_mesh(t->host->user, &body, positions, 4, indices, 3));
    const heft_vec3 normals[] = {{1, 0, 0}, check_up, check_back};
    for (int i = 0; i < 3; i++) {
        check_expect_contact(t, check_person(CHECK_RADIUS - 0.03f, -0.05f, CHECK_RADIUS - 0.04f),
                             normals[i],
                             "a capsule in a floor and two walls lacks a contact with one of them");
    }
}

// A valley along Z, whose floor is at x = 0.25. Its far side is the steeper, so a grid that is
// mirrored or has rows for columns fails.
static void check_valley(heft_trial *t) {
    enum {
        side = 16
    };
    const float spacing = 0.5f, near_rise = 7.0f / 24.0f, far_rise = 0.75f;
    float heights[side * side];
    for (int i = 0; i < side * side; i++) {
        const float across = spacing * ((float)(i % side) - 0.5f * side);
        heights[i] = heft_max(far_rise * across, -near_rise * across);
    }
    const heft_conformance_body body = {.pose = heft_transform_at(heft_v3(0, 0, 0))};
    heft_trial_keep(t, t->host->add_height_field(t->host->user, &body, heights, side, spacing));
    const heft_vec3 near_normal = {0.28f, 0.96f, 0}, far_normal = {-0.6f, 0.8f, 0};
    const heft_vec3 motion = {0, -4, 0};
    for (int i = -4; i <= 4; i++) {
        const float z = 0.375f * (float)i;
        heft_trial_hit(t, "a ray", check_ray(2.25f, 3, z), motion, 1.5f, far_normal);
        heft_trial_hit(t, "a ray", check_ray(-2.15f, 3, z), motion, 2.3f, near_normal);
        heft_trial_hit(t, "a sphere", check_ball(2.25f, 3, z, 0.4f), motion, 1, far_normal);
        heft_trial_deepest(t, "a sunk sphere", check_ball(2.25f, 1.875f, z, 0.4f), 0.1f,
                           far_normal);
    }
    heft_trial_hit(t, "a long ray", check_ray(-50, 1.5f, 0.1f), heft_v3(100, 0, 0), 52.25f,
                   far_normal);
    heft_trial_miss(t, "a ray past the rim", check_ray(0, 3, 4), motion);
    const heft_capsule wedged = check_ball(0.15f, 0.35f, 0.1f, 0.4f);
    check_expect_contact(t, wedged, near_normal,
                         "a sphere in both slopes lacks a contact with one");
    check_expect_contact(t, wedged, far_normal, "a sphere in both slopes lacks a contact with one");
}

static void check_owners(heft_trial *t) {
    const heft_body_id owner = heft_trial_box(t, heft_v3(2, 2, 2), heft_v3(9, 0, 0));
    const heft_conformance_body head = {
        .pose = heft_transform_at(heft_v3(0, -0.9f, 0)), .owner = owner, .part = HEFT_PART_HEAD};
    const heft_body_id lower = check_block(t, 0, 0);
    heft_trial_add(t, &head, heft_v3(2, 2, 2));
    heft_hit hits[3];
    check_ask_all(t, hits);
    for (int i = 0; i < 3; i++) {
        heft_trial_expect(t, hits[i].owner == owner && hits[i].part == head.part,
                          "a hit does not carry its body's owner and part");
    }
    t->query = (heft_query){.ignore = {owner, 0}, .ignore_count = 2};
    check_all_meet(t, lower,
                   "a query does not pass through just the bodies of an owner that it ignores");
}

#define CHECK_SOLIDS (1u << HEFT_TRIAL_SOLID)
#define CHECK_MESHES (1u << HEFT_TRIAL_MESH)
#define CHECK_HULLS (1u << HEFT_TRIAL_HULL)
#define CHECK_FIELDS (1u << HEFT_TRIAL_FIELD)
#define CHECK_ALL (CHECK_SOLIDS | CHECK_MESHES | CHECK_HULLS)

const heft_trial_check heft_trial_checks[] = {
    {"faces", check_faces, CHECK_ALL, 0, true,
     "characters float, sink or walk into walls, and weapons miss"},
    {"a turned body", check_turned, CHECK_ALL, 0, true,
     "ramps and turned walls are not where they are drawn"},
    {"margins", check_margins, CHECK_ALL, 0, false,
     "edges feel rounded, and hands grip beside a ledge"},
    {"the closest hit", check_closest, CHECK_ALL, 0, true,
     "shots and fast characters pass through thin walls"},
    {"seams between bodies", check_body_seams, CHECK_ALL, 0, true,
     "characters catch on a tiled floor"},
    {"seams in a mesh", check_mesh_seams, CHECK_MESHES, 0, true,
     "characters catch on a flat floor, and shots slip through it"},
    {"back faces", check_back_faces, CHECK_MESHES, 0, false,
     "a sheet or an open mesh can be walked and shot through from behind; closed meshes are fine"},
    {"an inside corner", check_inside_corner, CHECK_MESHES, 0, true,
     "a character that is pushed into a corner jitters, or leaves through a wall"},
    {"a slanted face", check_slanted, CHECK_HULLS, 0, true,
     "characters float over rocks and wedges, or sink into them"},
    {"a valley", check_valley, CHECK_FIELDS, 0, true,
     "characters float over terrain, sink into it or jitter in its folds"},
    {"starting overlapped", check_starting_overlapped, CHECK_ALL, 0, true,
     "a character that a platform moves into is not pushed out"},
    {"starting inside", check_starting_inside, CHECK_SOLIDS | CHECK_HULLS, 0, false,
     "a character placed deep in a body stays there, and a shot from inside one stops at once"},
    {"too many contacts", check_overflow, CHECK_ALL, 0, false,
     "among many small bodies, a character may take a few ticks to get clear"},
    {"tags and filters", check_filters, CHECK_ALL, 0, true,
     "characters collide with themselves, and weapons treat every body alike"},
    {"owners", check_owners, CHECK_ALL, HEFT_TRIAL_OWNERS, true,
     "characters shoot their own hitboxes, and one blow hurts once for each limb"},
    {"a body that is gone", check_gone, CHECK_ALL, 0, true,
     "what was broken still blocks, and weapons hang in the air or jump to another body"},
    {"a body that moves", check_moved, CHECK_ALL, HEFT_TRIAL_MOVE, true,
     "platforms do not carry characters or the weapons stuck in them"},
    {"a 1 km floor", check_huge, CHECK_ALL, 0, false,
     "characters jitter on very large bodies; split those"},
    {"far from the origin", check_far, CHECK_ALL, 0, false,
     "characters jitter kilometres from the origin"},
    {"capsules", check_capsules, CHECK_SOLIDS, HEFT_TRIAL_CAPSULES, true,
     "characters pass through each other, and weapons miss them"},
    {0},
};
