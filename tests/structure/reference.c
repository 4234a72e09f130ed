#include "reference.h"

#include "base/memory.h"
#include "structure/state.h"

#include <stdlib.h>

#define SIDE 6

typedef struct banded {
    const heft_structure *structure;
    uint32_t *rows; // by slot: the first of its six
    uint32_t size, width;
    double *matrix; // the lower band, by row
    double *values;
} banded;

heft_structure *reference_undercut(const heft_solid *wall) {
    heft_structure_def def = heft_structure_default_def();
    def.chunk_size = 0.3f;
    def.tension = def.compression = def.shear = 1000.0f;
    heft_fracture_def fracture = heft_fracture_default_def();
    heft_substance_apply(HEFT_SUBSTANCE_STONE, &fracture, NULL);
    heft_structure *structure = NULL;
    heft_structure_create(wall, &def, &fracture, NULL, NULL, &structure);
    for (uint32_t i = 0; i <= 20; i++) {
        const heft_structure_hit_input hit = {
            .point = {2.0f + 0.2f * (float)i, 0, 0}, .radius = 0.2f, .seed = i};
        const heft_structure_changes *changes;
        heft_structure_hit(structure, &hit, &changes);
    }
    return structure;
}

static double *entry(const banded *b, uint32_t row, uint32_t column) {
    return &b->matrix[(size_t)row * (b->width + 1) + b->width + column - row];
}

static const structure_chunk *chunk_at(const banded *b, uint32_t slot) {
    const structure_slot *item = &b->structure->slots.items[slot];
    return structure_stands(item) ? item->chunk : NULL;
}

static bool counts(uint32_t slot, const chunk_bond *bond) {
    return bond->neighbour > slot && chunks_holds(bond);
}

// How far a spring at `point` stretches along `way`, for each unknown of the bond's two chunks.
static uint32_t stretch(const banded *b, uint32_t slot, const chunk_bond *bond, dvec point,
                        dvec way, uint32_t rows[2 * SIDE], double shares[2 * SIDE]) {
    uint32_t count = 0;
    for (int side = 0; side < (chunks_is_linked(bond) ? 2 : 1); side++) {
        const uint32_t end = side ? bond->neighbour : slot;
        const dvec turn = dvec_cross(dvec_subtract(point, chunk_at(b, end)->mass.centre), way);
        const double along[SIDE] = {way.x, way.y, way.z, turn.x, turn.y, turn.z};
        for (uint32_t i = 0; i < SIDE; i++, count++) {
            rows[count] = b->rows[end] + i;
            shares[count] = side ? along[i] : -along[i];
        }
    }
    return count;
}

static const dvec ways[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// The middles of a triangle's edges integrate a quadratic exactly.
static void add_bond(banded *b, uint32_t slot, const chunk_bond *bond) {
    const chunk_arrays arrays = chunks_arrays(chunk_at(b, slot));
    const chunk_face *face = &arrays.faces[bond->face];
    for (uint32_t spring = 0; spring < 9 * face->triangle_count; spring++) {
        heft_vec3 corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k] = chunks_corner(&arrays, face, spring / 9, (spring + k) % 3);
        }
        const double area =
            dvec_length(dvec_triangle_normal(corners[0], corners[1], corners[2])) / 2;
        uint32_t rows[2 * SIDE];
        double shares[2 * SIDE];
        const uint32_t count =
            stretch(b, slot, bond, dvec_lerp(dvec_from(corners[0]), dvec_from(corners[1]), 0.5),
                    ways[spring / 3 % 3], rows, shares);
        for (uint32_t i = 0; i < count * count; i++) {
            if (rows[i / count] >= rows[i % count]) {
                *entry(b, rows[i / count], rows[i % count]) +=
                    area / 3 / bond->shape.span * shares[i / count] * shares[i % count];
            }
        }
    }
}

static void solve(banded *b) {
    for (uint32_t row = 0; row < b->size; row++) {
        const uint32_t first = row > b->width ? row - b->width : 0;
        for (uint32_t column = first; column <= row; column++) {
            double sum = *entry(b, row, column);
            const double *own = entry(b, row, first);
            const double *other = entry(b, column, first);
            for (uint32_t k = 0; k < column - first; k++) {
                sum -= own[k] * other[k];
            }
            *entry(b, row, column) = column == row ? sqrt(sum) : sum / *entry(b, column, column);
            b->values[row] -= column < row ? *entry(b, row, column) * b->values[column] : 0;
        }
        b->values[row] /= *entry(b, row, row);
    }
    for (uint32_t row = b->size; row-- > 0;) {
        b->values[row] /= *entry(b, row, row);
        for (uint32_t column = row > b->width ? row - b->width : 0; column < row; column++) {
            b->values[column] -= *entry(b, row, column) * b->values[row];
        }
    }
}

