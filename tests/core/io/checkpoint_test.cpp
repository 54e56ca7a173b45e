#include "python.h"
#include "save_checkpoint.h"
#include "support/flocks.h"
#include "volery/behaviour/picture.h"
#include "volery/engine/version.h"
#include "volery/io/checkpoints/checkpoint_file.h"
#include "volery/io/checkpoints/checkpointer.h"
#include "volery/run/provenance.h"
#include "volery/run/runner.h"
#include "volery/scenario/editing.h"

#include <gmock/gmock.h>

#include <future>

namespace volery::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr auto meadow = R"(title = "Two\nlines"
behaviour = "grazer"
seed = 7
world.size = [60, 40]
group = [{ count = 9 }, { count = 5 }]
zone = [{ kind = "exit", shape = "circle", centre = [30, 20], radius = 9 }]
event = [{ step = 2, set.wander = 5 }, { step = 9, set = { steps = 4000, wander = 9 } }])";

const Schemas& schemas()
{
    return catalogue().schemas();
}

Checkpoint after(const Scenario& scenario, int steps)
{
    Runner runner(scenario, catalogue(), {}, 1);
    advance(runner.simulation(), steps);
    return runner.checkpoint();
}

class Checkpoints : public testing::Test {
protected:
    void SetUp() override { saveCheckpoint(saved, file, schemas()); }

    /// All that a loaded checkpoint holds, as the bytes that it is saved as.
    std::string savedAgain(const fs::path& path) const
    {
        const LoadedCheckpoint loaded = loadCheckpoint(path, catalogue());
        saveCheckpoint(loaded.checkpoint.run, loaded.checkpoint.state, folder / "again.h5",
                       schemas(), loaded.lastSample);
        return folder.read("again.h5");
    }

    void expectRefused(const fs::path& path, const std::string& cause) const
    {
        EXPECT_THAT([&] { loadCheckpoint(path, catalogue()); },
                    ThrowsMessage<InputError>(AllOf(HasSubstr(path.string()), HasSubstr(cause))));
    }

    /// Makes 0.h5, 1.h5 and so on: copies, each with one change made by h5py to the file `f`.
    void forge(const std::vector<std::string>& changes) const
    {
        std::string script = "import h5py, shutil\n";
        for (std::size_t index = 0; index < changes.size(); ++index)
            script
                += fmt::format("with h5py.File(shutil.copy('state.h5', '{}.h5'), 'r+') as f: {}\n",
                               index, changes[index]);
        runPython(folder, script);
    }

    ScratchFolder folder;
    fs::path file = folder / "state.h5";
    Checkpoint saved = after(scenarioFrom(meadow), 6);
};

TEST_F(Checkpoints, HoldNoTimesSoTheSameStateGivesTheSameBytes)
{
    EXPECT_TRUE(savedAgain(file) == folder.read("state.h5"));
    EXPECT_EQ(runPython(folder, R"(import h5py
f = h5py.File('state.h5')
names = ['/']
f.visit(names.append)
print({h5py.h5g.get_objinfo(f.id, name.encode()).mtime for name in names},
      {f[name].fletcher32 for name in names if isinstance(f[name], h5py.Dataset)}))"),
              "{0} {True}\n");
}

TEST_F(Checkpoints, CanBeReadByNameInPython)
{
    const State& state = saved.state;
    EXPECT_EQ(runPython(folder, R"(import h5py, tomllib
f = h5py.File('state.h5')
print(f.attrs['step'], f.attrs['hash'].decode(), tomllib.loads(f['run'][0].decode())['seed'],
      tomllib.loads(f['scenario'][0].decode())['parameters']['grazer']['wander'],
      f['agents/id'][-1], '%.9g' % f['agents/position/y'][3], '%g' % f['columns/energy'][0],
      f['fields/scent/1'].shape, f['zones/0'].attrs['exited']))"),
              fmt::format("6 {} 7 5 {} {:.9g} {:g} (4, 6) {}\n", hashOf(state),
                          state.agents.id[state.agents.count - 1], state.agents.position[3][1],
                          state.agents.own[0][0], state.zones.at(0).exited));
}

