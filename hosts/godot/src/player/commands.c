#include "commands.h"

#include "sight.h"
#include "stepping.h"

#include <heft/socket.h>

static gd_value press(void *instance, const gd_value *arguments) {
    ((player *)instance)->input.pressed |= gd_to_count(arguments[0]);
    return GD_NIL;
}

static gd_value turn(void *instance, const gd_value *arguments) {
    heft_player_input *input = &((player *)instance)->input;
    input->look.yaw += gd_to_float(arguments[0]);
    input->look.pitch += gd_to_float(arguments[1]);
    return GD_NIL;
}

static gd_value look_to(void *instance, const gd_value *arguments) {
    heft_player_input *input = &((player *)instance)->input;
    input->look_mode = HEFT_LOOK_TO;
    input->look = (heft_angles){gd_to_float(arguments[0]), gd_to_float(arguments[1])};
    return GD_NIL;
}

static gd_value aim_at(void *instance, const gd_value *arguments) {
    heft_player_input *input = &((player *)instance)->input;
    input->look_mode = HEFT_LOOK_AT;
    input->look_at = gd_to_vector3(arguments[0]);
    return GD_NIL;
}

static gd_value select_weapon(void *instance, const gd_value *arguments) {
    player *self = instance;
    int64_t kind = gd_to_int(arguments[0]);
    int64_t index = gd_to_int(arguments[1]);
    uint32_t extras = kind >= 0 && kind < PLAYER_WEAPON_KINDS ? gd_size(self->extras[kind]) : 0;
    if (kind < 0 || kind > HEFT_WEAPON_MELEE || index < 0 || index > extras ||
        index > HEFT_MAX_EXTRA_WEAPONS) {
        gd_error(gd_self(self), gd_format("it has no weapon of kind %s at index %s",
                                          gd_to_text(arguments[0]), gd_to_text(arguments[1])));
        return GD_NIL;
    }
    self->input.select = 1;
    self->input.weapon = HEFT_WEAPON_NUMBER(kind, index);
    return GD_NIL;
}

// 0, with an error, for one that the player does not have.
static uint64_t ability_bit(const player *self, gd_value ability) {
    int64_t index = gd_to_int(GD_CALL(self->abilities, "find", ability));
    if (gd_is_nil(ability) || index < 0 || index >= HEFT_MAX_ABILITIES) {
        gd_error(gd_self(self), gd_format("%s is not one of its abilities", gd_to_text(ability)));
        return 0;
    }
    return HEFT_ACTIVITY_OWN(index);
}

static gd_value start_ability(void *instance, const gd_value *arguments) {
    ((player *)instance)->input.start |= ability_bit(instance, arguments[0]);
    return GD_NIL;
}

static gd_value cancel_ability(void *instance, const gd_value *arguments) {
    ((player *)instance)->input.cancel |= ability_bit(instance, arguments[0]);
    return GD_NIL;
}

static gd_value is_ability_active(void *instance, const gd_value *arguments) {
    const player *self = instance;
    return gd_bool((self->now.hero.abilities.active & ability_bit(self, arguments[0])) != 0);
}

static gd_value cancel(void *instance, const gd_value *arguments) {
    ((player *)instance)->input.cancel |= gd_to_count(arguments[0]);
    return GD_NIL;
}

static void report(player *self, const char *method, heft_status status) {
    if (status != HEFT_OK) {
        gd_error(gd_self(self), gd_format("%s was refused. %s", method, heft_status_text(status)));
    }
}

static gd_value hurt(void *instance, const gd_value *arguments) {
    player *self = instance;
    if (!actor_is_playing(&self->actor, "hurt")) {
        return GD_NIL;
    }
    event_buffer buffer;
    heft_context context = stepping_begin(self, &buffer);
    heft_damage damage = {gd_to_float(arguments[0]), gd_to_float(arguments[1])};
    report(self, "hurt",
           heft_player_hurt(&self->now.hero, &self->tuning, damage, gd_to_vector3(arguments[2]),
                            &context));
    stepping_finish(self, &context, &damage);
    return GD_NIL;
}

static gd_value launch(void *instance, const gd_value *arguments) {
    player *self = instance;
    if (!actor_is_playing(&self->actor, "launch")) {
        return GD_NIL;
    }
    event_buffer buffer;
    heft_context context = stepping_begin(self, &buffer);
    report(self, "launch",
           heft_motor_launch(&self->now.hero.motor, &self->tuning.motor,
                             gd_to_vector3(arguments[0]), gd_to_count(arguments[1]), &context));
    stepping_finish(self, &context, NULL);
    return GD_NIL;
}

