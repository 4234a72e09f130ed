#include "files/words.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#define COMPARED_LETTERS 64
#define MOST_LISTED 8

size_t words_space_size(const char *text) {
    static const char *const wide[] = {"\u00a0", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff"};
    if ((unsigned char)*text < 0x80) {
        return *text == ' ' || (*text >= '\t' && *text <= '\r');
    }
    for (size_t i = 0; i < COUNT_OF(wide); i++) {
        if (strncmp(text, wide[i], strlen(wide[i])) == 0) {
            return strlen(wide[i]);
        }
    }
    return 0;
}

char *words_trim(char *text) {
    while (words_space_size(text)) {
        text += words_space_size(text);
    }
    char *end = text;
    for (char *c = text; *c;) {
        const size_t space = words_space_size(c);
        c += space ? space : 1;
        if (!space) {
            end = c;
        }
    }
    *end = '\0';
    return text;
}

// Takes one letter, in the form in which it is compared.
static int take_folded(const char **text) {
    const unsigned char *b = (const unsigned char *)*text;
    // The full-width forms of East Asian keyboards run from U+FF01, in ASCII's order.
    const bool wide = b[0] == 0xef && (b[1] == 0xbc || b[1] == 0xbd) && b[2] >= 0x80;
    const int letter = wide ? ' ' + ((b[1] & 1) << 6 | (b[2] & 0x3f)) : b[0];
    *text += wide ? 3 : 1;
    if (letter == ' ' || letter == '-') {
        return '_';
    }
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool words_match(const char *a, const char *b) {
    while (*a && *b) {
        if (take_folded(&a) != take_folded(&b)) {
            return false;
        }
    }
    return !*a && !*b;
}

static size_t fold_word(const char *word, int letters[COMPARED_LETTERS]) {
    size_t count = 0;
    while (*word && count < COMPARED_LETTERS) {
        letters[count++] = take_folded(&word);
    }
    return count;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// In half edits. Adding to a word is cheap, so that "shake" is near "shake_scale", and swapping two
// letters is one edit.
static size_t distance_between(const char *word, const char *candidate) {
    int a[COMPARED_LETTERS];
    int b[COMPARED_LETTERS];
    const size_t rows = fold_word(word, a);
    const size_t columns = fold_word(candidate, b);
    size_t cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t k = 0; k <= columns; k++) {
            if (i == 0 || k == 0) {
                cost[i][k] = 2 * i + k;
                continue;
            }
            const bool same = a[i - 1] == b[k - 1];
            const bool swapped = i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1];
            const size_t changed = swapped ? cost[i - 2][k - 2] + 2 : cost[i - 1][k - 1] + 2;
            cost[i][k] = least(same ? cost[i - 1][k - 1] : changed,
                               least(cost[i - 1][k] + 2, cost[i][k - 1] + 1));
        }
    }
    return cost[rows][columns];
}

bool words_offer(nearest_word *nearest, const char *candidate) {
    const size_t distance = distance_between(nearest->word, candidate);
    if (nearest->best && distance >= nearest->distance) {
        return false;
    }
    nearest->best = candidate;
    nearest->distance = distance;
    return true;
}

bool words_choose(const char *word, const char *const *names, size_t count, const char *kind,
                  uint32_t *index, failure *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (words_match(word, names[i])) {
            *index = i;
            return true;
        }
    }
    nearest_word nearest = {.word = word};
    char list[256] = "";
    for (size_t i = 0; i < count; i++) {
        words_offer(&nearest, names[i]);
        if (count <= MOST_LISTED) {
            const size_t used = strlen(list);
            snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : " The choices are ",
                     names[i]);
        }
    }
    return FAIL(error, "unknown %s \"%.60s\"; did you mean \"%s\"?%s", kind, word,
                nearest.best ? nearest.best : "", list);
}

bool words_read_switch(const char *word, bool *on) {
    static const char *const names[] = {"false", "true", "off", "on", "no", "yes"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (words_match(word, names[i])) {
            *on = i % 2;
            return true;
        }
    }
    return false;
}
