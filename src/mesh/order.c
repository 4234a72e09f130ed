#include "mesh/order.h"

#include <string.h>

#define ORDER_SHORT_RUN 12u

static void order_insert(heft_keyed *items, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        const heft_keyed item = items[i];
        uint32_t place = i;
        for (; place > 0 && item.key < items[place - 1].key; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}

static void order_merge(const heft_keyed *from, uint32_t middle, uint32_t end, heft_keyed *to) {
    uint32_t left = 0;
    uint32_t right = middle;
    while (left < middle && right < end) {
        const bool second = from[right].key < from[left].key;
        *to++ = from[second ? right : left];
        right += second;
        left += !second;
    }
    memcpy(to, from + left, (middle - left) * sizeof *to);
    memcpy(to + (middle - left), from + right, (end - right) * sizeof *to);
}

void heft_sort_keyed(heft_keyed *items, uint32_t count) {
    for (uint32_t start = 0; start < count; start += ORDER_SHORT_RUN) {
        order_insert(items + start, order_least(ORDER_SHORT_RUN, count - start));
    }
    heft_keyed *from = items;
    for (uint32_t run = ORDER_SHORT_RUN; run < count; run *= 2) {
        heft_keyed *to = from == items ? items + count : items;
        for (uint32_t start = 0; start < count; start += 2 * run) {
            const uint32_t left = count - start;
            order_merge(from + start, order_least(run, left), order_least(2 * run, left),
                        to + start);
        }
        from = to;
    }
    if (from != items) {
        memcpy(items, from, count * sizeof *items);
    }
}

uint32_t heft_sizes_to_starts(uint32_t *sizes, uint32_t count) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t size = sizes[i];
        sizes[i] = total;
        total += size;
    }
    return total;
}

void heft_sets_reset(uint32_t *parents, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = i;
    }
}

uint32_t heft_sets_number(uint32_t *parents, uint32_t count) {
    uint32_t sets = 0;
    for (uint32_t i = 0; i < count; i++) {
        parents[i] = parents[i] == i ? sets++ : parents[parents[i]];
    }
    return sets;
}
