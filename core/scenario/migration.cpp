#include "volery/scenario/migration.h"

#include "volery/base/spelling.h"
#include "volery/scenario/keys.h"

namespace volery {

void migrateSettings(Scenario& scenario, const Value& document, int format)
{
    const Value* walls = findEntry(document, "walls");
    const Value* sight = walls ? findEntry(*walls, "block_sight") : nullptr;
    if (format == 1 && (!sight || isEmpty(*sight)))
        scenario.wallSettings.blockSight = false;
}

void migrateAssignments(std::span<Assignment> assignments, int format)
{
    if (format != 1)
        return;
    // The empty value restores a default, which was another one.
    const Value clear{false};
    for (auto& [path, value] : assignments) {
        if (isEmpty(value) && folded(path) == "walls.block_sight")
            value = clear;
        else if (isEmpty(value) && folded(path) == "walls")
            value = {Value::Table{{"block_sight", clear}}};
    }
}

} // namespace volery
