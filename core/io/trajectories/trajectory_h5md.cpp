#include "volery/base/output_file.h"
#include "volery/engine/version.h"
#include "volery/io/hdf5/writer.h"
#include "volery/io/saved_run.h"
#include "volery/io/trajectories/agent_rows.h"
#include "volery/io/trajectories/trajectory.h"
#include "volery/run/frame_source.h"

#include <limits>

namespace volery {
namespace {

using Array = hdf5::Writer::Array;

constexpr int formatVersion = 1;
constexpr hsize_t framesPerSmallChunk = 128;
constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();
constexpr std::int32_t noIndex = -1;

/// Chunks cannot change later. Narrow ones are slow for a flock that grows, and wide ones waste
/// space on one that does not.
hsize_t slotsPerChunk(const State& first)
{
    const Scenario& scenario = *first.scenario;
    const bool mayGrow
        = first.agents.count == 0 || first.births > 0 || !first.events->empty()
       || std::ranges::count(scenario.zones, ZoneKind::Source, &Zone::kind) > 0
       || std::ranges::any_of(scenario.groups, [](const Group& one) { return one.birthRate > 0; });
    return std::max<hsize_t>(hdf5::evenPiece(first.agents.count, 4096), mayGrow ? 128 : 8);
}

/// Gives each agent a slot that it keeps for as long as it lives. Newcomers take the lowest free
/// slots in order of id, so no more are used than the largest population needs.
class SlotMap {
public:
    /// For each slot up to the last that is taken, the row of its agent, or -1.
    std::vector<int> rowsOf(const Agents& agents)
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

private:
    struct Taken {
        AgentId id = 0;
        int slot = 0;
    };

    std::vector<Taken> taken_; ///< By id.
};

/// H5MD 1.1, with the run in `/parameters`. An agent keeps one slot along the particle axis for as
/// long as it lives, and a slot that is empty has the id -1.
class TrajectoryH5md : public TrajectoryWriter {
public:
    TrajectoryH5md(OutputFile& file, const Scenario& run, const State& first,
                   const Schemas& schemas)
        : path_(file.path())
        , schemas_(schemas)
        , writer_(file)
        , slotsPerChunk_(slotsPerChunk(first))
        , isAlwaysPeriodic_(PeriodicBox(first.scenario->world).isPeriodic)
        , dimensions_(first.agents.dimensions)
    {
        writer_.setWholes("/h5md", "version", {1, 1});
        writer_.setText("/h5md/author", "name", "unknown");
        writer_.setText("/h5md/creator", "name", "Volery");
        writer_.setText("/h5md/creator", "version", std::string(programVersion()));

        const hdf5::Extent series{framesPerSmallChunk};
        step_ = writer_.addArray<std::int64_t>("/particles/all/position/step", {}, series, 0);
        time_ = writer_.addArray<double>("/particles/all/position/time", {}, series, 0);
        position_ = addParticleElement("position", {3}, noNumber);
        velocity_ = addParticleElement("velocity", {3}, static_cast<float>(noNumber));
        id_ = addParticleElement("id", {}, std::int64_t{noIndex});
        species_ = addParticleElement("species", {}, noIndex);
        edges_ = addElement<double>("/particles/all/box/edges", {3, 3}, {series[0], 3, 3}, 0);
        population_ = addElement<std::int64_t>("/observables/population", {}, series, 0);
        periodic_ = addElement<std::int8_t>("/observables/periodic", {3}, {series[0], 3}, 0);

        writer_.setWhole("/particles/all/box", "dimension", 3);
        writer_.setWhole("/parameters", "format_version", formatVersion);
        writer_.setWhole("/parameters", "engine_revision", engineRevision);
        writer_.setText("/parameters", "behaviour", run.behaviour);
        writer_.setWhole("/parameters", "finished", 0);
        // Its bytes stay in the file when it is replaced, so it must not depend on `steps`, which
        // a run and its saved run need not share.
        writer_.addTexts("/parameters/run",
                         {savedRunText(run, first, Completion::Unfinished, schemas_, path_)});
        describe(first);
    }

    void record(FrameSource& source) override
    {
        const State& state = source.state();
        const std::int64_t population = state.agents.count;
        writer_.put(step_, {frames_}, {1}, &state.step);
        writer_.put(time_, {frames_}, {1}, &state.time);
        writer_.put(population_, {frames_}, {1}, &population);
        writeBox(state.scenario->world);

        const std::vector<std::int32_t> species = speciesOf(state.scenario->groups);
        const std::vector<int> rows = slots_.rowsOf(state.agents);
        const std::size_t slotsAtOnce = slotsPerChunk_ * 8;
        for (std::size_t slot = 0; slot == 0 || slot < rows.size(); slot += slotsAtOnce) {
            const std::size_t slotCount = std::min(slotsAtOnce, rows.size() - slot);
            writeSlots(state, slot, std::span(rows).subspan(slot, slotCount), species);
        }
        ++frames_;
        describe(state);
    }

    void secure() override { writer_.secure(); }

    void close(const Scenario& run, const State& last, Completion completion) override
    {
        describe(last);
        writer_.reopen();
        writer_.setWhole("/parameters", "finished", completion == Completion::Finished ? 1 : 0);
        writer_.addTexts("/parameters/run", {savedRunText(run, last, completion, schemas_, path_)});
        writer_.close();
    }

private:
    /// The seed, the dimensions, the axes that wrap, and how many groups there have been.
    using Description = std::tuple<std::uint64_t, int, std::array<bool, 3>, std::size_t>;

