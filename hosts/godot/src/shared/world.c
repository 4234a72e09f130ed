#include "world.h"

#include "layout.h"
#include "world/tracking.h"

#include <heft/query.h>

static gd_value refresh(void *self, const gd_value *arguments) {
    (void)self;
    if (!gd_is_nil(arguments[0])) {
        tracking_refresh(arguments[0]);
    }
    return GD_NIL;
}

static gd_value cast(void *self, const gd_value *arguments) {
    (void)self;
    float radius = gd_to_float(arguments[3]);
    if (!GD_ASK(arguments[0], "is_inside_tree") || gd_in_editor() || radius < 0) {
        gd_error(arguments[0],
                 "HeftWorld.cast needs a node in the running scene tree, and a radius "
                 "that is not negative");
        return GD_NIL;
    }
    world_view view = {0};
    view_join(&view, arguments[0]);
    heft_context context = {.world = view_begin(&view, gd_to_count(arguments[4]))};
    const mirror_body *own = view_body(&view, arguments[0]);
    heft_query query = {0};
    heft_query_ignore(&query, own != NULL ? own->id : 0);
    heft_vec3 from = gd_to_vector3(arguments[1]);
    heft_vec3 motion = heft_subtract(gd_to_vector3(arguments[2]), from);
    heft_hit hit;
    bool found =
        radius > 0 ? heft_sweep(&context, (heft_capsule){from, from, radius}, motion, &query, &hit)
                   : heft_raycast(&context, from, motion, &query, &hit);
    gd_value result = found ? layout_read(&layout_heft_hit, &hit, &view) : GD_NIL;
    view_leave(&view);
    return result;
}

static void extend(void) {
    layout_add_enum("heft_body_flag", "BodyFlags");
}

const gd_class world_class = {
    .name = "HeftWorld",
    .parent = "Object",
    .brief = "The scene as Heft's nodes see it.",
    .help =
        "They meet every [PhysicsBody3D], every [CSGShape3D] that uses collision and every "
        "[GridMap] "
        "in their collision masks, with no set-up, and follow them as they come, go, move and are "
        "scaled.\nA body's [enum BodyFlags] come from its groups or its metadata: the group "
        "[code]heft_unclimbable[/code] gives [constant BODY_UNCLIMBABLE], and so on. Metadata that "
        "is [code]false[/code] takes a flag away. Marks on a node that is no body pass to the "
        "bodies "
        "below it. The metadata [code]heft_material[/code], an integer, comes back in events, and "
        "[code]heft_part[/code] ([code]head[/code], [code]trunk[/code], [code]arm[/code] or "
        "[code]leg[/code]) names a hitbox, which may be an [Area3D]. It is a part of the character "
        "above it, or of the node that [code]heft_owner[/code] names.\nA [CharacterBody3D] is a "
        "character. A [RigidBody3D] is debris if it is under 0.6 m and 20 kg, and is otherwise "
        "pushable.",
    .methods =
        (const gd_method[]){
            {"static refresh(node: Node)", refresh,
             "Reads a node and all below it again before the next query. Few changes need it: "
             "marks on a body's ancestors, a shape that a script adds to a body which had none of "
             "that kind, and, for the sake of the same tick, a body at rest that is moved."},
            {"static cast(node: Node3D, from: Vector3, to: Vector3, radius: float = 0.0, "
             "mask: int = 4294967295) -> Dictionary",
             cast,
             "Casts a ray, or a sphere, in the world of [param node], which it passes through. It "
             "gives the [code]body[/code], [code]point[/code], [code]normal[/code], "
             "[code]fraction[/code] and [code]flags[/code] of the nearest hit, or an empty "
             "dictionary. Answers are exact, and the same with either physics engine."},
            {0}},
    .extend = extend};
