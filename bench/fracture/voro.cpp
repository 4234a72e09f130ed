#include "voro.h"

#include <voro++.hh>

#include <cmath>
#include <vector>

unsigned voro_compute(const voro_point *sites, unsigned count, voro_point low, voro_point high,
                      voro_visit *visit, void *user) {
    const int blocks = static_cast<int>(std::cbrt(count / voro::optimal_particles)) + 1;
    voro::container box(low.x, high.x, low.y, high.y, low.z, high.z, blocks, blocks, blocks, false,
                        false, false, 8);
    for (unsigned i = 0; i < count; i++) {
        box.put(static_cast<int>(i), sites[i].x, sites[i].y, sites[i].z);
    }
    voro::c_loop_all loop(box);
    voro::voronoicell cell;
    std::vector<double> corners;
    unsigned computed = 0;
    for (bool more = loop.start(); more; more = loop.inc()) {
        if (!box.compute_cell(cell, loop)) {
            continue;
        }
        computed++;
        if (visit) {
            cell.vertices(loop.x(), loop.y(), loop.z(), corners);
            visit(user, corners.data(), static_cast<unsigned>(corners.size() / 3));
        }
    }
    return computed;
}
