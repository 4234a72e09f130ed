#include "stuck.h"

#include "engine/api.h"

gd_list stuck_weapons;

void stuck_notify(heft_stuck_weapons *weapons, int32_t what) {
    if (what == GD_ENTER_TREE) {
        gd_list_add(&stuck_weapons, weapons);
    } else if (what == GD_EXIT_TREE) {
        gd_list_remove(&stuck_weapons, weapons);
        if (stuck_weapons.count == 0) {
            gd_list_release(&stuck_weapons);
        }
    }
}
