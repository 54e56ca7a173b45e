#include "volery/io/trajectory_csv.h"

#include "volery/io/csv.h"
#include "volery/scenario/rehearsal.h"

#include <algorithm>

namespace volery {

TrajectoryCsv::TrajectoryCsv(OutputFile& file, const Runner& runner, const Schemas& schemas)
    : file_(file)
{
    forEachStage(runner.setUp(), schemas, [&](const Scenario& stage) {
        dimensions_ = std::max(dimensions_, stage.world.dimensions());
    });
    file_.write(dimensions_ == 3 ? "step,time,id,group,x,y,z,vx,vy,vz\n"
                                 : "step,time,id,group,x,y,vx,vy\n");
}

void TrajectoryCsv::record(Runner& runner)
{
    const State& state = runner.state();
    std::vector<IdAndRow> byId(state.agents.count);
    for (int row = 0; row < state.agents.count; ++row)
        byId[row] = {state.agents.id[row], row};
    std::ranges::sort(byId);

    std::vector<std::string> groupCells;
    groupCells.reserve(state.scenario->groups.size());
    for (const Group& group : state.scenario->groups)
        groupCells.push_back(csvCell(group.name));

    // Turning numbers into digits is most of the work, so threads share it, a round at a time.
    constexpr std::size_t piecesPerRound = 32;
    constexpr std::size_t rowsPerPiece = 2048;
    for (std::span<const IdAndRow> rest = byId; !rest.empty();) {
        std::vector<std::span<const IdAndRow>> pieces;
        while (!rest.empty() && pieces.size() < piecesPerRound) {
            pieces.push_back(rest.first(std::min(rest.size(), rowsPerPiece)));
            rest = rest.subspan(pieces.back().size());
        }
        std::vector<std::string> texts(pieces.size());
        runner.simulation().workers().forEach(static_cast<int>(pieces.size()), [&](int piece) {
            texts[piece] = rowsOf(state, pieces[piece], groupCells);
        });
        for (const std::string& text : texts)
            file_.write(text);
    }
}

std::string TrajectoryCsv::rowsOf(const State& state, std::span<const IdAndRow> agents,
                                  const std::vector<std::string>& groupCells) const
{
    std::string stepAndTime;
    appendNumber(stepAndTime, state.step);
    appendNumber(stepAndTime += ',', state.time);
    stepAndTime += ',';

    std::string text;
    for (const auto& [id, row] : agents) {
        appendNumber(text += stepAndTime, std::int64_t{id});
        (text += ',') += groupCells[state.agents.group[row]];
        for (const Vec3& vector : {state.position(row), widened(state.agents.velocity[row])}) {
            for (int axis = 0; axis < dimensions_; ++axis)
                appendNumber(text += ',', vector[axis]);
        }
        text += '\n';
    }
    return text;
}

} // namespace volery