TEST_F(Checkpoints, AFlippedBitIsRefusedOrHarmless)
{
    saveCheckpoint(saved.run, saved.state, file, schemas(), SampleTotals{5, saved.state.zones});
    const std::string whole = folder.read("state.h5");
    int refused = 0;
    int tried = 0;
    testing::internal::CaptureStderr();
    for (std::size_t offset = 0; offset < whole.size(); offset += 7, ++tried) {
        std::string damaged = whole;
        damaged[offset] = static_cast<char>(damaged[offset] ^ (1 << (tried % 8)));
        try {
            EXPECT_TRUE(savedAgain(folder.write("bad.h5", damaged)) == whole) << "byte " << offset;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), testing::ContainsRegex("bad.h5: .*(damaged|not a Volery)"));
            ++refused;
        }
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_GT(refused, tried / 2);
}

TEST_F(Checkpoints, ABlockOfZerosIsRefusedOrHarmless)
{
    // Fletcher32 passes a chunk that is zero together with its checksum.
    const std::string whole = folder.read("state.h5");
    for (std::size_t offset = 0; offset + 256 <= whole.size(); offset += 37) {
        try {
            const std::string damaged = std::string(whole).replace(offset, 256, 256, '\0');
            EXPECT_TRUE(savedAgain(folder.write("bad.h5", damaged)) == whole) << "byte " << offset;
        } catch (const InputError& error) {
            EXPECT_THAT(error.what(), HasSubstr("bad.h5"));
        }
    }
    const std::string script = R"(import h5py
chunk = h5py.File('state.h5')['agents/velocity/x'].id.get_chunk_info(0)
data = bytearray(open('state.h5', 'rb').read())
data[chunk.byte_offset : chunk.byte_offset + chunk.size] = bytes(chunk.size)
open('bad.h5', 'wb').write(data))";
    runPython(folder, script);
    expectRefused(folder / "bad.h5", "another hash");
}

TEST_F(Checkpoints, EveryTruncationIsRefused)
{
    const std::string whole = folder.read("state.h5");
    for (std::size_t lost = 1; lost + 4 <= whole.size(); lost += 13)
        expectRefused(folder.write("short.h5", whole.substr(0, whole.size() - lost)), "truncated");
    expectRefused(folder.write("short.h5", ""), "empty");
}

TEST_F(Checkpoints, OtherFilesAreRefusedForWhatTheyAre)
{
    expectRefused(folder / "none.h5", "No such file");
    expectRefused(folder.path(), "not a file");
    expectRefused("/dev/null", "not a file");
    expectRefused(folder.write("meadow.toml", meadow), "not a Volery checkpoint");
    EXPECT_THAT([&] { loadCheckpoint(file, Catalogue({}, InstructionSet::Baseline)); },
                ThrowsMessage<InputError>(HasSubstr("\"grazer\", which is not installed")));
}

TEST_F(Checkpoints, ContentsThatDoNotFitAreRefused)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {"del f.attrs['format']", "not a Volery checkpoint"},
        {"f.attrs['format'] = 'theirs'; f.create_group('h5md')", "a trajectory"},
        {"f.attrs['format_version'] = 3; del f['agents']", "format 3, from a newer Volery"},
        {"f['totals'].attrs['population'] = 90_000_000", "population is 90000000"},
        {"f['totals'].attrs['population'] = -1", "population is -1"},
        {"f['totals'].attrs['events_done'] = 3", "events_done is 3"},
        {"f['totals'].attrs['events_done'] = 0", "events do not fit"},
        {"f['totals'].attrs['origin'] = [0.0] * 4", "origin has the wrong size"},
        {"del f['totals'].attrs['births']", "births is missing"},
        {"del f['agents/id']; f.create_dataset('agents/id', (2**50,), 'u4', chunks=(9,))",
         "/agents/id has the size [1125899906842624]"},
        {"v = f.pop('agents/lifetime')[:]; f['agents/lifetime'] = v.astype('f8')", "wrong type"},
        {"f['agents/group'][0] = 2", "group does not exist"},
        {"f['agents/position/x'][0] += 1", "another hash"},
        {"f['run'][0] = f['run'][0].replace(b'seed = 7', b'seed = 8')", "another digest"},
        {"f.move('columns/energy', 'columns/vigour')",
         "other columns: the file has vigour, and the installed one has energy"},
        {"del f['fields/scent']", "other fields: the file has none"},
        {"f.move('zones/0', 'zones/1')", "zones are not those"},
    };
    std::vector<std::string> changes(cases.size());
    std::ranges::transform(cases, changes.begin(), [](const auto& one) { return one.first; });
    forge(changes);
    for (std::size_t index = 0; index < cases.size(); ++index)
        expectRefused(folder / fmt::format("{}.h5", index), cases[index].second);
}

