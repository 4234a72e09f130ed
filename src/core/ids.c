#include <heft/check.h>
#include <heft/ids.h>

static heft_body_id ids_to_engine(const heft_id_map *map, heft_body_id id) {
    return id ? map->to_engine(map->user, id) : 0;
}

// A body that is gone is left out, since ignoring the id 0 would ignore the fixed world.
static heft_query ids_query_out(const heft_id_map *map, const heft_query *query) {
    heft_query mapped = *query;
    mapped.ignore_count = 0;
    for (uint32_t i = 0; i < query->ignore_count && i < HEFT_MAX_IGNORED; i++) {
        const heft_body_id id = ids_to_engine(map, query->ignore[i]);
        if (id != 0 || query->ignore[i] == 0) {
            mapped.ignore[mapped.ignore_count++] = id;
        }
    }
    return mapped;
}

// Maps the `count` hits that the engine found, and returns that count.
static uint32_t ids_hits_in(const heft_id_map *map, heft_hit *hits, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hits[i].body = hits[i].body ? map->to_lasting(map->user, hits[i].body) : 0;
        hits[i].owner = hits[i].owner ? map->to_lasting(map->user, hits[i].owner) : 0;
    }
    return count;
}

static bool ids_ray(void *user, heft_vec3 from, heft_vec3 motion, const heft_query *query,
                    heft_hit *hit) {
    const heft_id_inner *host = user;
    const heft_query mapped = ids_query_out(&host->map, query);
    return ids_hits_in(&host->map, hit,
                       host->world.ray(host->world.user, from, motion, &mapped, hit));
}

static bool ids_sweep(void *user, const heft_capsule *capsule, heft_vec3 motion,
                      const heft_query *query, heft_hit *hit) {
    const heft_id_inner *host = user;
    const heft_query mapped = ids_query_out(&host->map, query);
    return ids_hits_in(&host->map, hit,
                       host->world.sweep(host->world.user, capsule, motion, &mapped, hit));
}

static uint32_t ids_contacts(void *user, const heft_capsule *capsule, const heft_query *query,
                             heft_hit *contacts, uint32_t capacity) {
    const heft_id_inner *host = user;
    const heft_query mapped = ids_query_out(&host->map, query);
    const uint32_t found =
        host->world.contacts(host->world.user, capsule, &mapped, contacts, capacity);
    return ids_hits_in(&host->map, contacts, found < capacity ? found : capacity);
}

static bool ids_body_pose(void *user, heft_body_id body, heft_transform *pose) {
    const heft_id_inner *host = user;
    const heft_body_id id = ids_to_engine(&host->map, body);
    return id != 0 && host->world.body_pose(host->world.user, id, pose);
}

heft_status heft_id_wrap(heft_id_wrapper *wrapper, const heft_id_map *map,
                         const heft_world *world) {
    if (!wrapper || !map || !map->to_lasting || !map->to_engine || !world) {
        return HEFT_ERROR_NULL;
    }
    const heft_status status = heft_check_world(&(heft_context){.world = world});
    if (status == HEFT_OK) {
        heft_id_inner *host = &wrapper->inner;
        *host = (heft_id_inner){*map, *world};
        wrapper->world = (heft_world){host, ids_ray, ids_sweep, ids_contacts,
                                      host->world.body_pose ? ids_body_pose : NULL};
    }
    return status;
}
