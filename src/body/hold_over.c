// The body over an edge: the climb, the mantle, the vault, and the drop to a hang.
#include "body/holds.h"

#define HOLD_DROP_PIVOT 0.08f // m in from the edge
#define HOLD_LOOK_DOWN (30.0f * HEFT_DEGREE)
#define HOLD_READY_SINK 0.06f // leg lengths, as are the next four
#define HOLD_DEEPEST_DIP 0.12f
#define HOLD_STANDING_SINK 0.07f
#define HOLD_FOOT_OUT 0.06f
#define HOLD_STEP_ARCH 0.09f
#define HOLD_KICK 0.16f         // leg lengths
#define HOLD_KNEELING_HEEL 0.6f // rad more
#define HOLD_STEP_HEEL 0.6f     // rad
#define HOLD_EASY_SHARE 0.85f   // of the step-up pose, in the lowest mantle

// One foot's way over the edge. Lengths are the leg's.
typedef struct hold_step {
    heft_window rises, crosses; // in the climb's stage
    heft_window leaves;         // the ground, in a mantle's progress
    float tuck;                 // up the wall before the step
    float behind;               // where the climb ends, that it lands
    float swing;                // out to the side on the way
    float kneels; // out from the wall between rising and crossing, with the shin level
} hold_step;

// By heft_side: onto a ledge that needs no hands, and onto any higher one.
static const hold_step hold_steps[2][2] = {
    {{{0.6f, 0.83f}, {0.77f, 0.99f}, {0.15f, 0.5f}, 0.12f, 0.0f, 0.0f, 0.0f},
     {{0.36f, 0.58f}, {0.52f, 0.72f}, {0.0f, 0.3f}, 0.24f, 0.3f, 0.22f, 0.0f}},
    {{{0.48f, 0.7f}, {0.66f, 0.84f}, {0.15f, 0.5f}, 0.05f, 0.12f, 0.12f, 0.0f},
     {{0.42f, 0.64f}, {0.72f, 1.0f}, {0.0f, 0.3f}, 0.14f, 0.2f, 0.14f, 0.34f}}};

// Of the climb's stage, unless said.
static const heft_window hold_needs_hands = {0.68f, 0.78f}; // of the hips' height
static const heft_window hold_mantle_joins = {0.0f, 0.4f};  // of the move's progress
static const heft_window hold_heels_leave = {0.0f, 0.3f};   // likewise
static const heft_window hold_stands_up = {0.7f, 1.0f};
static const heft_window hold_steps_in = {0.62f, 1.0f};
static const heft_window hold_toes_point = {0.1f, 0.5f};
static const heft_window hold_easy_ends = {0.7f, 1.0f};
static const heft_window hold_kicks = {0.2f, 0.42f}; // the legs straighten against the wall
static const heft_window hold_tucks = {0.0f, 0.2f};

// 0 for a mantle onto a ledge under the knees, which needs no hands, to 1 for any higher climb.
float heft_hold_effort(const heft_posing *p) {
    const float height = -p->animator->origin.y / p->rig->offsets[HEFT_JOINT_HIPS].y;
    return p->motion->move == HEFT_MOVE_MANTLE ? heft_through(height, hold_needs_hands) : 1.0f;
}

static heft_vec3 hold_climbing_hips(const heft_posing *p, const heft_hold_ledge *ledge) {
    const float height = p->rig->offsets[HEFT_JOINT_HIPS].y;
    const heft_vec3 trunk = heft_subtract(heft_hold_in_edge(ledge, heft_hold_shoulders(p)),
                                          heft_hold_in_edge(ledge, p->pose.hips));
    heft_vec3 hips = heft_subtract(heft_hold_shoulder_path(p, ledge->stage), trunk);
    if (p->motion->move == HEFT_MOVE_MANTLE) {
        const heft_vec3 start =
            heft_add(p->animator->origin, heft_v3(0, height - HOLD_READY_SINK * p->leg, 0));
        hips.y = heft_max(hips.y, start.y - HOLD_DEEPEST_DIP * p->leg);
        hips = heft_lerp(start, hips, heft_through(p->motion->move_progress, hold_mantle_joins));
    }
    const float sunk =
        heft_mix(HOLD_STANDING_SINK, -heft_key_crouch.shift.up, p->animator->gait.low);
    const heft_vec3 standing = heft_add(ledge->stand, heft_v3(0, height - sunk * p->leg, 0));
    const float y = heft_mix(hips.y, standing.y, heft_through(ledge->stage, hold_stands_up));
    hips = heft_lerp(hips, standing, heft_through(ledge->stage, hold_steps_in));
    return heft_v3(hips.x, y, hips.z);
}