TEST_F(Checkpoints, KeepTheCountOfTheCrushed)
{
    saved.state.crushed = 3;
    saveCheckpoint(saved, file, schemas());
    EXPECT_EQ(loadCheckpoint(file, catalogue()).checkpoint.state.crushed, 3);
}

TEST_F(Checkpoints, HalfAStepReplacesNone)
{
    const std::string before = folder.read("state.h5");
    Runner runner(saved, catalogue(), {}, 1);
    Checkpointer checkpointer(file, {}, runner, schemas());
    runner.advance();
    checkpointer.finish(Completion::MidStep);
    EXPECT_TRUE(folder.read("state.h5") == before);
    checkpointer.finish(Completion::Unfinished);
    EXPECT_EQ(loadCheckpoint(file, catalogue()).checkpoint.state.step, 7);
}

TEST_F(Checkpoints, OfAnotherEngineOpenWithAWarning)
{
    forge({"f.attrs['engine_revision'] = 9999"});
    EXPECT_THAT(loadCheckpoint(file, catalogue()).warnings, IsEmpty());
    EXPECT_THAT(loadCheckpoint(folder / "0.h5", catalogue()).warnings,
                ElementsAre(AllOf(HasSubstr("revision 9999"), HasSubstr("the replay may differ"))));
}

TEST_F(Checkpoints, KeepValuesThatWouldNotHaveFittedAtTheStart)
{
    const Checkpoint late = after(scenarioFrom(R"(group = [{ count = 5 }]
        ramp = [{ parameter = "max_speed", points = [[0, 3], [5, 9]] }]
        event = [{ step = 6, set.min_speed = 8 }])"),
                                  7);
    saveCheckpoint(late, file, schemas());
    EXPECT_TRUE(*loadCheckpoint(file, catalogue()).checkpoint.state.scenario
                == *late.state.scenario);
}

TEST_F(Checkpoints, OneThatCouldNotBeLoadedReplacesNone)
{
    const std::string before = folder.read("state.h5");
    saved.run.description = std::string(std::size_t{33} << 20, 'x');
    EXPECT_THAT([&] { saveCheckpoint(saved, file, schemas()); },
                ThrowsMessage<RunError>(AllOf(HasSubstr("state.h5"), HasSubstr("32 MB"))));
    EXPECT_TRUE(folder.read("state.h5") == before);
    EXPECT_THAT(folder.names(), ElementsAre("state.h5"));
}

TEST_F(Checkpoints, CanBeSavedAndLoadedOnSeveralThreadsAtOnce)
{
    folder.write("short.h5", folder.read("state.h5").substr(0, 999));
    const auto work = [&](const std::string& name) {
        for (int round = 0; round < 10; ++round) {
            saveCheckpoint(saved, folder / name, schemas());
            EXPECT_EQ(hashOf(loadCheckpoint(folder / name, catalogue()).checkpoint.state),
                      hashOf(saved.state));
            expectRefused(folder / "short.h5", "truncated");
        }
    };
    testing::internal::CaptureStderr();
    {
        const std::array tasks{std::async(std::launch::async, work, "a.h5"),
                               std::async(std::launch::async, work, "b.h5"),
                               std::async(std::launch::async, work, "c.h5")};
    }
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    EXPECT_TRUE(folder.read("c.h5") == folder.read("state.h5"));
}

/// A run that feeds on a picture, in the folder "home".
TEST_F(Checkpoints, WarnOfAnotherBuildOfTheirPlugin)
{
    EXPECT_THAT(loadCheckpoint(file, catalogue()).warnings, IsEmpty());
    Schemas earlier = schemas();
    earlier.back().outsideBuild = std::string(64, '0');
    saveCheckpoint(saved, file, earlier);
    EXPECT_THAT(loadCheckpoint(file, catalogue()).warnings,
                ElementsAre(HasSubstr("another build of the plugin \"grazer\"")));
}

