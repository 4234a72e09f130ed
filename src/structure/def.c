#include "structure/def.h"

#define STRUCTURE_NUMBER(...) HEFT_NUMBER_ROW(heft_structure_def, __VA_ARGS__)

static const heft_field structure_fields[] = {
    STRUCTURE_NUMBER(chunk_size, 0.6, 0, 100, "m", "How wide a structure's chunks are"),
    HEFT_COUNT_ROW(heft_structure_def, most_chunks, 1024, 0, 2048,
                   "Chunks to begin with, at most; a larger structure gets larger ones"),
    HEFT_COUNT_ROW(heft_structure_def, section_width, 2, 0, HEFT_MAX_STRUCTURE_CHUNKS,
                   "Chunks along each side of the groups that make one mesh and collider"),
    HEFT_COUNT_ROW(heft_structure_def, hit_pieces, 16, 0, 256,
                   "Pieces that one hit's material is cut or joined into"),
    STRUCTURE_NUMBER(crumb_size, 0.07, 0, 10, "m",
                     "A piece with less volume than a cube this wide is a crumb, with no body"),
    STRUCTURE_NUMBER(tension, 0.2, 0, 10000, "MPa", "The pull that a bond bears; 0 is no limit"),
    STRUCTURE_NUMBER(compression, 2, 0, 10000, "MPa",
                     "The pressure that a bond bears; 0 is no limit"),
    STRUCTURE_NUMBER(shear, 0.35, 0, 10000, "MPa",
                     "The shear that a bond bears, on top of friction; 0 is no limit"),
    STRUCTURE_NUMBER(stress_budget, 1, 0, 1000, "",
                     "Scales the work a second that goes into stress after a hit"),
    STRUCTURE_NUMBER(shot_radius, 0.08, 0, 100, "m", "Of the hole that a bullet makes in stone"),
    STRUCTURE_NUMBER(blow_radius, 0.4, 0, 100, "m", "Of the hole that the axe makes in stone"),
};

const heft_section heft_structure_section =
    HEFT_SECTION("structure", "Local damage, support and collapse", structure_fields);

heft_structure_def heft_structure_default_def(void) {
    heft_structure_def def = {0};
    heft_section_reset(&heft_structure_section, &def);
    return def;
}

heft_structure_def heft_structure_fill_def(heft_structure_def def) {
    const heft_structure_def usual = heft_structure_default_def();
    def.chunk_size = def.chunk_size > 0.0f ? def.chunk_size : usual.chunk_size;
    def.most_chunks = def.most_chunks > 0 ? def.most_chunks : usual.most_chunks;
    def.section_width = def.section_width > 0 ? def.section_width : usual.section_width;
    def.hit_pieces = def.hit_pieces > 0 ? def.hit_pieces : usual.hit_pieces;
    def.stress_budget = def.stress_budget > 0.0f ? def.stress_budget : usual.stress_budget;
    return def;
}
