#include "help.h"

static const char *escaped(const char *text) {
    return gd_to_text(GD_CALL(gd_string(text != NULL ? text : ""), "xml_escape", true));
}

static const char *type_of(const gd_parameter *parameter) {
    if (parameter->type_name[0] == '\0') {
        return "void";
    }
    return gd_format("%s%s", parameter->type_name, parameter->typed_array ? "[]" : "");
}

static const char *default_of(const gd_parameter *parameter) {
    return parameter->initial[0] != '\0' ? gd_format(" default=\"%s\"", escaped(parameter->initial))
                                         : "";
}

static const char *parameters_and_text(const gd_declaration *declared, const char *text) {
    const char *xml = "";
    for (uint32_t i = 0; i < declared->count; i++) {
        const gd_parameter *parameter = &declared->parameters[i];
        xml = gd_format("%s<param index=\"%u\" name=\"%s\" type=\"%s\"%s/>", xml, i,
                        parameter->name, type_of(parameter), default_of(parameter));
    }
    return gd_format("%s<description>%s</description>", xml, escaped(text));
}

void gd_help_method(gd_help *help, const gd_declaration *declared, const gd_method *row) {
    const char *qualifier = declared->is_static ? "static" : "";
    GD_CALL(help->methods, "append",
            gd_format("<method name=\"%s\" qualifiers=\"%s\"><return type=\"%s\"/>%s</method>",
                      declared->result.name, row->body == NULL ? "virtual" : qualifier,
                      type_of(&declared->result), parameters_and_text(declared, row->help)));
}

void gd_help_signal(gd_help *help, const gd_declaration *declared, const gd_method *row) {
    GD_CALL(help->signals, "append",
            gd_format("<signal name=\"%s\">%s</signal>", declared->result.name,
                      parameters_and_text(declared, row->help)));
}

void gd_help_member(gd_help *help, const gd_member *member) {
    const char *name = member->declared.name;
    bool read_only = member->row.access == GD_READ_ONLY;
    GD_CALL(help->members, "append",
            gd_format("<member name=\"%s\" type=\"%s\" setter=\"%s\" getter=\"get_%s\"%s>%s%s"
                      "</member>",
                      name, type_of(&member->declared), read_only ? "" : gd_format("set_%s", name),
                      name, default_of(&member->declared), escaped(member->row.help),
                      read_only ? " Read-only." : ""));
}

void gd_help_constant(gd_help *help, const gd_constant *constant, bool is_bits) {
    GD_CALL(help->constants, "append",
            gd_format("<constant name=\"%s\" value=\"%s\" enum=\"%s\" is_bitfield=\"%s\">%s"
                      "</constant>",
                      constant->name, gd_to_text(gd_int(constant->value)), constant->enumeration,
                      is_bits ? "true" : "false", escaped(constant->help)));
}

static const char *section(const char *tag, gd_value elements) {
    return gd_format("<%s>%s</%s>", tag, gd_to_text(GD_CALL(gd_string("\n"), "join", elements)),
                     tag);
}

gd_value gd_help_page(const gd_help *help, const gd_class *of) {
    return gd_string(gd_format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\" ?>\n<class name=\"%s\" inherits=\"%s\">"
        "<brief_description>%s</brief_description><description>%s</description>%s%s%s%s</class>",
        of->name, of->parent, escaped(of->brief), escaped(of->help),
        section("methods", help->methods), section("members", help->members),
        section("signals", help->signals), section("constants", help->constants)));
}