// Up the wall, over the edge and onto the top.
static heft_transform hold_step_ankle(const heft_posing *p, const heft_hold_ledge *ledge,
                                      uint32_t side, const hold_step *step) {
    const heft_rig *rig = p->rig;
    const float risen = heft_through(ledge->stage, step->rises);
    const float crossed = heft_through(ledge->stage, step->crosses);
    const heft_vec3 hips = heft_hold_in_edge(ledge, p->pose.hips);
    const heft_vec3 ball = rig->offsets[heft_leg(side) + 3];
    const float aside =
        rig->offsets[heft_leg(side)].x + heft_side_sign(side) * HOLD_FOOT_OUT * p->leg;
    const float tucked =
        heft_through(ledge->stage, hold_tucks) - heft_through(ledge->stage, hold_kicks);
    const float tuck = step->tuck + HOLD_KICK * tucked;

    heft_vec3 low = {aside, hips.y - rig->offsets[HEFT_JOINT_HIPS].y + p->leg * tuck,
                     rig->toe + 2.0f * HOLD_SKIN};
    if (p->motion->move == HEFT_MOVE_MANTLE) {
        const heft_vec3 start = heft_add(p->animator->origin, heft_v3(aside, 0, ball.z));
        low.y = heft_max(low.y, start.y);
        low = heft_lerp(start, low, heft_through(p->motion->move_progress, step->leaves));
    }
    heft_vec3 high = heft_add(ledge->stand, heft_v3(aside, 0, ball.z + step->behind * p->leg));
    high.z = heft_min(high.z, ball.z);
    high.y = heft_hold_top(p, ledge, high) + HOLD_SKIN;

    const float knelt = step->kneels > 0.0f ? risen * (1.0f - crossed) : 0.0f;
    const float arch = 4.0f * crossed * (1.0f - crossed);
    const heft_vec3 place = {
        heft_mix(low.x, high.x, crossed) +
            heft_side_sign(side) * step->swing * p->leg * risen * (1.0f - crossed),
        heft_mix(heft_min(low.y, high.y), high.y, risen) + HOLD_STEP_ARCH * p->leg * arch,
        heft_mix(low.z + step->kneels * p->leg * risen, high.z, crossed)};
    const heft_transform sole = heft_transform_multiply(ledge->edge, heft_transform_at(place));
    const float pointed = heft_through(ledge->stage, hold_toes_point) * (1.0f - crossed) *
                          heft_through(p->motion->move_progress, hold_heels_leave);
    return heft_body_ankle_for(rig, side, sole,
                               HOLD_STEP_HEEL * pointed + HOLD_KNEELING_HEEL * knelt);
}

static void hold_step_up(heft_posing *p, const heft_hold_ledge *ledge, uint32_t side) {
    const heft_transform ankle = heft_transform_blend(
        hold_step_ankle(p, ledge, side, &hold_steps[0][side]),
        hold_step_ankle(p, ledge, side, &hold_steps[1][side]), heft_hold_effort(p));
    heft_body_reach(&p->pose, p->rig, heft_leg(side), ankle, 1.0f);
}

void heft_hold_climb(heft_posing *p, const heft_hold_ledge *ledge) {
    // Into a low opening it ends on its haunches.
    heft_sequence keys = heft_keys_climb;
    heft_cue *last = &keys.cues[heft_sequence_span(&keys, 1.0f).to - keys.cues];
    const heft_key end = heft_key_mix(last->key, &heft_key_crouch, p->animator->gait.low);
    last->key = &end;
    heft_sequence_pose(&p->pose, p->rig, &keys, ledge->stage);
    p->pose.hips = heft_transform_point(ledge->edge, hold_climbing_hips(p, ledge));
    heft_pose pair[] = {p->pose, p->pose};
    heft_key_pose(&pair[1], p->rig, &heft_key_step_up);
    pair[1].hips = p->pose.hips;
    const float easy = HOLD_EASY_SHARE * (1.0f - heft_hold_effort(p)) *
                       (1.0f - heft_through(ledge->stage, hold_easy_ends)) *
                       (1.0f - p->animator->gait.low);
    heft_body_mix(&p->pose, pair, (const float[]){1.0f - easy, easy}, 2);
    hold_step_up(p, ledge, HEFT_LEFT);
    hold_step_up(p, ledge, HEFT_RIGHT);
}

// A climb played backward. It is posed as if it faced the wall already, and then turned whole as
// the capsule is, about a point on the top.
void heft_hold_drop(heft_posing *p) {
    const heft_quat facing = p->pose.root.rotation;
    p->pose.root.rotation =
        heft_quat_normalize(heft_quat_multiply(facing, heft_hold_find_ledge(p).edge.rotation));
    const heft_hold_ledge ledge = heft_hold_find_ledge(p);
    heft_hold_climb(p, &ledge);
    // It watches its feet.
    const float progress = p->motion->move_progress;
    heft_body_turn(&p->pose, HEFT_JOINT_HEAD,
                   heft_quat_from_pitch(-HOLD_LOOK_DOWN * heft_sin(HEFT_PI * progress)));
    p->pose.root.rotation = facing;
    const heft_vec3 pivot = {0, 0, -HOLD_DROP_PIVOT};
    p->pose.hips = heft_add(p->pose.hips,
                            heft_subtract(heft_transform_point(heft_hold_find_ledge(p).edge, pivot),
                                          heft_transform_point(ledge.edge, pivot)));
}

// The capsule's path is clear, so the feet stay above its bottom.
void heft_hold_vault(heft_posing *p) {
    heft_sequence_pose(&p->pose, p->rig, &heft_keys_vault, p->motion->move_progress);
    const float lowest = heft_min(heft_body_sole(p->rig, &p->pose, HEFT_LEFT).position.y,
                                  heft_body_sole(p->rig, &p->pose, HEFT_RIGHT).position.y);
    p->pose.hips.y +=
        heft_max(p->rig->toe * heft_sin(HEFT_PI * p->motion->move_progress) - lowest, 0.0f);
}
