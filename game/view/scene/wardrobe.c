#include "view/scene/wardrobe.h"

struct hanger {
    const model *source;
    render_model *uploaded;
};

static struct hanger *find_hanger(const wardrobe *w, const model *source) {
    const uintptr_t address = (uintptr_t)source;
    size_t at = heft_hash(0, &address, sizeof address) % w->capacity;
    while (w->slots[at].source && w->slots[at].source != source) {
        at = (at + 1) % w->capacity;
    }
    return &w->slots[at];
}

static void widen(wardrobe *w) {
    const wardrobe old = *w;
    w->capacity = 2 * old.capacity + 32;
    w->slots = memory_take(w->capacity, sizeof *w->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].source) {
            *find_hanger(w, old.slots[i].source) = old.slots[i];
        }
    }
    free(old.slots);
}

const render_model *wardrobe_get(wardrobe *w, const model *source) {
    if (2 * w->count >= w->capacity) {
        widen(w);
    }
    struct hanger *hanger = find_hanger(w, source);
    if (!hanger->source) {
        *hanger = (struct hanger){source, renderer_upload(w->r, source)};
        w->count++;
    }
    return hanger->uploaded;
}

void wardrobe_free(wardrobe *w) {
    for (size_t i = 0; i < w->capacity; i++) {
        renderer_release(w->r, w->slots[i].uploaded);
    }
    free(w->slots);
}
