// The saved form: a header, the facts, the skins, each slot's owner and chunk, and a hash of all
// that. None of them holds a pointer or padding, so the bytes are the same on every machine.
#include "fracture/def.h"
#include "structure/def.h"
#include "structure/state.h"

// "HFTS", and the release whose layout this is.
#define SAVE_MAGIC 0x53544648u
#define SAVE_VERSION (HEFT_VERSION_MAJOR << 16 | HEFT_VERSION_MINOR << 8 | HEFT_VERSION_PATCH)

typedef struct save_header {
    uint32_t magic, version;
    uint32_t skin_count, vertex_count, colour_count, slot_count;
    structure_facts facts;
} save_header;

typedef struct save_slot {
    uint32_t owner;
    uint32_t size; // of the chunk that follows; 0 for none
} save_slot;

typedef struct save_writer {
    unsigned char *bytes; // null to count only
    size_t size;
} save_writer;

typedef struct save_reader {
    const unsigned char *bytes;
    size_t left;
    bool overrun;
} save_reader;

static void save_put(save_writer *writer, const void *data, size_t size) {
    if (writer->bytes && size > 0) {
        memcpy(writer->bytes + writer->size, data, size);
    }
    writer->size += size;
}

static size_t save_write(const heft_structure *structure, void *bytes) {
    save_writer writer = {bytes, 0};
    const heft_skins *skins = &structure->skins;
    const save_header header = {SAVE_MAGIC,
                                SAVE_VERSION,
                                skins->count,
                                skins->vertex_count,
                                skins->colours ? skins->vertex_count : 0,
                                structure->slots.count,
                                structure->facts};
    save_put(&writer, &header, sizeof header);
    save_put(&writer, skins->items, header.skin_count * sizeof *skins->items);
    save_put(&writer, skins->vertices, header.vertex_count * sizeof *skins->vertices);
    if (skins->colours) {
        save_put(&writer, skins->colours, header.colour_count * sizeof *skins->colours);
    }
    for (uint32_t i = 0; i < structure->slots.count; i++) {
        const structure_slot *slot = &structure->slots.items[i];
        const save_slot saved = {slot->owner, slot->chunk ? (uint32_t)chunks_size(slot->chunk) : 0};
        save_put(&writer, &saved, sizeof saved);
        if (slot->chunk) {
            save_put(&writer, slot->chunk, saved.size);
        }
    }
    const uint64_t hash = heft_hash(0, bytes, writer.size);
    save_put(&writer, &hash, sizeof hash);
    return writer.size;
}

heft_status heft_structure_save(const heft_structure *structure, void *bytes, size_t capacity,
                                size_t *size) {
    if (!structure || !size) {
        return HEFT_ERROR_NULL;
    }
    *size = save_write(structure, NULL);
    if (bytes && capacity < *size) {
        return HEFT_ERROR_LIMIT;
    }
    if (bytes) {
        save_write(structure, bytes);
    }
    return HEFT_OK;
}

// Null when the bytes or the memory run out.
static void *save_take(save_reader *reader, heft_pool *pool, uint32_t count, size_t size) {
    reader->overrun |= (uint64_t)count * size > reader->left;
    void *items = reader->overrun ? NULL : heft_pool_take(pool, count, size);
    if (items) {
        memcpy(items, reader->bytes, count * size);
        reader->bytes += count * size;
        reader->left -= count * size;
    }
    return items;
}

static bool save_get(save_reader *reader, void *item, size_t size) {
    reader->overrun |= size > reader->left;
    if (!reader->overrun) {
        memcpy(item, reader->bytes, size);
        reader->bytes += size;
        reader->left -= size;
    }
    return !reader->overrun;
}

static bool save_all_below(const uint32_t *indices, size_t count, uint32_t limit) {
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= limit) {
            return false;
        }
    }
    return true;
}

static bool save_face_is_sound(const heft_structure *structure, const structure_chunk *chunk,
                               uint32_t index) {
    const chunk_arrays arrays = chunks_arrays(chunk);
    const chunk_face *face = &arrays.faces[index];
    return (face->kind.skin == FACE_CUT || face->kind.skin < structure->skins.count) &&
           (face->bond == POOL_NONE ||
            (face->bond < chunk->bond_count && arrays.bonds[face->bond].face == index)) &&
           face->corner_count > 0 &&
           face->first_corner == (index ? face[-1].first_corner + face[-1].corner_count : 0) &&
           face->first_triangle ==
               (index ? face[-1].first_triangle + face[-1].triangle_count : 0) &&
           (uint64_t)face->first_corner + face->corner_count <= chunk->corner_count &&
           (uint64_t)face->first_triangle + face->triangle_count <= chunk->triangle_count &&
           save_all_below(arrays.triangles + 3 * (size_t)face->first_triangle,
                          3 * (size_t)face->triangle_count, face->corner_count);
}

