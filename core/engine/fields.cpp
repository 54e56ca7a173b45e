#include "volery/engine/fields.h"

#include "volery/engine/limits.h"
#include "volery/scenario/error.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Calls `visit(key, group, index)` once for each field in the state's list, in its order.
template <typename Visit>
void forEachField(const Setup& setup, const Visit& visit)
{
    const std::vector<FieldSchema>& declared = setup.behaviour->declaration().fields;
    int index = 0;
    for (int key = 0; key < std::ssize(declared); ++key) {
        for (int group = 0; group < (declared[key].perGroup ? setup.parameters.groups : 1); ++group)
            visit(FieldKey{key}, group, index++);
    }
}

/// The field for `key` and `group`, sized but still without values.
Field blankField(const State& state, FieldKey key, int group)
{
    const Scenario& scenario = *state.scenario;
    const Declaration& declaration = state.setup->behaviour->declaration();
    const FieldSchema& schema = declaration.fields[key.index];
    const float cellSize = state.setup->parameters.value(schema.cellSize, group);

    const auto cellsAlong = [&](int axis) {
        const double cells = std::max(1.0, std::round(scenario.world.size[axis] / cellSize));
        if (cells > mostFieldCells)
            throw InputError(
                fmt::format("A cell size of {} makes the {} {:.0f} cells across; the limit is {}.",
                            cellSize, schema.name, cells, mostFieldCells),
                fmt::format("parameters.{}.{}", scenario.behaviour,
                            declaration.schema.parameters[schema.cellSize.index].key));
        return static_cast<int>(cells);
    };
    return {schema.name, schema.perGroup ? scenario.groups[group].id : -1, cellsAlong(0),
            cellsAlong(1)};
}

auto identity(const Field& field)
{
    return std::tie(field.name, field.groupId, field.columns, field.rows);
}

} // namespace

void fitFields(State& state)
{
    std::vector<Field> fields;
    double newCells = 0;
    forEachField(*state.setup, [&](FieldKey key, int group, int) {
        Field& field = fields.emplace_back(blankField(state, key, group));
        const auto old = std::ranges::find(state.fields, identity(field), identity);
        if (old != state.fields.end())
            field.values = std::move(old->values);
        else
            newCells += static_cast<double>(field.columns) * field.rows;
    });

    requireMemory(2 * sizeof(float) * newCells, fmt::format("{:.0f} field cells", newCells),
                  "world.size");
    for (Field& field : fields)
        field.values.resize(static_cast<std::size_t>(field.columns) * field.rows);
    state.fields = std::move(fields);
}

void evolveFields(State& state, std::vector<std::vector<float>>& spare, const Workers& workers)
{
    constexpr int cellsPerBand = 1 << 16;
    spare.resize(state.fields.size());
    const View view = viewOf(state, "evolve");

    forEachField(*state.setup, [&](FieldKey key, int group, int index) {
        const Field& field = state.fields[index];
        spare[index].resize(field.values.size());
        const int bandRows = cellsPerBand / field.columns;
        const auto evolveBand = [&](int band) {
            state.setup->behaviour->evolve(view, {key, group, band * bandRows,
                                                  std::min(field.rows, (band + 1) * bandRows),
                                                  spare[index].data()});
        };
        workers.forEach((field.rows + bandRows - 1) / bandRows, std::cref(evolveBand));
    });

    // Only now, so that fields which act on each other all start from the same moment.
    for (std::size_t index = 0; index < spare.size(); ++index)
        state.fields[index].values.swap(spare[index]);
}

} // namespace volery
