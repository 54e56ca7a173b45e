#include "volery/base/output_file.h"
#include "volery/engine/version.h"
#include "volery/io/csv.h"
#include "volery/io/trajectories/agent_rows.h"
#include "volery/io/trajectories/trajectory.h"
#include "volery/run/frame_source.h"
#include "volery/run/provenance.h"

#include <QByteArray>

#include <fmt/core.h>

#include <utility>

namespace volery {
namespace {

constexpr int xyzVersion = 1;

/// As in a URL. Readers split at every kind of blank, and do not agree on quotes or encodings.
std::string oneWord(const std::string& text)
{
    return QByteArray::fromStdString(text).toPercentEncoding().toStdString();
}

/// Extended XYZ: for each sample the population, a line about the frame, and a line per agent.
class TrajectoryXyz : public TrajectoryWriter {
public:
    TrajectoryXyz(OutputFile& file, const Scenario& run)
        : file_(file)
        , origins_(fmt::format("program=\"Volery {}\" engine_revision={} format_version={}",
                               programVersion(), engineRevision, xyzVersion))
    {
        file_.hideTornRecords();
        if (!run.title.empty())
            origins_ += " title=" + oneWord(run.title);
    }

    void record(FrameSource& source) override
    {
        const State& state = source.state();
        // A file that begins where its run branches off belongs to the new seed.
        const std::uint64_t seed
            = std::exchange(isEmpty_, false) ? seedAfter(state) : state.scenario->seed;
        const PeriodicBox box(state.scenario->world);
        const auto flag = [&](int axis) { return box.isPeriodic[axis] ? 'T' : 'F'; };
        file_.write(fmt::format(
            "{}\nLattice=\"{} 0 0 0 {} 0 0 0 {}\" "
            "Properties=species:S:1:pos:R:3:velo:R:3:id:I:1:group:S:1 "
            "pbc=\"{} {} {}\" step={} time={:#} dimensions={} behaviour={} seed={} {}\n",
            state.agents.count, box.edges[0], box.edges[1], box.edges[2], flag(0), flag(1), flag(2),
            state.step, state.time, state.agents.dimensions, state.scenario->behaviour, seed,
            origins_));

        std::vector<std::string> groupWords;
        groupWords.reserve(state.scenario->groups.size());
        for (const Group& group : state.scenario->groups)
            groupWords.push_back(oneWord(group.name));

        writeAgentLines(file_, source, [&](std::string& text, int row) {
            text += 'X'; // readers insist on an element, and this one stands for none
            for (const Vec3& vector : {state.position(row), widened(state.agents.velocity[row])}) {
                for (int axis = 0; axis < 3; ++axis)
                    appendNumber(text += ' ', vector[axis]);
            }
            appendNumber(text += ' ', std::int64_t{state.agents.id[row]});
            ((text += ' ') += groupWords[state.agents.group[row]]) += '\n';
        });
    }

private:
    OutputFile& file_;
    std::string origins_; ///< What every frame says of where it came from.
    bool isEmpty_ = true;
};

} // namespace

std::unique_ptr<TrajectoryWriter> makeXyzWriter(OutputFile& file, const Scenario& run,
                                                const State& /*first*/, const Schemas& /*schemas*/)
{
    return std::make_unique<TrajectoryXyz>(file, run);
}

} // namespace volery
