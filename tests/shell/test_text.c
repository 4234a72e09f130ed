// Letters and captions.
#include "base/memory.h"
#include "support/expect.h"
#include "view/hud/caption.h"

#include <stdio.h>
#include <string.h>

static void broken_text_reads_to_its_end(void **state) {
    (void)state;
    const char *text = "a\xC3\xA9\xE2\x82\xAC\xF0\x9F\xAA\x93\t\xFF\xE2\x82z\xF0\x9F";
    const uint32_t letters[] = {'a',    0xE9, 0x20AC, 0x1FA93, ' ', 0xFFFD, 0xFFFD,
                                0xFFFD, 'z',  0xFFFD, 0xFFFD,  0,   0};
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        assert_int_equal(font_read_letter(&text), letters[i]);
    }
}

// The pieces in a row, with a control as its number in angle brackets.
static const char *pieces_of(const char *text, bool with_controls) {
    static char joined[512];
    size_t length = 0;
    joined[0] = '\0';
    for (caption_piece piece; caption_read(&text, with_controls, &piece);) {
        length += (size_t)(piece.control == CONTROL_COUNT
                               ? sprintf(joined + length, "%s|", piece.word)
                               : sprintf(joined + length, "<%d>|", piece.control));
    }
    return joined;
}

static void only_the_name_of_a_control_is_more_than_text(void **state) {
    (void)state;
    assert_string_equal(pieces_of("Press {jump}, ({look})", true), "Press |<2>|, |(|<1>|)|");
    assert_string_equal(pieces_of("%s%n {fly} {jump", true), "%s%n |{fly} |{jump|");
    assert_string_equal(pieces_of("bad {jump}.json", false), "bad |{jump}.json|");
}

static void an_endless_word_breaks_between_letters(void **state) {
    (void)state;
    const char axe[] = "\xF0\x9F\xAA\x93";
    char word[401] = {0};
    for (size_t i = 0; i < 400; i++) {
        word[i] = axe[i % 4];
    }
    size_t total = 0;
    const char *text = word;
    for (caption_piece piece; caption_read(&text, true, &piece);) {
        assert_int_equal(strlen(piece.word) % 4, 0);
        total += strlen(piece.word);
    }
    assert_int_equal(total, 400);
}

// px^2
static double ink_of(const font *f, uint32_t letter, int size, int blur) {
    const font_picture picture = font_draw(f, letter, size, blur);
    double ink = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        ink += picture.pixels[i] / 255.0;
    }
    free(picture.pixels);
    return ink;
}

// px below the baseline, at 50 px to the em.
static int lowest_ink(const font *f, uint32_t letter) {
    const font_picture picture = font_draw(f, letter, 50, 0);
    int last = 0;
    for (int i = 0; i < picture.width * picture.height; i++) {
        last = picture.pixels[i] > 127 ? i / picture.width : last;
    }
    free(picture.pixels);
    return picture.top + last;
}

static void letters_are_drawn_to_size_on_the_baseline(void **state) {
    (void)state;
    failure error;
    font *fonts[] = {font_open(FONT_REGULAR, &error), font_open(FONT_BOLD, &error)};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        const double ink = ink_of(fonts[i], 'H', 20, 0);
        assert_between(ink, 20, 200);
        assert_near(ink_of(fonts[i], 'H', 60, 0) / ink, 9, 0.5);
        assert_near(ink_of(fonts[i], 'H', 20, 2) / ink, 1, 0.05);
        assert_near(ink_of(fonts[i], ' ', 20, 0), 0, 0);
        assert_at_least(ink_of(fonts[i], 0x10FFFD, 20, 0), 1);
        assert_between(font_advance(fonts[i], 'H', 0, 20), 10, 20);
        assert_between(lowest_ink(fonts[i], 'H'), -1, 0);
        assert_between(lowest_ink(fonts[i], 0xC5), -1, 0); // its ring is above the usual ascent
        assert_between(lowest_ink(fonts[i], 'p'), 5, 15);
        font_close(fonts[i]);
    }
}

static void every_window_has_room_for_the_least_canvas(void **state) {
    (void)state;
    for (int width = 64; width < 8000; width += 211) {
        for (int height = 64; height < 5000; height += 173) {
            const float scale = canvas_scale(width, height);
            assert_at_least((float)width / scale, CANVAS_LEAST_WIDTH - 0.01f);
            assert_at_least((float)height / scale, CANVAS_LEAST_HEIGHT - 0.01f);
        }
    }
    assert_near(canvas_scale(3840, 2160), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_text_reads_to_its_end),
        cmocka_unit_test(only_the_name_of_a_control_is_more_than_text),
        cmocka_unit_test(an_endless_word_breaks_between_letters),
        cmocka_unit_test(letters_are_drawn_to_size_on_the_baseline),
        cmocka_unit_test(every_window_has_room_for_the_least_canvas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
