// HeftFracture.
#include "breaking.h"
#include "meshes.h"
#include "resources/tuning.h"

#include <heft/slice.h>

static gd_value describe(const heft_piece *piece, const mesh_look *look) {
    heft_mesh mesh = heft_piece_mesh(piece);
    gd_value entry = gd_dictionary();
    GD_SET(entry, "mesh", mesh_to_godot(&mesh, piece->centre, look));
    GD_SET(entry, "shapes", mesh_to_hulls(piece, 0));
    GD_SET(entry, "position", piece->centre);
    GD_SET(entry, "volume", piece->volume);
    GD_SET(entry, "mass", piece->mass);
    GD_SET(entry, "velocity", piece->velocity);
    GD_SET(entry, "spin", piece->spin);
    GD_SET(entry, "cell", piece->cell);
    return entry;
}

// The arguments are those that both methods share. With a `normal` it slices.
static gd_value cut(const gd_value *arguments, const heft_fracture_input *blow,
                    const heft_vec3 *normal) {
    gd_value pieces = gd_typed_array(GD_TYPE(DICTIONARY), "");
    mesh_look look = {gd_array(), arguments[3], &tuning_values(arguments[2])->fracture};
    soup source = {0};
    soup_add_mesh(&source, arguments[0], GD_NIL, gd_affine_identity(), look.materials);
    heft_solid *solid;
    heft_debris *debris = NULL;
    const char *fault = soup_prepare(&source, look.def, &solid);
    if (fault == NULL) {
        heft_status status =
            normal != NULL ? heft_slice(solid, look.def, blow, *normal, &gd_allocator, &debris)
                           : heft_fracture(solid, look.def, blow, &gd_allocator, &debris);
        fault =
            status != HEFT_OK ? gd_format("it cannot be cut: %s", heft_status_text(status)) : NULL;
    }
    if (fault != NULL) {
        gd_error(arguments[0], fault);
    }
    for (uint32_t i = 0; debris != NULL && i < debris->piece_count; i++) {
        gd_scope scope = gd_scope_open();
        GD_CALL(pieces, "append", describe(&debris->pieces[i], &look));
        gd_scope_close(scope);
    }
    heft_debris_release(debris);
    heft_solid_release(solid);
    soup_release(&source);
    return pieces;
}

static gd_value fracture(void *self, const gd_value *arguments) {
    (void)self;
    heft_fracture_input blow = {.point = gd_to_vector3(arguments[1]),
                                .strength = 1,
                                .seed = (uint64_t)gd_to_int(arguments[4])};
    return cut(arguments, &blow, NULL);
}

static gd_value slice(void *self, const gd_value *arguments) {
    (void)self;
    heft_vec3 normal = gd_to_vector3(GD_GET(arguments[1], "normal"));
    gd_value centre = GD_CALL(GD_CALL(arguments[1], "normalized"), "get_center");
    return cut(arguments, &(heft_fracture_input){.point = gd_to_vector3(centre), .strength = 1},
               &normal);
}

const gd_class fracture_class = {
    .name = "HeftFracture",
    .parent = "Object",
    .brief = "Cuts any mesh into closed pieces.",
    .help =
        "The mesh need not be closed. Each piece is a dictionary with its [code]mesh[/code] and "
        "its "
        "convex [code]shapes[/code], both about its centre of mass; the [code]position[/code] of "
        "that centre; its [code]volume[/code], [code]mass[/code] and [code]cell[/code]; and a "
        "[code]velocity[/code] and [code]spin[/code] to launch it with. A mesh that cannot break "
        "gives an error and no pieces. To break a body in the scene, see [HeftBreakable].",
    .methods = (const gd_method[]){
        {"static fracture(mesh: Mesh, point: Vector3 = Vector3(0, 0, 0), tuning: HeftTuning = "
         "null, "
         "cut_material: Material = null, random_seed: int = 0) -> Array[Dictionary]",
         fracture,
         "Breaks it as by a blow at [param point], with the Fracture group of [param tuning]."},
        {"static slice(mesh: Mesh, plane: Plane, tuning: HeftTuning = null, "
         "cut_material: Material = null) -> Array[Dictionary]",
         slice,
         "Cuts it along a plane. Pieces behind the plane have [code]cell[/code] 0, and the others "
         "1."},
        {0}}};
