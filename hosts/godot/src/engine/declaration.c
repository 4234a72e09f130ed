#include "declaration.h"

#include <stdio.h>
#include <string.h>

static bool skip(const char **text, const char *expected) {
    size_t length = strlen(expected);
    if (strncmp(*text, expected, length) != 0) {
        return false;
    }
    *text += length;
    return true;
}

static void copy(const char **text, size_t length, char word[GD_NAME_SIZE]) {
    snprintf(word, GD_NAME_SIZE, "%.*s", (int)length, *text);
    *text += length;
}

static void read_word(const char **text, char word[GD_NAME_SIZE]) {
    copy(text, strcspn(*text, " :,()]"), word);
}

gd_type gd_type_named(const char *name) {
    static char names[GD_TYPE(VARIANT_MAX)][GD_NAME_SIZE];
    if (strcmp(name, "Variant") == 0) {
        return GD_TYPE(NIL);
    }
    for (int type = GD_TYPE(BOOL); type < GD_TYPE(VARIANT_MAX); type++) {
        if (names[type][0] == '\0') {
            gd_word string;
            gd.variant_get_type_name((gd_type)type, &string);
            gd.string_to_utf8_chars(&string, names[type], GD_NAME_SIZE - 1);
            gd.variant_get_ptr_destructor(GD_TYPE(STRING))(&string);
        }
        if (strcmp(names[type], name) == 0) {
            return (gd_type)type;
        }
    }
    return GD_TYPE(OBJECT);
}

static void read_type(const char **text, gd_parameter *parameter) {
    parameter->typed_array = skip(text, "Array[");
    read_word(text, parameter->type_name);
    parameter->type = skip(text, "]") ? GD_TYPE(ARRAY) : gd_type_named(parameter->type_name);
    if (skip(text, " = ")) {
        size_t length = strcspn(*text, ",()");
        if ((*text)[length] == '(') {
            length = strcspn(*text, ")") + 1;
        }
        copy(text, length, parameter->initial);
    }
}

gd_declaration gd_declaration_read(const char *text) {
    gd_declaration declaration = {.is_static = skip(&text, "static ")};
    read_word(&text, declaration.result.name);
    if (skip(&text, "(")) {
        while (!skip(&text, ")") && declaration.count < GD_MAX_ARGUMENTS) {
            gd_parameter *parameter = &declaration.parameters[declaration.count++];
            skip(&text, ", ");
            read_word(&text, parameter->name);
            skip(&text, ": ");
            read_type(&text, parameter);
        }
    }
    if (skip(&text, " -> ") || skip(&text, ": ")) {
        read_type(&text, &declaration.result);
    }
    return declaration;
}

static void *pointer_to(gd_type type, const char *text) {
    gd_value *value = gd_scratch(sizeof *value);
    *value = gd_convert(type, gd_string(text));
    return gd_peek(value, type);
}

void *gd_string_pointer(const char *text) {
    return pointer_to(GD_TYPE(STRING), text);
}

void *gd_name_pointer(const char *text) {
    return pointer_to(GD_TYPE(STRING_NAME), text);
}

GDExtensionPropertyInfo gd_parameter_info(const gd_parameter *parameter) {
    bool variant = strcmp(parameter->type_name, "Variant") == 0;
    return (GDExtensionPropertyInfo){
        .type = parameter->type,
        .name = gd_name_pointer(parameter->name),
        .class_name =
            gd_name_pointer(parameter->type == GD_TYPE(OBJECT) ? parameter->type_name : ""),
        .hint = parameter->typed_array ? GD_HINT_ARRAY_TYPE : GD_HINT_NONE,
        .hint_string = gd_string_pointer(parameter->typed_array ? parameter->type_name : ""),
        .usage = GD_USAGE_STORAGE | GD_USAGE_EDITOR | (variant ? GD_USAGE_NIL_IS_VARIANT : 0)};
}
