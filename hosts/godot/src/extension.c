// The entry point, which heft.gdextension names.
#include "breaking/breaking.h"
#include "engine/class.h"
#include "engine/first_import.h"
#include "mechanics/mechanics.h"
#include "player/controls.h"
#include "player/player.h"
#include "resources/ability.h"
#include "resources/tuning.h"
#include "shared/world.h"
#include "world/tracking.h"
#include "world/watcher.h"

#ifdef HEFT_GODOT_TESTING
extern const gd_class conformance_class;
#endif

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

static const gd_class *const classes[] = {
    &tuning_class,      &ability_class,   &watcher_class, &listener_class,  &world_class,
    &player_class,      &throwable_class, &bow_class,     &gun_class,       &shake_class,
    &ledge_probe_class, &fracture_class,  &piece_class,   &breakable_class,
#ifdef HEFT_GODOT_TESTING
    &conformance_class,
#endif
};

static GDExtensionInterfaceGetProcAddress find_function;

static void initialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    gd_scope scope = gd_scope_open();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        gd_values_start();
        for (uint32_t i = 0; i < HEFT_COUNT_OF(classes); i++) {
            gd_class_register(classes[i]);
        }
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        // Only a build with the editor has this level and this function.
        gd_classes_show_help((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)find_function(
            "editor_help_load_xml_from_utf8_chars"));
        gd_first_import_guard();
    }
    gd_scope_close(scope);
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    (void)user;
    gd_scope scope = gd_scope_open();
    if (level == GDEXTENSION_INITIALIZATION_SCENE) {
        tracking_stop();
        gd_classes_unregister();
    } else if (level == GDEXTENSION_INITIALIZATION_EDITOR) {
        gd_first_import_unguard();
    }
    gd_scope_close(scope);
}

EXPORTED GDExtensionBool heft_godot_init(GDExtensionInterfaceGetProcAddress find,
                                         GDExtensionClassLibraryPtr library,
                                         GDExtensionInitialization *initialization) {
    find_function = find;
    *initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
                                                  initialize, deinitialize};
    return gd_api_load(find, library);
}
