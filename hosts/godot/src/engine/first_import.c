// On finding any new extension, Godot 4.6 reloads its help in a thread, which ends by deferring a
// call. A short run such as --import quits before that, frees the help, and then makes the call.
// The inspector waits for that thread, so it is shown an object while there are still frames to
// come.
#include "first_import.h"

#include "call.h"

#define CONNECT_DEFERRED 1

static void wait_for_help(gd_id data, const gd_value *arguments) {
    (void)data;
    (void)arguments;
    if (GD_ASK(GD_CALL(gd_singleton("DisplayServer"), "get_name"), "contains", "headless")) {
        gd_value inspector = GD_CALL(gd_singleton("EditorInterface"), "get_inspector");
        gd_value edited = GD_CALL(inspector, "get_edited_object");
        GD_CALL(inspector, "edit", gd_new("Gradient"));
        GD_CALL(inspector, "edit", edited);
    }
}

static gd_value listener(void) {
    return gd_callable(gd_to_id(gd_singleton("GDExtensionManager")), wait_for_help, 0);
}

void gd_first_import_guard(void) {
    GD_CALL(gd_singleton("GDExtensionManager"), "connect", gd_name("extensions_reloaded"),
            listener(), CONNECT_DEFERRED);
}

void gd_first_import_unguard(void) {
    GD_CALL(gd_singleton("GDExtensionManager"), "disconnect", gd_name("extensions_reloaded"),
            listener());
}
