// Keeps a headless editor from crashing at the end of the import that first finds the extension.
#ifndef HEFT_GODOT_FIRST_IMPORT_H
#define HEFT_GODOT_FIRST_IMPORT_H

// When the editor's level starts, and when it ends.
void gd_first_import_guard(void);
void gd_first_import_unguard(void);

#endif