static void measure_bond(const banded *b, uint32_t slot, const chunk_bond *bond,
                         heft_structure_info *peaks) {
    const chunk_arrays arrays = chunks_arrays(chunk_at(b, slot));
    const chunk_face *face = &arrays.faces[bond->face];
    for (uint32_t corner = 0; corner < face->corner_count; corner++) {
        const dvec point = dvec_from(arrays.points[arrays.corners[face->first_corner + corner]]);
        dvec traction = {0};
        for (int axis = 0; axis < 3; axis++) {
            uint32_t rows[2 * SIDE];
            double shares[2 * SIDE];
            for (uint32_t i = stretch(b, slot, bond, point, ways[axis], rows, shares); i-- > 0;) {
                traction = dvec_add_scaled(traction, ways[axis],
                                           shares[i] * b->values[rows[i]] / bond->shape.span / 1e6);
            }
        }
        const dvec normal = dvec_from(face->kind.normal);
        const float pull = (float)dvec_dot(traction, normal);
        peaks->tension = heft_max(peaks->tension, pull);
        peaks->compression = heft_max(peaks->compression, -pull);
        peaks->shear = heft_max(peaks->shear, (float)dvec_length(dvec_cross(traction, normal)));
    }
}

// Numbers the chunks along X, which keeps the band narrow in a wall.
static void number_rows(banded *b) {
    const uint32_t count = b->structure->slots.count;
    for (uint32_t slot = 0; slot < count; slot++) {
        for (uint32_t other = 0; chunk_at(b, slot) && other < slot; other++) {
            if (chunk_at(b, other)) {
                const bool later =
                    chunk_at(b, slot)->mass.centre.x > chunk_at(b, other)->mass.centre.x;
                b->rows[later ? slot : other] += SIDE;
            }
        }
        b->size += chunk_at(b, slot) ? SIDE : 0;
    }
    b->width = SIDE;
    for (uint32_t slot = 0; slot < count; slot++) {
        for (uint32_t i = 0; chunk_at(b, slot) && i < chunk_at(b, slot)->bond_count; i++) {
            const chunk_bond *bond = &chunks_bonds(chunk_at(b, slot))[i];
            if (chunks_is_linked(bond) &&
                b->rows[bond->neighbour] + SIDE > b->rows[slot] + b->width) {
                b->width = b->rows[bond->neighbour] + SIDE - b->rows[slot];
            }
        }
    }
}

heft_structure_info reference_solve(const heft_structure *structure) {
    banded b = {structure, .rows = memory_take(structure->slots.count, sizeof *b.rows)};
    number_rows(&b);
    b.matrix = memory_take((size_t)b.size * (b.width + 1), sizeof *b.matrix);
    b.values = memory_take(b.size, sizeof *b.values);
    heft_structure_info peaks = {0};
    for (int solved = 0; solved < 2; solved++) {
        for (uint32_t slot = 0; slot < structure->slots.count; slot++) {
            const structure_chunk *chunk = chunk_at(&b, slot);
            for (uint32_t i = 0; chunk && i < chunk->bond_count; i++) {
                const chunk_bond *bond = &chunks_bonds(chunk)[i];
                if (counts(slot, bond) && solved) {
                    measure_bond(&b, slot, bond, &peaks);
                } else if (counts(slot, bond)) {
                    add_bond(&b, slot, bond);
                }
            }
            if (chunk && !solved) {
                b.values[b.rows[slot] + 1] =
                    -9.81 * structure->facts.fracture.density * chunk->mass.volume;
            }
        }
        if (!solved) {
            solve(&b);
        }
    }
    free(b.rows);
    free(b.matrix);
    free(b.values);
    return peaks;
}

double reference_error(heft_structure_info info, heft_structure_info reference) {
    return fmax(fabs(info.tension / reference.tension - 1.0),
                fmax(fabs(info.compression / reference.compression - 1.0),
                     fabs(info.shear / reference.shear - 1.0)));
}
