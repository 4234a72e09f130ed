// A section of Heft's tuning table as properties, with the table's ranges, units and meanings.
#ifndef HEFT_GODOT_FIELDS_H
#define HEFT_GODOT_FIELDS_H

#include "engine/instance.h"

#include <heft/field.h>

// Adds them to the resource class that is being registered. Its def is `offset` bytes into an
// instance, and `initial` is a def with the defaults.
void fields_add(const heft_section *section, const char *prefix, size_t offset,
                const void *initial);

// For a property's `changed`.
void fields_changed(void *resource);

#endif