TEST(Provenance, NamesTheOutsidePluginsThatARunSwitchesTo)
{
    const auto pluginsOf = [](const std::string& toml) {
        const Scenario run = parseScenario(toml, "run.toml", schemas()).scenario;
        const std::string saved = runText(run, after(run, 2).state, schemas());
        return parseScenario(saved, "saved.toml", schemas()).scenario.recorded->plugins;
    };
    EXPECT_THAT(pluginsOf(""), IsEmpty());
    EXPECT_THAT(pluginsOf(R"(event = [{ step = 1, set.Behaviour = "Grazer" }])"),
                ElementsAre(testing::Pair("grazer", schemas().back().outsideBuild)));
}

class PicturedRun : public testing::Test {
protected:
    void SetUp() override
    {
        for (const char* name : {"home/art", "home/out", "away"})
            fs::create_directories(folder / name);
        setenv("XDG_DATA_HOME", (folder / "data").c_str(), 1);
        folder.write("home/art/food.pgm", "P2 2 1 255 0 200\n");
        run = loadScenario(folder.write("home/mould.toml", R"(behaviour = "physarum"
            world.size = [40, 30]
            group = [{ count = 50 }]
            background.picture = "absent.png"
            parameters.physarum = { picture = "art/food.pgm", picture_feeds = true }
            event = [{ step = 8, set.picture = "art/food.pgm" }])"),
                           schemas())
                  .scenario;
        unbroken = hashOf(after(run, 12).state);
    }

    void TearDown() override { unsetenv("XDG_DATA_HOME"); }

    void expectResumes(const std::string& name) const
    {
        LoadedCheckpoint loaded = loadCheckpoint(folder / name, catalogue());
        EXPECT_THAT(loaded.warnings, IsEmpty());
        Runner runner(std::move(loaded.checkpoint), catalogue(), {}, 1);
        advance(runner.simulation(), 7);
        EXPECT_EQ(hashOf(runner.state()), unbroken) << name;
    }

    ScratchFolder folder;
    Scenario run;
    std::string unbroken;
};

TEST_F(PicturedRun, ItsCheckpointHoldsThePictureAndNoFolderName)
{
    saveCheckpoint(after(run, 5), folder / "away/state.h5", schemas());
    const std::string bytes = folder.read("away/state.h5");
    for (const char* name : {"volery-test", "home", "art/", "away", "../"})
        EXPECT_EQ(bytes.find(name), bytes.npos) << name;

    fs::remove_all(folder / "home");
    folder.write("away/food.pgm", "P2 1 1 255 0\n"); // another of the same name
    expectResumes("away/state.h5");
    saveCheckpoint(loadCheckpoint(folder / "away/state.h5", catalogue()).checkpoint,
                   folder / "again.h5", schemas());
    EXPECT_TRUE(folder.read("again.h5") == bytes);
}

TEST_F(PicturedRun, ItsCheckpointUnpacksNothingIfThePictureIsNear)
{
    saveCheckpoint(after(run, 5), folder / "home/state.h5", schemas());
    EXPECT_TRUE(loadCheckpoint(folder / "home/state.h5", catalogue()).checkpoint.run.events
                == run.events);
    EXPECT_FALSE(fs::exists(folder / "data"));
}

TEST_F(PicturedRun, ItsCheckpointHoldsThePictureThatTheRunUses)
{
    const Checkpoint early = after(run, 5);
    folder.write("home/art/food.pgm", "P2 2 1 255 200 0\n");
    saveCheckpoint(early, folder / "changed.h5", schemas());
    fs::remove_all(folder / "home");
    saveCheckpoint(early, folder / "gone.h5", schemas());
    expectResumes("changed.h5");
    expectResumes("gone.h5");
}

TEST_F(PicturedRun, PicturesOfOneNameStayApartAndOtherFilesStayOut)
{
    folder.write("home/food.pgm", "P2 2 1 255 90 0\n");
    folder.write("home/diary.txt", "a secret");
    run = loadScenario(folder.write("home/two.toml", R"(behaviour = "physarum"
        world.size = [40, 30]
        group = [{ count = 50 }]
        background.picture = "diary.txt"
        parameters.physarum = { picture = "art/food.pgm", picture_feeds = true }
        event = [{ step = 8, set.picture = "food.pgm" }])"),
                       schemas())
              .scenario;
    unbroken = hashOf(after(run, 12).state);
    saveCheckpoint(after(run, 5), folder / "state.h5", schemas());
    fs::remove_all(folder / "home");
    expectResumes("state.h5");
    EXPECT_EQ(folder.read("state.h5").find("a secret"), std::string::npos);
}

