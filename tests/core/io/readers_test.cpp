// Other people's readers print what they find in the outputs, and that must be what the run held.

#include "python.h"
#include "support/flocks.h"
#include "volery/base/error.h"
#include "volery/base/spelling.h"
#include "volery/io/data_files.h"
#include "volery/run/run_to_end.h"

#include <gmock/gmock.h>

namespace volery::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// The population starts at nothing, outgrows a chunk, turns over, dies out and comes back.
constexpr auto changing = R"(title = 'A "title", of course'
steps = 24
dt = 0.5
seed = 9007199254740991
world.size = [300.1, 200]
group = [{ name = "first", count = 0, lifetime = 3 }, { name = 'ö "q", 1%', count = 0 }]
event = [{ step = 1, release = { group = "first", count = 5 } },
         { step = 3, release = { group = 1, count = 1100 } },
         { step = 5, insert.group = { name = "late", count = 7, birth_rate = 0.3 } },
         { step = 9, remove.group = "first" },
         { step = 11, set = { "group.late.name" = "renamed", "world.size" = [400, 250] } },
         { step = 13, remove.group = 1 },
         { step = 17, restart = true },
         { step = 19, set."group.renamed.count" = 0 },
         { step = 22, release = { group = "renamed", count = 3 } }])";

constexpr auto farOut = R"(steps = 3
world = { size = [90, 80, 70], edges = "open" }
group = [{ count = 30, region = { shape = "circle", centre = [1e9, -2e7, 5], radius = 40 } }])";

constexpr auto deepening = R"(steps = 4
group = [{ count = 6 }]
event = [{ step = 1, set = { "world.size" = [50, 60, 70] } },
         { step = 2, set = { "world.edges" = "reflect" } }])";

constexpr auto nobody = "steps = 2\ngroup = [{ count = 0 }]";

/// What each script uses to print a frame, as `Witness` does.
constexpr auto prelude = R"(import numpy as np
def show(step, time, agents, box=None, digits='%.17g'):
    print(step, '%.17g' % time, *([digits % number for number in box] if box is not None else []))
    for id, group, position, velocity in sorted(agents, key=lambda agent: agent[0]):
        print(id, group, *[digits % number for number in [*position, *velocity]])
)";

struct Witness : Recorder {
    enum class Detail { Exact, Floats, NoBoxOrEmptyFrames };

    void record(FrameSource& runner) override { states.push_back(runner.state()); }

    std::string frames(Detail detail = Detail::Exact) const
    {
        const auto digits = [&](double number) {
            return detail == Detail::Floats ? fmt::format(" {:.9g}", static_cast<float>(number))
                                            : fmt::format(" {:.17g}", number);
        };
        std::string text;
        for (const State& state : states) {
            const World& world = state.scenario->world;
            const bool wraps = world.edges == Edges::Wrap;
            const bool isDeep = world.dimensions() == 3;
            const Vec3 size = wraps ? widened(world.span()) : world.size;
            if (detail == Detail::NoBoxOrEmptyFrames && state.agents.count == 0)
                continue;
            text += fmt::format("{} {:.17g}", state.step, state.time);
            if (detail != Detail::NoBoxOrEmptyFrames)
                text += digits(size[0]) + digits(size[1]) + digits(isDeep ? size[2] : 1)
                      + digits(wraps) + digits(wraps) + digits(wraps && isDeep);
            for (const Agent& agent : agentsOf(state)) {
                text += fmt::format("\n{} {}", agent.id, state.scenario->groups[agent.group].name);
                for (const Vec3& vector : {agent.position, agent.velocity})
                    text += digits(vector[0]) + digits(vector[1]) + digits(vector[2]);
            }
            text += '\n';
        }
        return text;
    }

    std::vector<State> states;
};

class Readers : public testing::Test {
protected:
    Witness write(std::string_view toml, const std::string& name, const RunPlan& plan = {})
    {
        Runner runner(scenarioFrom(toml), catalogue(), {}, 2);
        Outputs outputs({});
        DataFiles files(outputs, catalogue().schemas());
        files.addTrajectory(folder / name);
        Witness witness;
        runToEnd(runner, plan, std::array<Recorder*, 2>{&files, &witness});
        files.close(runner.setUp(), runner.state());
        outputs.commit();
        return witness;
    }

