#include "view/shell/latch.h"

#include <string.h>

static void drop_oldest(latch *l, uint32_t count) {
    l->count -= count;
    memmove(l->waiting, l->waiting + count, l->count * sizeof l->waiting[0]);
}

void latch_push(latch *l, uint32_t down) {
    if (down == (l->count ? l->waiting[l->count - 1] : l->given)) {
        return;
    }
    if (l->count == LATCH_CAPACITY) {
        drop_oldest(l, 1);
    }
    l->waiting[l->count++] = down;
}

uint32_t latch_take(latch *l) {
    const uint32_t before = l->given;
    uint32_t taken = 0;
    for (; taken < l->count; taken++) {
        const uint32_t next = l->waiting[taken];
        const uint32_t changed_twice = (before ^ l->given) & (l->given ^ next);
        const uint32_t pressed = l->given & ~before;
        const uint32_t about_to_release = l->given & ~next;
        if (changed_twice || (pressed && about_to_release)) {
            break;
        }
        l->given = next;
    }
    drop_oldest(l, taken);
    return l->given;
}
