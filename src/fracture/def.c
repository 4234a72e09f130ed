#include <heft/field.h>
#include <heft/fracture.h>

static const char *const pattern_names[] = {"impact", "uniform", "radial", "splinter", "quarters"};

#define FRACTURE_NUMBER(...) HEFT_NUMBER_ROW(heft_fracture_def, __VA_ARGS__)

static const heft_field fracture_fields[] = {
    HEFT_CHOICE_ROW(heft_fracture_def, pattern, HEFT_PATTERN_IMPACT, pattern_names,
                    "How a solid is divided into cells"),
    HEFT_COUNT_ROW(heft_fracture_def, pieces, 24, 1, HEFT_MAX_FRACTURE_PIECES,
                   "Cells to cut; each separate chunk in a cell is a piece"),
    FRACTURE_NUMBER(crowding, 0.6, 0, 1, "",
                    "How tightly impact and radial cells gather at the hit"),
    FRACTURE_NUMBER(splinter_length, 5, 1, 16, "", "How many times longer than wide a splinter is"),
    FRACTURE_NUMBER(launch_speed, 7.5, 0, 100, "m/s",
                    "Speed away from the hit, of a piece at the hit"),
    FRACTURE_NUMBER(launch_push, 1.5, 0, 100, "m/s", "Speed along the blow, of a piece at the hit"),
    HEFT_ANGLE_ROW(heft_fracture_def, launch_spin, 900, 0, 3600, "deg/s",
                   "The fastest spin of a piece"),
    FRACTURE_NUMBER(density, 700, 1, 25000, "kg/m^3", "Gives each piece its mass and inertia"),
    FRACTURE_NUMBER(cut_uv_scale, 1, 0, 1000, "1/m", "Texture repeats a metre on cut faces"),
    FRACTURE_NUMBER(sheet_thickness, 0.01, 0.0001, 1, "m",
                    "Thickness given to a surface that encloses nothing"),
    FRACTURE_NUMBER(launch_mass, 0, 0, 100000, "kg",
                    "Mass at which a piece's launch is halved; 0 launches any mass alike"),
    HEFT_COUNT_ROW(heft_fracture_def, hulls, 1, 0, HEFT_MAX_HULLS,
                   "The most convex colliders for a concave piece"),
    FRACTURE_NUMBER(wall_thickness, 0, 0, 10, "m",
                    "Hollows a mesh out to walls this thick; 0 leaves it full"),
    FRACTURE_NUMBER(rough_depth, 0, 0, 1, "m", "Depth of the bumps drawn on cut faces"),
};

static const heft_preset_value fracture_presets[] = {
    HEFT_PRESET_ROW(CLASSIC, heft_fracture_def, pattern, HEFT_PATTERN_QUARTERS),
    HEFT_PRESET_ROW(ACTION, heft_fracture_def, launch_mass, 25),
    HEFT_PRESET_ROW(ACTION, heft_fracture_def, hulls, HEFT_MAX_HULLS),
    HEFT_PRESET_ROW(ACTION, heft_fracture_def, rough_depth, 0.02),
};

const heft_section heft_fracture_section =
    HEFT_SECTION_WITH_PRESETS("fracture", "How things break", fracture_fields, fracture_presets);

heft_fracture_def heft_fracture_default_def(void) {
    heft_fracture_def def = {0};
    heft_section_reset(&heft_fracture_section, &def);
    return def;
}

const char *heft_pattern_name(uint32_t pattern) {
    return pattern < HEFT_COUNT_OF(pattern_names) ? pattern_names[pattern] : "unknown";
}