    /// Writes each scenario to a file with this ending, for the script's function `read(name)`.
    void expectReadBack(const std::vector<std::string_view>& scenarios, const std::string& ending,
                        const std::string& script, Witness::Detail detail = Witness::Detail::Exact)
    {
        std::string expected;
        std::string calls;
        for (std::size_t index = 0; index < scenarios.size(); ++index) {
            const std::string name = std::to_string(index) + ending;
            expected += write(scenarios[index], name).frames(detail);
            calls += fmt::format("\nread('{}')", name);
        }
        const std::string found = runPython(folder, prelude + script + calls);
        const std::vector<std::string_view> foundLines = split(found, '\n');
        const std::vector<std::string_view> expectedLines = split(expected, '\n');
        ASSERT_EQ(foundLines.size(), expectedLines.size());
        for (std::size_t line = 0; line < foundLines.size(); ++line)
            ASSERT_EQ(foundLines[line], expectedLines[line]) << "line " << line;
    }

    ScratchFolder folder;
};

TEST_F(Readers, H5pyReadsH5md)
{
    expectReadBack({changing, farOut, deepening, nobody}, ".H5", R"(import h5py
def read(name):
    f = h5py.File(name)
    p, groups = f['particles/all'], f['parameters/groups'].asstr()[:]
    assert list(f['h5md'].attrs['version']) == [1, 1] and f['h5md/author'].attrs['name']
    assert p['id/value'].fillvalue == -1 and p['box'].attrs['dimension'] == 3
    periodic = f['observables/periodic/value'][:]
    assert list(p['box'].attrs['boundary']) == [b'periodic' if on else b'none' for on in periodic.all(0)]
    for frame, step in enumerate(p['position/step']):
        id, species, position, velocity = [
            p[element]['value'][frame] for element in ['id', 'species', 'position', 'velocity']]
        alive = id >= 0
        assert alive.sum() == f['observables/population/value'][frame]
        assert np.isnan(position[~alive]).all() and np.isnan(velocity[~alive]).all()
        show(step, p['velocity/time'][frame],
             zip(id[alive], groups[species[alive]], position[alive], velocity[alive]),
             [*p['box/edges/value'][frame].diagonal(), *periodic[frame]]))");
}

TEST_F(Readers, MdAnalysisReadsH5md)
{
    expectReadBack({changing, farOut, deepening}, ".h5md", R"(import h5py, MDAnalysis
def read(name):
    f = h5py.File(name)
    p, groups = f['particles/all'], f['parameters/groups'].asstr()[:]
    universe = MDAnalysis.Universe.empty(p['id/value'].shape[1])
    universe.load_new(name, convert_units=False)
    for frame in universe.trajectory:
        id, species = p['id/value'][frame.frame], p['species/value'][frame.frame]
        alive = ~np.isnan(frame.positions[:, 0])
        assert list(frame.dimensions[3:]) == [90, 90, 90]
        show(frame.data['step'], frame.time,
             zip(id[alive], groups[species[alive]], frame.positions[alive], frame.velocities[alive]),
             [*frame.dimensions[:3], *frame.data['periodic']], '%.9g'))",
                   Witness::Detail::Floats);
}

TEST_F(Readers, AseReadsExtendedXyz)
{
    expectReadBack({changing, farOut, deepening, nobody}, ".xyz", R"(import ase.io
from urllib.parse import unquote
def read(name):
    for frame in ase.io.read(name, ':'):
        columns, info = frame.arrays, frame.info
        show(info['step'], info['time'],
             zip(columns['id'], map(unquote, columns['group']), frame.positions, columns['velo']),
             [*frame.cell.lengths(), *frame.pbc])
        if name == '0.xyz':
            assert info['seed'] == 2**53 - 1 and info['behaviour'] == 'standard'
            assert unquote(info['title']) == 'A "title", of course'
            assert info['program'].startswith('Volery ') and info['engine_revision'] > 0)");
}

