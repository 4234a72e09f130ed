#include <heft/ability.h>

uint64_t heft_rule_refuses(const heft_rule *rule, uint64_t activity, uint64_t under_way) {
    if (!rule) {
        return 0;
    }
    uint64_t refused = (under_way & activity) ? rule->forbids : 0;
    if ((rule->needs & ~under_way) || (rule->forbidden_by & under_way)) {
        refused |= activity;
    }
    return refused;
}

uint64_t heft_rule_ends(const heft_rule *rule, uint64_t activity, uint64_t begun) {
    if (!rule) {
        return 0;
    }
    uint64_t ended = (begun & activity) ? rule->ends : 0;
    if (begun & rule->ended_by) {
        ended |= activity;
    }
    return ended;
}
