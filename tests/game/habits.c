#include "game/habits.h"

#define NEAR 45.0f // m

const habit habits[HABIT_COUNT] = {
    {"chain", 0, 0, HEFT_BUTTON_FIRE, 0.05f, 0.2f, 2.2f},
    {"quick heavy", 0, 0, HEFT_BUTTON_HEAVY, 0.05f, 0.2f, 2.2f},
    {"charged heavy", 0, 0, HEFT_BUTTON_HEAVY, 0.8f, 1.6f, 2.2f},
    {"throw", 0, HEFT_BUTTON_AIM, HEFT_BUTTON_FIRE, 0.05f, 0.15f, 18},
    {"bow", HEFT_BUTTON_BOW, 0, HEFT_BUTTON_FIRE, 1.25f, 1.35f, 18},
    {"gun", HEFT_BUTTON_GUN, 0, HEFT_BUTTON_FIRE, 1, 1, 18},
};

void habit_fight(play *p, const habit *h) {
    sim *s = p->sim;
    for (const enemy *e; s->deaths == 0 && (e = play_nearest_foe(p, NEAR));) {
        assert_at_most(sim_time(s), 120);
        const bool down = fmod(sim_time(s), (double)h->period) < (double)h->down;
        const bool far = heft_distance(e->feet, s->player.motor.feet) > h->range;
        // A stagger puts the bow or the gun away, so it is asked for whenever it is not out.
        sim_apply(s,
                  &(level_entry){.keys = LEVEL_KEY_PRESS | LEVEL_KEY_HOLD | LEVEL_KEY_MOVE |
                                         LEVEL_KEY_LOOK_AT,
                                 .press = s->player.stance == HEFT_WEAPON_AXE ? h->weapon : 0,
                                 .hold = h->hold | (down && !far ? h->button : 0),
                                 .move = {0, far ? 1.0f : 0.0f},
                                 .look_at = heft_add(e->feet, heft_v3(0, 0.65f * e->height, 0))});
        play_tick(p);
    }
    print_message("%s: %.1f s, %u kills, %u wounds\n", h->name, sim_time(s), s->kills,
                  play_count(p, HEFT_EVENT_HURT, "player"));
}