TEST_F(Readers, PandasReadsCsv)
{
    expectReadBack({changing, farOut, deepening, nobody}, ".csv", R"(import pandas
def read(name):
    table = pandas.read_csv(name, float_precision='round_trip')
    for (step, time), rows in table.groupby(['step', 'time']):
        position, velocity = [rows.reindex(columns=axes, fill_value=0).values
                              for axes in [['x', 'y', 'z'], ['vx', 'vy', 'vz']]]
        show(step, time, zip(rows.id, rows.group, position, velocity)))",
                   Witness::Detail::NoBoxOrEmptyFrames);
}

TEST_F(Readers, PandasReadsMetricsThatTheRunnerDoesNotMeasure)
{
    Runner runner(scenarioFrom(changing), catalogue(), {"milling"}, 1);
    Outputs outputs({});
    DataFiles files(outputs, catalogue().schemas());
    const std::vector<std::string> metrics{"population", "speed"};
    files.addMetrics(folder / "m.csv", metrics);
    Witness witness;
    runToEnd(runner, {.every = 4, .from = 4}, std::array<Recorder*, 2>{&files, &witness});
    files.close(runner.setUp(), runner.state());
    outputs.commit();

    std::string expected;
    for (const State& state : witness.states) {
        const Reading speed = Meter(metrics).measure(state, runner.simulation().workers())[1];
        expected
            += fmt::format("{} {} {:.17g}\n", state.step, state.agents.count, speed.value_or(NAN));
    }
    EXPECT_THAT(expected, testing::AllOf(testing::StartsWith("4 1105 "), HasSubstr("20 0 nan")));
    EXPECT_EQ(runPython(folder, R"(import pandas
for row in pandas.read_csv('m.csv', float_precision='round_trip').itertuples():
    print(row.step, row.population, '%.17g' % row.speed))"),
              expected);
}

TEST_F(Readers, InH5mdAnAgentKeepsItsPlaceAndNoneIsWasted)
{
    const Witness witness = write(R"(steps = 40
        group = [{ count = 10, lifetime = 7, birth_rate = 0.15 }, { count = 5 }])",
                                  "t.h5", {.from = 3});
    int peak = 0;
    for (const State& state : witness.states)
        peak = std::max(peak, state.agents.count);
    ASSERT_GT(witness.states.back().nextId, 2 * peak);
    EXPECT_EQ(runPython(folder, R"(import h5py, numpy as np
ids = h5py.File('t.h5')['particles/all/id/value'][:]
print(*ids.shape, {len(set(np.nonzero(ids == id)[1])) for id in np.unique(ids[ids >= 0])}))"),
              fmt::format("38 {} {{1}}\n", peak));
}

TEST_F(Readers, EachFileLeadsToARunThatReplays)
{
    const std::string hash = hashOf(write(changing, "t.h5", {.steps = 12}).states.back());
    write(changing, "t.extxyz", {.steps = 12});
    write(changing, "t.csv", {.steps = 12});
    EXPECT_THAT(folder.names(),
                ElementsAre("t.csv", "t.csv.run.toml", "t.extxyz", "t.extxyz.run.toml", "t.h5"));
    const std::string text = runPython(
        folder, "import h5py\nprint(h5py.File('t.h5')['parameters/run'][0].decode(), end='')");
    EXPECT_EQ(folder.read("t.csv.run.toml"), text);
    EXPECT_EQ(folder.read("t.extxyz.run.toml"), text);
    const Scenario run = scenarioFrom(text);
    EXPECT_EQ(hashAfter(run, static_cast<int>(run.steps)), hash);
    EXPECT_EQ(run.recorded.value().hash, hash);
}