// The hash catches damage. This keeps bytes with a matching hash from naming what is not there.
static bool save_chunk_is_sound(const heft_structure *structure, const structure_slot *slot) {
    const structure_chunk *chunk = slot->chunk;
    const chunk_arrays arrays = chunks_arrays(chunk);
    bool sound = chunk->lineage.section < structure->facts.section_count && chunk->edge_count > 0 &&
                 slot->owner <= structure->facts.last_fallen &&
                 save_all_below(arrays.corners, chunk->corner_count, chunk->point_count);
    for (uint32_t i = 0; sound && i < chunk->face_count; i++) {
        sound = save_face_is_sound(structure, chunk, i);
    }
    for (const chunk_edge *edge = arrays.edges; sound && edge < arrays.edges + chunk->edge_count;
         edge++) {
        sound = edge->from < chunk->point_count && edge->to < chunk->point_count &&
                edge->left < chunk->face_count && edge->right < chunk->face_count;
    }
    for (uint32_t i = 0; sound && i < chunk->bond_count; i++) {
        const chunk_bond *bond = &arrays.bonds[i];
        sound = bond->face < chunk->face_count && arrays.faces[bond->face].bond == i &&
                (!chunks_is_linked(bond) ||
                 (bond->neighbour < structure->slots.count &&
                  structure->slots.items[bond->neighbour].chunk &&
                  structure->slots.items[bond->neighbour].owner == slot->owner));
    }
    return sound;
}

static bool save_is_sound(const heft_structure *structure) {
    const heft_skins *skins = &structure->skins;
    bool sound =
        heft_section_check(&heft_structure_section, &structure->facts.def, NULL) == HEFT_OK &&
        heft_section_check(&heft_fracture_section, &structure->facts.fracture, NULL) == HEFT_OK &&
        structure->facts.section_count <= HEFT_MAX_STRUCTURE_CHUNKS;
    for (uint32_t i = 0; sound && i < skins->count; i++) {
        sound = save_all_below(skins->items[i].vertices, 3, skins->vertex_count);
    }
    for (uint32_t i = 0; sound && i < structure->slots.count; i++) {
        const structure_slot *slot = &structure->slots.items[i];
        sound = slot->chunk ? save_chunk_is_sound(structure, slot) : slot->owner == OWNER_STANDING;
    }
    return sound;
}

static bool save_read(heft_structure *structure, save_reader *reader) {
    heft_pool *pool = &structure->pool;
    save_header header;
    if (!save_get(reader, &header, sizeof header) || header.magic != SAVE_MAGIC ||
        header.version != SAVE_VERSION || header.slot_count > reader->left / sizeof(save_slot) ||
        (header.colour_count != 0 && header.colour_count != header.vertex_count)) {
        return false;
    }
    structure->facts = header.facts;
    heft_skins *skins = &structure->skins;
    skins->count = header.skin_count;
    skins->vertex_count = header.vertex_count;
    skins->items = save_take(reader, pool, skins->count, sizeof *skins->items);
    skins->vertices = save_take(reader, pool, skins->vertex_count, sizeof *skins->vertices);
    if (header.colour_count > 0) {
        skins->colours = save_take(reader, pool, header.colour_count, sizeof *skins->colours);
    }
    if (!skins->items || !skins->vertices || reader->overrun || pool->status != HEFT_OK ||
        !POOL_RESERVE(pool, structure->slots, header.slot_count)) {
        return false;
    }
    for (uint32_t i = 0; i < header.slot_count; i++) {
        save_slot saved;
        if (!save_get(reader, &saved, sizeof saved)) {
            return false;
        }
        structure_chunk *chunk = saved.size > 0 ? save_take(reader, pool, 1, saved.size) : NULL;
        if (saved.size > 0 &&
            (!chunk || saved.size < sizeof *chunk || chunks_size(chunk) != saved.size)) {
            return false;
        }
        POOL_PUSH(structure->slots) = (structure_slot){chunk, saved.owner};
    }
    return reader->left == 0 && save_is_sound(structure);
}

heft_status heft_structure_restore(const void *bytes, size_t size, const heft_allocator *allocator,
                                   heft_structure **structure) {
    if (!structure) {
        return HEFT_ERROR_NULL;
    }
    *structure = NULL;
    heft_pool pool;
    if (!bytes || !heft_pool_open(&pool, allocator)) {
        return HEFT_ERROR_NULL;
    }
    uint64_t hash = 0;
    if (size < sizeof hash) {
        return HEFT_ERROR_STATE;
    }
    save_reader reader = {bytes, size - sizeof hash, false};
    memcpy(&hash, reader.bytes + reader.left, sizeof hash);
    if (hash != heft_hash(0, bytes, reader.left)) {
        return HEFT_ERROR_STATE;
    }
    heft_structure *made = structure_make(&pool);
    if (!made) {
        return HEFT_ERROR_MEMORY;
    }
    if (!save_read(made, &reader)) {
        const heft_status status = made->pool.status;
        heft_pool_close(&made->pool);
        return status != HEFT_OK ? status : HEFT_ERROR_STATE;
    }
    *structure = made;
    return HEFT_OK;
}