TEST_F(PicturedRun, APictureCannotBeUnpackedOutsideItsFolder)
{
    saveCheckpoint(after(run, 5), folder / "state.h5", schemas());
    runPython(folder, "import h5py\n"
                      "h5py.File('state.h5', 'r+')['pictures/0'].attrs['name'] = '../food.pgm'");
    EXPECT_THAT([&] { loadCheckpoint(folder / "state.h5", catalogue()); },
                ThrowsMessage<InputError>(HasSubstr("a picture is not as it was saved")));
}

TEST_F(PicturedRun, WhenSavedItWarnsOfAChangedPicture)
{
    saveScenario(recordedRun(run, after(run, 12).state, schemas()), folder / "home/run.toml",
                 schemas());
    EXPECT_THAT(folder.read("home/run.toml"), HasSubstr(runPython(folder, R"(import hashlib
digest = hashlib.sha256(open('home/art/food.pgm', 'rb').read()).hexdigest()
print('{ file = "art/food.pgm", sha256 = "%s" }' % digest, end=''))")));
    fs::rename(folder / "home", folder / "moved");
    EXPECT_THAT(loadRun(folder / "moved/run.toml", schemas()).warnings, IsEmpty());
    folder.write("moved/art/food.pgm", "P2 2 1 255 0 201\n");
    EXPECT_THAT(loadRun(folder / "moved/run.toml", schemas()).warnings,
                ElementsAre(AllOf(HasSubstr("food.pgm"), HasSubstr("the replay may differ"))));
}

TEST(Provenance, ARecordedRunEndsAtItsStepAndReadsBack)
{
    const auto [run, state] = after(scenarioFrom(meadow), 11);
    const std::string text = runText(run, state, schemas());
    EXPECT_THAT(text, testing::StartsWith("# Two lines: behaviour grazer, seed 7, Volery "));
    const Scenario read = scenarioFrom(text);
    EXPECT_TRUE(read == recordedRun(run, state, schemas()));
    EXPECT_TRUE(read.recorded
                == (Provenance{std::string(programVersion()),
                               engineRevision,
                               11,
                               hashOf(state),
                               {},
                               {{"grazer", schemas().back().outsideBuild}}}));

    const State replayed = after(read, 11).state;
    EXPECT_EQ(replayed.scenario->steps, 11);
    EXPECT_EQ(replayMismatch(read, replayed), std::nullopt);
    Scenario reseeded = read;
    reseeded.seed = 8;
    EXPECT_THAT(replayMismatch(read, after(reseeded, 11).state),
                testing::Optional(HasSubstr("not " + hashOf(state))));
}

TEST(Provenance, HasNoHashThatAReplayCouldNotReach)
{
    Runner runner(scenarioFrom(meadow), catalogue(), {}, 1);
    advance(runner.simulation(), 2);
    EXPECT_EQ(provenanceOf(runner.setUp(), runner.state(), schemas()).hash, hashOf(runner.state()));
    runner.simulation().apply(SetValues{});
    EXPECT_EQ(provenanceOf(runner.setUp(), runner.state(), schemas()).hash, "");
}

TEST(Provenance, IsCheckedLikeAnyTableButHasNoPath)
{
    for (const auto& [keys, message] : std::map<std::string, std::string>{
             {"step = 1", "test.toml:1: recorded.engine_revision: is missing"},
             {"engine_revision = 1\nstep = 1\nhash = 'beef'",
              "test.toml:4: recorded.hash: must be 16 hexadecimal digits"},
             {"engine_revision = 1\nstep = 1\npictures = [{ file = 'a' }]",
              "test.toml:4: recorded.pictures.0.sha256: is missing"},
             {"stepp = 1", "Did you mean \"step\"?"},
         }) {
        const std::string toml = "[recorded]\n" + keys;
        EXPECT_THAT([&] { scenarioFrom(toml); }, ThrowsMessage<InputError>(HasSubstr(message)));
    }
    Scenario scenario = scenarioFrom("recorded = { engine_revision = 1, step = 1 }");
    EXPECT_THROW(applyEdit(scenario, schemas(), setting("recorded.step", {2.0})), InputError);
}

} // namespace
} // namespace volery::test