static gd_value respawn(void *instance, const gd_value *arguments) {
    if (actor_is_playing(instance, "respawn")) {
        stepping_place(instance, gd_to_affine(arguments[0]), true);
    }
    return GD_NIL;
}

static gd_value add_trauma(void *instance, const gd_value *arguments) {
    player *self = instance;
    if (actor_is_playing(&self->actor, "add_trauma")) {
        report(self, "add_trauma",
               heft_shake_trauma(&self->now.hero.shake, &self->tuning.shake,
                                 gd_to_float(arguments[0]), 0));
    }
    return GD_NIL;
}

static gd_value get_motion(void *instance, const gd_value *arguments) {
    (void)arguments;
    const player *self = instance;
    heft_motion motion = heft_player_motion(&self->now.hero, &self->tuning);
    return layout_read(&layout_heft_motion, &motion, &self->actor.view);
}

static gd_value get_hand(void *instance, const gd_value *arguments) {
    const player *self = instance;
    const heft_animator *animator = &self->now.animator;
    uint32_t side = gd_to_int(arguments[0]) == HEFT_LEFT ? HEFT_LEFT : HEFT_RIGHT;
    return gd_pose(self->now.animated ? heft_pose_grip(&animator->rig, &animator->pose, side)
                                      : heft_player_transform(&self->now.hero));
}

static gd_value get_active_camera(void *instance, const gd_value *arguments) {
    (void)arguments;
    return actor_is_playing(instance, "get_active_camera") ? sight_camera(instance) : GD_NIL;
}

static gd_value get_state_hash(void *instance, const gd_value *arguments) {
    (void)arguments;
    return gd_bits(heft_player_hash(&((player *)instance)->now.hero));
}

const gd_method player_commands[] = {
    {"press(buttons: int)", press,
     "Presses [enum ButtonFlags] for the next step. To keep them down, use [member held]."},
    {"turn(yaw: float, pitch: float)", turn,
     "Turns the look in the next step, by radians to the left and up."},
    {"look_to(yaw: float, pitch: float)", look_to,
     "Sets the look in the next step, in radians. A yaw of 0 is along -Z."},
    {"aim_at(point: Vector3)", aim_at,
     "Puts the crosshair on a point in the next step. Call it on each tick to stay on a target."},
    {"select_weapon(kind: int, index: int = 0)", select_weapon,
     "Takes a [enum Weapon] in hand, if the rules allow. An [param index] from 1 is one of the "
     "extra weapons."},
    {"start_ability(ability: HeftAbility)", start_ability,
     "Starts one of [member abilities] in the next step, if its rules allow."},
    {"cancel_ability(ability: HeftAbility)", cancel_ability, "Ends it in the next step."},
    {"is_ability_active(ability: HeftAbility) -> bool", is_ability_active,
     "Whether it is under way."},
    {"cancel(activities: int)", cancel,
     "Ends these [enum HeftAbility.ActivityFlags] in the next step."},
    {"hurt(health: float, poise: float = 0.0, direction: Vector3 = Vector3(0, 0, 0))", hurt,
     "Deals a blow that travels along [param direction]. A roll may dodge it and an ability parry "
     "it. With no poise left the player staggers, and with no health it dies."},
    {"launch(velocity: Vector3, mode: int = 0)", launch,
     "Changes the velocity at once, as a jump pad or a blast does. [param mode] is a [enum "
     "LaunchMode]."},
    {"respawn(place: Transform3D)", respawn,
     "Starts again, whole and with its weapons. To teleport, set the node's position."},
    {"add_trauma(amount: float)", add_trauma, "Shakes its camera, by 0 to 1."},
    {"get_motion() -> Dictionary", get_motion,
     "What the body is doing, to drive an [AnimationTree] of your own: the C library's "
     "[code]heft_motion[/code]."},
    {"get_hand(side: int) -> Transform3D", get_hand,
     "The grip of the hand on that [enum Side], in the world, with +Y along a held handle."},
    {"get_active_camera() -> Camera3D", get_active_camera,
     "[member camera], or else its own. Null while [member use_camera] is off."},
    {"get_state_hash() -> int", get_state_hash, "Equal on peers whose players are in step."},
    {0}};
