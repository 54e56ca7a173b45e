#include "volery/engine/agents.h"

namespace volery {

void Agents::resize(int rows)
{
    count = rows;
    const std::size_t padded = rows + 16;
    forEachColumn(
        [padded](auto& column) {
            if (column.size() < padded)
                column.resize(padded);
        },
        *this);
}

} // namespace volery
