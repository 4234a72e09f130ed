#include "files/tuning_file.h"

#include "files/output.h"

static const char file_heading[] =
    "Heft's tuning, in metres, seconds and degrees. A field that is left out keeps its default.";

static const char page_heading[] =
    "# Tuning reference\n\n"
    "Every field that a [tuning file](files.md#tuning-file), a level's `tuning` or the workbench\n"
    "can set. Files use metres, seconds and degrees; in the library's defs, angles are radians.\n"
    "`heft tuning --markdown > docs/tuning.md` makes this page from the table of fields.\n";

static number_text value_text(const heft_field *field, const void *values, size_t offset) {
    const double value = heft_field_get(field, (const char *)values + offset);
    return tuning_change_text(&(tuning_change){.field = field, .value = value});
}

static void print_range(const heft_field *field, FILE *out) {
    if (field->kind == HEFT_FIELD_CHOICE) {
        for (size_t i = 0; i <= (size_t)field->maximum; i++) {
            fprintf(out, "%s%s", i ? ", " : "", field->choices[i]);
        }
    } else {
        fprintf(out, "%.7g %s %.7g", field->minimum, field->kind == HEFT_FIELD_SWITCH ? "or" : "to",
                field->maximum);
    }
}

void tuning_print(const game_tuning *tuning, FILE *out) {
    fprintf(out, "; %s\n", file_heading);
    const heft_section *section;
    size_t offset;
    for (uint32_t s = 0; (section = game_tuning_section(s, &offset)); s++) {
        fprintf(out, "\n; %s\n[%s]\n", section->meaning, section->name);
        for (uint32_t f = 0; f < section->field_count; f++) {
            const heft_field *field = &section->fields[f];
            fprintf(out, "; %s (", field->meaning);
            print_range(field, out);
            fprintf(out, "%s%s)\n%s = %s\n", *field->unit ? " " : "", field->unit, field->name,
                    value_text(field, tuning, offset).text);
        }
    }
}

void tuning_print_markdown(const game_tuning *tuning, FILE *out) {
    fputs(page_heading, out);
    const heft_section *section;
    size_t offset;
    for (uint32_t s = 0; (section = game_tuning_section(s, &offset)); s++) {
        fprintf(out, "\n## %s\n\n%s.\n\n", section->name, section->meaning);
        fputs("| field | default | range | unit | meaning |\n| --- | --- | --- | --- | --- |\n",
              out);
        for (uint32_t f = 0; f < section->field_count; f++) {
            const heft_field *field = &section->fields[f];
            fprintf(out, "| `%s` | %s | ", field->name, value_text(field, tuning, offset).text);
            print_range(field, out);
            fprintf(out, " | %s | %s |\n", field->unit, field->meaning);
        }
    }
}

bool tuning_save(const game_tuning *tuning, const char *path, failure *error) {
    output out;
    if (!output_open(&out, path, error)) {
        return false;
    }
    tuning_print(tuning, out.stream);
    return output_commit(&out, error);
}
