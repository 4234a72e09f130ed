// From ids to bodies. Ids only count up, so the list stays sorted as it grows.
#include "physics/backend.h"

#include <stdlib.h>

static int compare_ids(const void *id, const void *entry) {
    const heft_body_id a = *(const heft_body_id *)id, b = ((const body_entry *)entry)->id;
    return (a > b) - (a < b);
}

static body_entry *find_entry(const body_index *index, heft_body_id body) {
    if (index->count == 0) {
        return NULL;
    }
    return bsearch(&body, index->items, index->count, sizeof(body_entry), compare_ids);
}

body_record *body_index_find(const body_index *index, heft_body_id body) {
    const body_entry *entry = find_entry(index, body);
    return entry ? entry->record : NULL;
}

void body_index_remove(body_index *index, heft_body_id body, uint32_t bodies_left) {
    find_entry(index, body)->record = NULL;
    if (bodies_left >= index->count / 2) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < index->count; i++) {
        if (index->items[i].record) {
            index->items[kept++] = index->items[i];
        }
    }
    index->count = kept;
}