    /// Keeps up to date what can change in a run, since the file may be secured at any moment.
    void describe(const State& state)
    {
        const Description now{state.scenario->seed, dimensions_, isAlwaysPeriodic_,
                              groupNames_.size()};
        if (std::exchange(described_, now) == now)
            return;
        writer_.reopen();
        std::vector<std::string> boundary;
        boundary.reserve(isAlwaysPeriodic_.size());
        for (const bool isPeriodic : isAlwaysPeriodic_)
            boundary.emplace_back(isPeriodic ? "periodic" : "none");
        writer_.setTexts("/particles/all/box", "boundary", boundary);
        writer_.setWhole("/parameters", "seed", static_cast<std::int64_t>(state.scenario->seed));
        writer_.setWhole("/parameters", "dimensions", dimensions_);
        writer_.addTexts("/parameters/groups", groupNames_);
        writer_.reopen();
    }

    /// All elements share the steps and times of the positions.
    template <typename Number>
    Array addElement(const std::string& path, const hdf5::Extent& frame, const hdf5::Extent& chunk,
                     Number blank)
    {
        const Array values = writer_.addArray(path + "/value", frame, chunk, blank);
        if (const std::string owner = "/particles/all/position"; path != owner) {
            writer_.addHardLink(path + "/step", owner + "/step");
            writer_.addHardLink(path + "/time", owner + "/time");
        }
        return values;
    }

    template <typename Number>
    Array addParticleElement(const std::string& name, const hdf5::Extent& each, Number blank)
    {
        hdf5::Extent frame{H5S_UNLIMITED};
        hdf5::Extent chunk{std::clamp<hsize_t>(1024 / slotsPerChunk_, 1, 32), slotsPerChunk_};
        for (const hsize_t length : each) {
            frame.push_back(length);
            chunk.push_back(length);
        }
        return addElement("/particles/all/" + name, frame, chunk, blank);
    }

    void writeBox(const World& world)
    {
        const PeriodicBox box(world);
        std::array<double, 9> edges{};
        std::array<std::int8_t, 3> periodic{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            edges[4 * axis] = box.edges[static_cast<int>(axis)];
            periodic[axis] = box.isPeriodic[axis] ? 1 : 0;
            isAlwaysPeriodic_[axis] = isAlwaysPeriodic_[axis] && box.isPeriodic[axis];
        }
        dimensions_ = std::max(dimensions_, world.dimensions());
        writer_.put(edges_, {frames_, 0, 0}, {1, 3, 3}, edges.data());
        writer_.put(periodic_, {frames_, 0}, {1, 3}, periodic.data());
    }

    /// Numbered by name, since both the ids and the indices of groups can pass to other groups.
    std::vector<std::int32_t> speciesOf(const std::vector<Group>& groups)
    {
        std::vector<std::int32_t> species;
        species.reserve(groups.size());
        for (const Group& group : groups) {
            const auto [entry, isNew] = speciesByName_.try_emplace(
                group.name, static_cast<std::int32_t>(groupNames_.size()));
            if (isNew)
                groupNames_.push_back(group.name);
            species.push_back(entry->second);
        }
        return species;
    }

    void writeSlots(const State& state, hsize_t firstSlot, std::span<const int> rows,
                    const std::vector<std::int32_t>& speciesOfGroup)
    {
        const std::size_t slotCount = rows.size();
        std::vector<double> positions(3 * slotCount, noNumber);
        std::vector<float> velocities(3 * slotCount, static_cast<float>(noNumber));
        std::vector<std::int64_t> ids(slotCount, noIndex);
        std::vector<std::int32_t> species(slotCount, noIndex);
        for (std::size_t slot = 0; slot < slotCount; ++slot) {
            const int row = rows[slot];
            if (row < 0)
                continue;
            const Vec3 position = state.position(row);
            const Vec3f velocity = state.agents.velocity[row];
            for (int axis = 0; axis < 3; ++axis) {
                positions[3 * slot + axis] = position[axis];
                velocities[3 * slot + axis] = velocity[axis];
            }
            ids[slot] = state.agents.id[row];
            species[slot] = speciesOfGroup[state.agents.group[row]];
        }
        writer_.put(position_, {frames_, firstSlot, 0}, {1, slotCount, 3}, positions.data());
        writer_.put(velocity_, {frames_, firstSlot, 0}, {1, slotCount, 3}, velocities.data());
        writer_.put(id_, {frames_, firstSlot}, {1, slotCount}, ids.data());
        writer_.put(species_, {frames_, firstSlot}, {1, slotCount}, species.data());
    }

    std::filesystem::path path_;
    const Schemas& schemas_;
    hdf5::Writer writer_;
    hsize_t slotsPerChunk_;
    std::array<bool, 3> isAlwaysPeriodic_;
    int dimensions_;
    Array step_, time_, position_, velocity_, id_, species_, edges_, population_, periodic_;
    hsize_t frames_ = 0;
    std::optional<Description> described_;
    SlotMap slots_;
    std::vector<std::string> groupNames_;
    std::map<std::string, std::int32_t> speciesByName_;
};

} // namespace

std::unique_ptr<TrajectoryWriter> makeH5mdWriter(OutputFile& file, const Scenario& run,
                                                 const State& first, const Schemas& schemas)
{
    return std::make_unique<TrajectoryH5md>(file, run, first, schemas);
}

} // namespace volery
