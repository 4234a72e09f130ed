#include "api.h"

gd_api gd;

bool gd_api_load(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library) {
    bool complete = true;
#define GD_LOAD(type, name)                                            \
    gd.name = (GDExtensionInterface##type)(void (*)(void))find(#name); \
    complete &= gd.name != NULL;
    GD_FUNCTIONS(GD_LOAD)
#undef GD_LOAD
    gd.library = library;
    return complete;
}
