#include "volery/engine/fields.h"

#include "volery/base/error.h"
#include "volery/base/memory.h"
#include "volery/scenario/ranges.h"

#include <fmt/core.h>

namespace volery {
namespace {

/// Calls `visit(key, group, index)` once for each field in the state's list, in its order.
template <typename Visit>
void forEachField(const CompiledScenario& compiled, const Visit& visit)
{
    const std::vector<FieldSchema>& declared = compiled.behaviour->declaration().fields;
    int index = 0;
    for (int key = 0; key < std::ssize(declared); ++key) {
        for (int group = 0; group < (declared[key].perGroup ? compiled.parameters.groups : 1);
             ++group)
            visit(FieldKey{key}, group, index++);
    }
}

/// Calls `work(band)` for each band of a field's rows, to be written to `values`.
template <typename Work>
void forEachBand(FieldKey key, int group, const Field& field, float* values, const Workers& workers,
                 const Work& work)
{
    constexpr int cellsPerBand = 1 << 16;
    const int bandRows = cellsPerBand / field.columns;
    const auto run = [&](int band) {
        work(FieldBand{key, group, band * bandRows, std::min(field.rows, (band + 1) * bandRows),
                       values});
    };
    workers.forEach((field.rows + bandRows - 1) / bandRows, std::cref(run));
}

void requireMemoryForCells(const CompiledScenario& compiled, double cells, const std::string& path)
{
    // A value and its next, and perhaps a claim.
    const std::size_t bytes
        = 2 * sizeof(float) + (compiled.hasExclusiveCells() ? sizeof(std::uint64_t) : 0);
    requireMemory(static_cast<double>(bytes) * cells, fmt::format("{:.0f} field cells", cells),
                  path);
}

auto identity(const Field& field)
{
    return std::tie(field.name, field.groupId, field.columns, field.rows);
}

} // namespace

std::shared_ptr<const FieldGrid> gridFor(const CompiledScenario& compiled, const FieldSchema& field,
                                         const CompiledScenario* previous)
{
    const BehaviourSchema& schema = compiled.behaviour->declaration().schema;
    const float cellSize = compiled.parameters.value(field.cellSize);
    const auto path = [&] {
        return fmt::format("parameters.{}.{}", schema.name,
                           schema.parameters[field.cellSize.index].key);
    };
    const auto cellsAlong = [&](int axis) {
        const double cells
            = std::max(1.0, std::round(compiled.terrain->layout().world.size[axis] / cellSize));
        if (cells > limits::fieldCells)
            throw InputError(
                fmt::format("A cell size of {} makes the {} {:.0f} cells across; the limit is {}.",
                            cellSize, field.name, cells, limits::fieldCells),
                path());
        return static_cast<int>(cells);
    };
    const int columns = cellsAlong(0);
    const int rows = cellsAlong(1);

    std::shared_ptr<const FieldGrid> alike;
    for (std::size_t index = 0; previous != nullptr && index < previous->grids.size(); ++index) {
        if (const auto& grid = previous->grids[index];
            grid->columns() == columns && grid->rows() == rows)
            alike = grid;
    }
    if (alike && previous->terrain == compiled.terrain)
        return alike;
    if (!alike) // Finding the solid cells is slow, so a grid that cannot fit is refused first.
        requireMemoryForCells(compiled, static_cast<double>(columns) * rows, path());
    return std::make_shared<const FieldGrid>(columns, rows, compiled.terrain, alike.get());
}

void fitFields(State& state)
{
    const CompiledScenario& compiled = *state.compiled;
    std::vector<Field> fields;
    double newCells = 0;
    forEachField(compiled, [&](FieldKey key, int group, int) {
        const FieldSchema& schema = compiled.behaviour->declaration().fields[key.index];
        const FieldGrid& grid = *compiled.grids[key.index];
        Field& field = fields.emplace_back(
            Field{schema.name, schema.perGroup ? state.scenario->groups[group].id : -1,
                  grid.columns(), grid.rows()});
        const auto old = std::ranges::find(state.fields, identity(field), identity);
        if (old == state.fields.end()) {
            newCells += grid.cellCount();
            return;
        }
        field.values = std::move(old->values);
        for (int cell = 0; grid.hasSolids() && cell < grid.cellCount(); ++cell) {
            if (grid.isSolid(cell))
                field.values[cell] = 0;
        }
    });
    requireMemoryForCells(compiled, newCells, "world.size");

    std::vector<bool> fresh;
    for (Field& field : fields) {
        fresh.push_back(field.values.empty());
        field.values.resize(static_cast<std::size_t>(field.columns) * field.rows);
    }
    state.fields = std::move(fields);

    const View view = viewOf(state, "sow");
    forEachField(compiled, [&](FieldKey key, int group, int index) {
        Field& field = state.fields[index];
        if (fresh[index])
            compiled.behaviour->sow(view, {key, group, 0, field.rows, field.values.data()});
    });
}

void evolveFields(State& state, std::vector<std::vector<float>>& spare, const Workers& workers)
{
    const Behaviour& behaviour = *state.compiled->behaviour;
    spare.resize(state.fields.size());

    const View feeding = viewOf(state, "feed");
    forEachField(*state.compiled, [&](FieldKey key, int group, int index) {
        Field& field = state.fields[index];
        forEachBand(key, group, field, field.values.data(), workers,
                    [&](const FieldBand& band) { behaviour.feed(feeding, band); });
    });

    const View evolving = viewOf(state, "evolve");
    forEachField(*state.compiled, [&](FieldKey key, int group, int index) {
        const Field& field = state.fields[index];
        spare[index].resize(field.values.size());
        forEachBand(key, group, field, spare[index].data(), workers,
                    [&](const FieldBand& band) { behaviour.evolve(evolving, band); });
    });

    // Only now, so that fields which act on each other all start from the same moment.
    for (std::size_t index = 0; index < spare.size(); ++index)
        state.fields[index].values.swap(spare[index]);
}

} // namespace volery