TEST_F(Readers, AnUnfinishedH5mdFileReadsAsItWasLastSecured)
{
    // Enough samples for the library to write out much of what it holds, between checkpoints too.
    constexpr auto toml = R"(seed = 3
group = [{ count = 600 }]
event = [{ step = 150, set.seed = 9 }, { step = 300, insert.group = { name = "late", count = 300 } }])";
    write(toml, "whole.h5", {.steps = 700});

    Runner runner(scenarioFrom(toml), catalogue(), {}, 1);
    Outputs outputs({});
    DataFiles files(outputs, catalogue().schemas(), {OutputFile::Delivery::InInstalments});
    files.addTrajectory(folder / "t.h5");
    files.showParts(runner.setUp(), runner.state());
    for (int step = 0; step <= 700; ++step) {
        if (step > 0)
            runner.advance();
        if (step % 200 == 199)
            copy_file(folder / "t.h5.part", folder / fmt::format("killed-{}.h5", step));
        if (step % 200 == 0)
            files.secure();
        files.record(runner);
    }
    files.close(runner.setUp(), runner.state());
    outputs.commit();

    EXPECT_EQ(runPython(folder, R"(import h5py, numpy as np, MDAnalysis
whole = h5py.File('whole.h5')['particles/all']
for name in ['killed-199.h5', 'killed-399.h5', 'killed-599.h5', 't.h5']:
    file = h5py.File(name)
    frames, seats = file['particles/all/id/value'].shape
    print(frames, seats, file['parameters'].attrs['seed'], len(file['parameters/groups']),
          all(np.array_equal(file['particles/all'][element]['value'][:],
                             whole[element]['value'][:frames, :seats], equal_nan=True)
              for element in ['position', 'velocity', 'id', 'species']))
print(len(MDAnalysis.Universe.empty(600).load_new('killed-399.h5', format='H5MD', convert_units=False).trajectory)))"),
              "0 0 3 0 True\n200 600 9 1 True\n400 900 9 2 True\n701 900 9 2 True\n200\n");
}

TEST_F(Readers, AnH5mdFileHasTheSameBytesWheneverItIsSecured)
{
    constexpr auto wide = "steps = 5\ngroup = [{ count = 34000, birth_rate = 0.1 }]\n"
                          "world = { size = [9000, 9000], capacity = 60000 }";
    for (const char* toml : {changing, deepening, wide, "steps = 300\ngroup = [{ count = 9 }]"}) {
        std::set<std::string> contents;
        for (const int every : {0, 1, 3}) {
            Runner runner(scenarioFrom(toml), catalogue(), {}, 1);
            Outputs outputs({});
            DataFiles files(
                outputs, catalogue().schemas(),
                {every == 0 ? OutputFile::Delivery::Whole : OutputFile::Delivery::InInstalments});
            files.addTrajectory(folder / "t.h5");
            if (every > 0)
                files.showParts(runner.setUp(), runner.state());
            for (std::int64_t step = 0; step < runner.setUp().steps; ++step) {
                files.record(runner);
                if (every > 0 && step % every == 0 && step % 100 < 40)
                    files.secure();
                runner.advance();
            }
            files.close(runner.setUp(), runner.state());
            files.commit();
            contents.insert(folder.read("t.h5"));
        }
        EXPECT_EQ(contents.size(), 1U) << toml;
    }
}

TEST_F(Readers, AseReadsAPartWhoseLastFrameIsTorn)
{
    OutputFile file(folder / "t.xyz", OutputFile::Delivery::InInstalments);
    file.hideTornRecords();
    file.write("1\nstep=0\nX 1 2 3\n");
    file.secure();
    file.write("2\nstep=1\nX 4 5 6\nX 7");
    file.flush();
    constexpr auto count = "import ase.io\nprint(len(ase.io.read('t.xyz.part', ':', 'extxyz')))";
    EXPECT_EQ(runPython(folder, count), "1\n");
    file.write(" 8 9\n");
    file.secure();
    EXPECT_EQ(runPython(folder, count), "2\n");
}

TEST_F(Readers, ARunThatIsEditedLiveCannotSpoilAFile)
{
    Runner runner(scenarioFrom("group = [{ count = 1 }]"), catalogue(), {}, 1);
    const State start = runner.state();
    Outputs outputs({});
    DataFiles files(outputs, catalogue().schemas());
    files.addTrajectory(folder / "t.csv");
    runner.advance();
    files.record(runner);
    files.record(runner);

    runner.simulation().apply(setting("world.size", {Value::List{{9.0}, {9.0}, {9.0}}}));
    runner.advance();
    EXPECT_THAT([&] { files.record(runner); }, ThrowsMessage<RunError>(HasSubstr("3D")));
    runner.restore(start);
    EXPECT_THAT([&] { files.record(runner); }, ThrowsMessage<RunError>(HasSubstr("gone back")));

    files.close(runner.setUp(), runner.state());
    outputs.commit();
    EXPECT_EQ(std::ranges::count(folder.read("t.csv"), '\n'), 2);
}

} // namespace
} // namespace volery::test
