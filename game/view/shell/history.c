#include "view/shell/history.h"

history history_make(uint32_t ticks) {
    const uint32_t capacity = ticks + 1;
    return (history){.snapshots = memory_take(capacity, sizeof(sim_snapshot)),
                     .capacity = capacity};
}

void history_free(history *h) {
    free(h->snapshots);
    *h = (history){0};
}

static uint32_t sought_index(const history *h) {
    return (h->newest + h->capacity - h->back) % h->capacity;
}

void history_note(history *h, const sim *s) {
    h->newest = (sought_index(h) + 1) % h->capacity;
    h->count -= h->back;
    h->count += h->count < h->capacity;
    h->back = 0;
    h->snapshots[h->newest] = sim_save_player(s);
}

const sim_snapshot *history_seek(history *h, uint32_t back) {
    if (h->count == 0) {
        return NULL;
    }
    h->back = back < h->count ? back : h->count - 1;
    return &h->snapshots[sought_index(h)];
}
