// Writes a class's help page, in the XML of Godot's class reference, as its members are registered.
// The inspector's tooltips come from the same page.
#ifndef HEFT_GODOT_HELP_H
#define HEFT_GODOT_HELP_H

#include "property.h"

// Arrays of XML elements, which belong to the scope.
typedef struct gd_help {
    gd_value methods, signals, members, constants;
} gd_help;

void gd_help_method(gd_help *help, const gd_declaration *declared, const gd_method *row);
void gd_help_signal(gd_help *help, const gd_declaration *declared, const gd_method *row);
void gd_help_member(gd_help *help, const gd_member *member);
void gd_help_constant(gd_help *help, const gd_constant *constant, bool is_bits);
gd_value gd_help_page(const gd_help *help, const gd_class *of);

#endif
