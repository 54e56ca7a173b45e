#include "volery/io/trajectories/slot_map.h"

#include "volery/io/trajectories/agent_rows.h"

namespace volery {

std::vector<int> SlotMap::rowsOf(const Agents& agents)
{
    const std::vector<IdAndRow> byId = rowsById(agents);
    std::vector<Taken> next(byId.size());
    std::vector<int> rows(byId.size(), -1);
    auto earlier = taken_.begin();
    for (std::size_t index = 0; index < byId.size(); ++index) {
        const auto [id, row] = byId[index];
        while (earlier != taken_.end() && earlier->id < id)
            ++earlier;
        const int slot = earlier != taken_.end() && earlier->id == id ? earlier->slot : -1;
        next[index] = {id, slot};
        if (slot >= std::ssize(rows))
            rows.resize(slot + 1, -1);
        if (slot >= 0)
            rows[slot] = row;
    }

    int free = 0;
    for (std::size_t index = 0; index < byId.size(); ++index) {
        if (next[index].slot >= 0)
            continue;
        while (rows[free] >= 0)
            ++free;
        next[index].slot = free;
        rows[free] = byId[index].row;
    }
    taken_ = std::move(next);
    return rows;
}

} // namespace volery
