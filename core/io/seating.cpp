#include "volery/io/seating.h"

#include "volery/io/agent_rows.h"

namespace volery {

std::vector<int> Seating::rowsOf(const Agents& agents)
{
    const std::vector<IdAndRow> byId = rowsById(agents);
    std::vector<Taken> next(byId.size());
    std::vector<int> rows(byId.size(), -1);
    auto earlier = taken_.begin();
    for (std::size_t index = 0; index < byId.size(); ++index) {
        const auto [id, row] = byId[index];
        while (earlier != taken_.end() && earlier->id < id)
            ++earlier;
        const int seat = earlier != taken_.end() && earlier->id == id ? earlier->seat : -1;
        next[index] = {id, seat};
        if (seat >= std::ssize(rows))
            rows.resize(seat + 1, -1);
        if (seat >= 0)
            rows[seat] = row;
    }

    int free = 0;
    for (std::size_t index = 0; index < byId.size(); ++index) {
        if (next[index].seat >= 0)
            continue;
        while (rows[free] >= 0)
            ++free;
        next[index].seat = free;
        rows[free] = byId[index].row;
    }
    taken_ = std::move(next);
    return rows;
}

} // namespace volery
