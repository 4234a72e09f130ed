// HeftLedgeProbe.
#include "mechanics.h"
#include "weapon.h"

#include <heft/ledge.h>

typedef struct ledge_probe {
    gd_instance base;
    world_view view;
    uint32_t mask;
    heft_ledge_search search; // with its angles in degrees
} ledge_probe;

static gd_value probe(void *instance, const gd_value *arguments) {
    (void)arguments;
    ledge_probe *self = instance;
    gd_value node = gd_self(self);
    heft_context context = {.world = view_begin(&self->view, self->mask)};
    if (context.world == NULL) {
        gd_error(node, "probe needs it to be in the running scene tree");
        return GD_NIL;
    }
    context.self = weapon_wielder_body(&self->view, node);
    gd_affine place = gd_to_affine(GD_CALL(node, "get_global_transform"));
    heft_ledge_search search = self->search;
    search.feet = place.origin;
    search.yaw = heft_direction_angles(gd_affine_vector(place, heft_v3(0, 0, -1))).yaw;
    search.max_angle *= HEFT_DEGREE;
    search.max_slope *= HEFT_DEGREE;
    heft_ledge ledge = {0};
    heft_status status = heft_ledge_probe(&search, &context, &ledge);
    if (status != HEFT_OK) {
        gd_error(node, search.lowest >= search.highest ? "lowest must be below highest"
                                                       : heft_status_text(status));
    }
    gd_value found = layout_read(&layout_heft_ledge, &ledge, &self->view);
    GD_SET(found, "found", gd_bool(ledge.found != 0));
    GD_SET(found, "refusal",
           ledge.refusal != HEFT_REFUSAL_NONE ? heft_refusal_name(ledge.refusal) : "");
    return found;
}

static void notify(void *instance, int32_t what) {
    ledge_probe *self = instance;
    if (what == GD_ENTER_TREE && !gd_in_editor()) {
        view_join(&self->view, gd_self(self));
    } else if (what == GD_EXIT_TREE) {
        view_leave(&self->view);
    }
}

static void changed(void *instance) {
    GD_CALL(gd_self(instance), "update_configuration_warnings");
}

static void warn(void *instance, gd_value warnings) {
    const ledge_probe *self = instance;
    if (self->search.lowest >= self->search.highest) {
        gd_add_warning(warnings, "lowest must be below highest");
    }
    if (self->mask == 0) {
        gd_add_warning(warnings, "its collision mask is empty, so it will find nothing");
    }
}

#define LENGTH(declaration, member, help)                                                   \
    {                                                                                       \
        declaration, offsetof(ledge_probe, search.member), help,                            \
            .hint = GD_HINT_RANGE, .hint_text = "0.01,10,0.01,suffix:m", .changed = changed \
    }
#define ANGLE(declaration, member, help)                              \
    {                                                                 \
        declaration, offsetof(ledge_probe, search.member), help,      \
            .hint = GD_HINT_RANGE, .hint_text = "0,80,0.1,suffix:deg" \
    }

static const gd_property properties[] = {
    {"collision_mask: int = 1", offsetof(ledge_probe, mask), "The physics layers that it meets.",
     .hint = GD_HINT_LAYERS, .changed = changed},
    LENGTH("radius: float = 0.35", radius, "Of the character's capsule."),
    LENGTH("height: float = 1.8", height, "Of the character's capsule."),
    LENGTH("reach: float = 0.75", reach, "From the capsule to the wall, at most."),
    LENGTH("lowest: float = 0.5", lowest, "Of a ledge above the feet."),
    LENGTH("highest: float = 3.0", highest, "Of a ledge above the feet."),
    ANGLE("max_angle: float = 50.0", max_angle, "Between the facing and the wall's normal."),
    ANGLE("max_slope: float = 45.0", max_slope, "Of the ledge's top."),
    {0}};

const gd_class ledge_probe_class = {
    .name = "HeftLedgeProbe",
    .parent = "Node3D",
    .brief = "Finds a ledge in any geometry, with no markers.",
    .help = "Put it at the feet of your own character, facing -Z as the character does.",
    .size = sizeof(ledge_probe),
    .methods =
        (const gd_method[]){{"probe() -> Dictionary", probe,
                             "The highest ledge of the nearest wall ahead. With "
                             "[code]found[/code], it has the edge's [code]point[/code], "
                             "[code]normal[/code], [code]height[/code] and [code]body[/code], "
                             "the [code]thickness[/code] of a wall that can be vaulted, and "
                             "where to [code]stand[/code] on top. [code]refusal[/code] says "
                             "why a wall cannot be climbed, as in [code]too_high[/code]."},
                            {0}},
    .properties = properties,
    .notify = notify,
    .warn = warn};
