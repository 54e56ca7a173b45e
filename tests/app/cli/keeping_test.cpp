#include "cli_fixture.h"
#include "volery/io/hdf5/reader.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace volery {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// That no work is lost: by a kill, a signal, a failure, or another file of the same name.
class Keeping : public Cli {
protected:
    void SetUp() override
    {
        folder.write("few.toml", "steps = 6\ngroup = [{ count = 20 }]");
        folder.write("endless.toml", "steps = 1e12\ngroup = [{ count = 20 }]");
    }

    void await(const std::function<bool()>& isSo)
    {
        for (int looks = 0; !isSo(); ++looks) {
            ASSERT_FALSE(process.waitForFinished(5)) << process.readAllStandardError().data();
            ASSERT_LT(looks, 24'000);
        }
    }

    void awaitText(const std::string& name, const std::string& text)
    {
        await([&] { return folder.read(name).find(text) != std::string::npos; });
    }

    void send(int signal) { ASSERT_EQ(kill(static_cast<pid_t>(process.processId()), signal), 0); }

    /// Runs a shell command in the folder, beside any that is started. `$V` is the program.
    Outcome shell(const std::string& command)
    {
        QProcess child;
        child.setWorkingDirectory(folder.path().c_str());
        environment.insert("V", VOLERY_CLI);
        child.setProcessEnvironment(environment);
        child.start("sh", {"-c", QString::fromStdString(command)});
        EXPECT_TRUE(child.waitForFinished(120'000));
        return {child.exitCode(), child.readAllStandardOutput().toStdString(),
                child.readAllStandardError().toStdString()};
    }

    static std::string kept(const std::string& name, const std::string& as)
    {
        return fmt::format("warning: the earlier {} is kept as {}.\n", name, as);
    }

    /// Whether the H5MD file opens, and has just these steps.
    bool holdsSteps(const std::string& name, const std::vector<std::int64_t>& steps) const
    {
        try {
            std::vector<std::int64_t> found(steps.size());
            hdf5::Reader(folder / name)
                .read("/particles/all/position/step", {steps.size()}, found.data());
            return found == steps;
        } catch (const std::runtime_error&) {
            return false;
        }
    }
};

TEST_F(Keeping, ASampleReachesTheDiskThoughNoOtherFollowsForLong)
{
    for (const std::string name : {"t.csv", "t.xyz", "t.h5"}) {
        const QStringList outputs{"--every=1e11", "--threads=1", "--trajectory"};
        start(QStringList{"run", "endless.toml", "--metrics=m.csv"} + outputs << name.c_str());
        await([&] {
            return name == "t.h5" ? holdsSteps("t.h5.part", {0})
                                  : std::ranges::count(folder.read(name + ".part"), '\n') > 20;
        });
        process.kill();
        finish();
        const QString whole = "whole" + QString(name.c_str()).mid(1);
        hashOfRun(QStringList{"few.toml", "--steps=0", "--metrics=first.csv"} + outputs << whole);
        EXPECT_EQ(folder.read("m.csv.part"), folder.read("first.csv"));
        if (name == "t.h5")
            EXPECT_TRUE(holdsSteps("t.h5.part", {0}));
        else
            EXPECT_EQ(folder.read(name + ".part"), folder.read(whole.toStdString()));
        EXPECT_FALSE(fs::exists(folder / name));
    }
    EXPECT_EQ(hashOfRun({"m.csv.part.run.toml", "--steps=6"}), hashOfRun({"few.toml"}));
}

TEST_F(Keeping, SamplesReachTheDiskWhileTheRunIsHeldUp)
{
    // Nobody reads the pipe, so the run stands still once that is full.
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    start({"run", "endless.toml", "--threads=1", "--metrics=m.csv", "--trajectory=pipe"});
    awaitText("m.csv.part", "\n1,1,");
    process.kill();
    finish();
    close(reader);
}

TEST_F(Keeping, AFullDiskLeavesEverySampleThatFitsAndNoTornOne)
{
    for (const std::string name : {"t.csv", "t.xyz"}) {
        process.setChildProcessModifier({});
        hashOfRun({"few.toml", "--steps=400", "--trajectory", ("whole-" + name).c_str()});
        const std::string whole = folder.read("whole-" + name);
        const std::size_t end = name == "t.csv" ? whole.find("\n300,")
                                                : whole.rfind("\n20\n", whole.find("step=300"));
        process.setChildProcessModifier([bytes = end + 500] {
            const rlimit limit{bytes, bytes};
            setrlimit(RLIMIT_FSIZE, &limit);
        });
        EXPECT_EQ(run({"run", "few.toml", "--steps=400", "--trajectory", name.c_str()}).status, 1);
        EXPECT_TRUE(folder.read(name + ".part") == whole.substr(0, end + 1)) << name;
    }
}

TEST_F(Keeping, AFullDiskLeavesAnH5mdFileThatOpens)
{
    folder.write("many.toml", "steps = 24\ngroup = [{ count = 2000 }]");
    hashOfRun({"many.toml", "--trajectory=whole.h5"});
    process.setChildProcessModifier([bytes = file_size(folder / "whole.h5") / 2] {
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    });
    EXPECT_EQ(run({"run", "many.toml", "--trajectory=t.h5"}).status, 1);
    // The clock may have secured a few more than the eight of the last doubling.
    std::vector<std::int64_t> steps{0, 1, 2, 3, 4, 5, 6, 7};
    while (steps.size() < 12 && !holdsSteps("t.h5.part", steps))
        steps.push_back(std::ssize(steps));
    EXPECT_TRUE(holdsSteps("t.h5.part", steps));
}

TEST_F(Keeping, TheSignalsOfTerminalsAndSchedulersCloseTheOutputs)
{
    for (const int signal : {SIGHUP, SIGXCPU, SIGUSR1}) {
        process.setChildProcessModifier([signal] { std::signal(signal, SIG_DFL); });
        start({"run", "endless.toml", "--threads=1", "--metrics=m.csv", "--checkpoint=c.h5"});
        awaitText("m.csv.part", "\n0,0,");
        send(signal);
        const Outcome outcome = finish();
        EXPECT_EQ(outcome.status, 130) << signal;
        const int step = outcome.json()["steps"].toInt(-1);
        EXPECT_THAT(folder.read("m.csv"), HasSubstr(fmt::format("\n{0},{0},", step)));
        EXPECT_THAT(run({"check", "c.h5"}).out, HasSubstr(fmt::format("at step {}", step)));
    }
}

TEST_F(Keeping, NohupStillProtectsARun)
{
    // The pipe holds the run back until the signal has come.
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_IGN); });
    start({"run", "few.toml", "--steps=2000", "--trajectory=pipe"});
    std::ifstream pipe(folder / "pipe");
    EXPECT_EQ(pipe.get(), 's');
    send(SIGHUP);
    pipe.ignore(std::numeric_limits<std::streamsize>::max());
    EXPECT_EQ(finish().json()["ending"], "completed");
}

class LateFailure : public Keeping {
protected:
    /// Returns the step reached.
    int expectAllKept(const std::string& cause)
    {
        const Outcome outcome = run({"run", "late.toml", "--threads=1", "--every=7",
                                     "--metrics=m.csv", "--trajectory=t.h5", "--checkpoint=c.h5"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.json()["ending"], "failed");
        const int step = outcome.json()["steps"].toInt();
        EXPECT_THAT(outcome.err, AllOf(HasSubstr("error: late.toml:"), HasSubstr(cause),
                                       HasSubstr(fmt::format("at step {}", step))));
        EXPECT_THAT(folder.read("m.csv"), HasSubstr(fmt::format("\n{0},{0},", step)));
        std::vector<std::int64_t> steps;
        for (int sample = 0; sample < step; sample += 7)
            steps.push_back(sample);
        steps.push_back(step);
        EXPECT_TRUE(holdsSteps("t.h5", steps));
        EXPECT_THAT(run({"check", "c.h5"}).out, HasSubstr(fmt::format("at step {}", step)));
        EXPECT_THAT(folder.names(), ElementsAre("c.h5", "endless.toml", "few.toml", "late.toml",
                                                "m.csv", "m.csv.run.toml", "t.h5"));
        EXPECT_EQ(run({"run", "--resume=c.h5", "--set=world.capacity=2000"}).json()["steps"], 1000);
        return step;
    }
};

TEST_F(LateFailure, OfAnEventKeepsAllOutputs)
{
    folder.write("late.toml", R"(steps = 1000
        world.capacity = 500
        group = [{ count = 400, birth_rate = 0.001 }]
        event = [{ step = 900, insert.group = { name = "late", count = 10 } }])");
    EXPECT_EQ(expectAllKept("The event at step 900"), 900);
}

TEST_F(LateFailure, OfARampKeepsAllOutputs)
{
    folder.write("late.toml", R"(steps = 1000
        world.capacity = 500
        group = [{ name = "a", count = 10 }, { name = "b", count = 400, birth_rate = 0.001 }]
        ramp = [{ parameter = "noise", points = [[0, 0], [1000, 5]] },
                { parameter = "group.a.count", points = [[800, 10], [1000, 50]] }])");
    EXPECT_GT(expectAllKept("The ramp on group.a.count "), 800);
}

TEST_F(LateFailure, OfAPluginKeepsAllOutputs)
{
    const fs::path build = fs::path(VOLERY_CLI).parent_path().parent_path();
    environment.insert("VOLERY_PLUGIN_PATH", (build / "tests/support/plugins").c_str());
    folder.write("late.toml", R"(behaviour = "grazer"
        parameters.grazer.children = 1
        group = [{ count = 20 }]
        event = [{ step = 30, set.faulty = true }])");
    const Outcome outcome
        = run({"run", "late.toml", "--every=7", "--metrics=m.csv", "--checkpoint=c.h5"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("not a finite number at step 30"));
    EXPECT_EQ(outcome.json()["ending"], "failed");
    EXPECT_THAT(folder.read("m.csv"), HasSubstr("\n30,30,"));
    hashOfRun({"late.toml", "--steps=30", "--checkpoint=sound.h5"});
    EXPECT_EQ(hashOfRun({"--resume=c.h5", "--set=faulty=false", "--steps=40"}),
              hashOfRun({"--resume=sound.h5", "--set=faulty=false", "--steps=40"}));
}

TEST_F(Keeping, ADirectedCheckpointOfFormat1GoesOn)
{
    fs::copy(fs::path(VOLERY_FORMATS) / "1-directed/checkpoint.h5", folder.path());
    const std::string hash = hashOfRun({"--resume=checkpoint.h5", "--steps=20"});
    EXPECT_THAT(run({"run", "--resume=checkpoint.h5", "--steps=5", "--checkpoint=new.h5"}).err,
                Not(HasSubstr("not the run that was recorded")));
    EXPECT_EQ(hashOfRun({"--resume=new.h5", "--steps=20"}), hash);
}

TEST_F(Keeping, FinishedOutputsAreReplacedInSilence)
{
    for (const char* trajectory : {"t.csv", "t.xyz", "t.h5"}) {
        for (const char* seed : {"--seed=1", "--seed=2"})
            EXPECT_EQ(run({"run", "few.toml", seed, "--metrics=m.csv", "--checkpoint=c.h5",
                           "--checkpoint-every=3", "--trajectory", trajectory})
                          .err,
                      "");
    }
    EXPECT_THAT(folder.names(),
                ElementsAre("c.h5", "endless.toml", "few.toml", "m.csv", "m.csv.run.toml", "t.csv",
                            "t.csv.run.toml", "t.h5", "t.xyz", "t.xyz.run.toml"));
}

TEST_F(Keeping, AFileOfAnotherKindGetsANumberedName)
{
    hashOfRun({"few.toml", "--metrics=m.csv", "--trajectory=t.csv", "--checkpoint=c.h5"});
    hashOfRun({"few.toml", "--trajectory=t.h5"});
    folder.write("own.csv", "step,time,mine\n1,2,3\n");
    folder.write("notes.txt", "notes");
    for (const auto& [option, name] : {std::pair("--trajectory", "m.csv"),
                                       {"--metrics", "t.csv"},
                                       {"--trajectory", "c.h5"},
                                       {"--checkpoint", "t.h5"},
                                       {"--metrics", "own.csv"},
                                       {"--checkpoint", "notes.txt"}}) {
        const std::string before = folder.read(name);
        const std::string beside = folder.read(name + std::string(".run.toml"));
        const std::string numbered = std::string(name).insert(std::string(name).find('.'), ".1");
        EXPECT_EQ(run({"run", "few.toml", "--seed=9", option, name}).err, kept(name, numbered));
        EXPECT_TRUE(folder.read(numbered) == before) << name;
        EXPECT_EQ(folder.read(numbered + ".run.toml"), beside);
    }
    folder.write("new.csv.run.toml", "steps = 77");
    EXPECT_EQ(run({"run", "few.toml", "--metrics=new.csv"}).err,
              kept("new.csv.run.toml", "new.csv.run.1.toml"));
}

TEST_F(Keeping, RepeatingTheFirstCommandOfAnUnfinishedRunLosesNothing)
{
    const QStringList job{"run",
                          "endless.toml",
                          "--threads=1",
                          "--metrics=m.csv",
                          "--trajectory=t.h5",
                          "--checkpoint=c.h5",
                          "--checkpoint-every=50"};
    for (int number = 0; const int signal : {SIGKILL, SIGTERM}) {
        fs::remove(folder / "c.h5");
        start(job);
        await([&] { return fs::exists(folder / "c.h5"); });
        send(signal);
        finish();
        const std::string part = signal == SIGKILL ? ".part" : "";
        const std::array before{folder.read("c.h5"), folder.read("m.csv" + part),
                                folder.read("t.h5" + part)};
        const auto numbered = [&, now = ++number](const char* stem, const char* ending) {
            return fmt::format("{}.{}.{}", stem, now, ending);
        };
        EXPECT_EQ(run(job + QStringList{"--steps=2"}).err,
                  kept("c.h5", numbered("c", "h5")) + kept("m.csv" + part, numbered("m", "csv"))
                      + kept("t.h5" + part, numbered("t", "h5")));
        EXPECT_TRUE(folder.read(numbered("c", "h5")) == before[0]);
        EXPECT_TRUE(folder.read(numbered("m", "csv")) == before[1]);
        EXPECT_TRUE(folder.read(numbered("t", "h5")) == before[2]);
        EXPECT_THAT(folder.read(numbered("m", "csv.run.toml")), HasSubstr("\n# Unfinished"));
    }
    EXPECT_THAT(folder.names(),
                Not(testing::Contains(AnyOf(HasSubstr("lock"), HasSubstr("part")))));
}

TEST_F(Keeping, AResumeThatCanMakeNoStepLeavesTheCheckpointUnfinished)
{
    const QStringList job{"run", "few.toml", "--threads=1", "--checkpoint=c.h5"};
    start(job + QStringList{"--steps=1e12", "--checkpoint-every=50"});
    await([&] { return fs::exists(folder / "c.h5"); });
    send(SIGINT);
    finish();
    const QStringList resume{"run", "--resume=c.h5", "--checkpoint=c.h5"};
    EXPECT_THAT(run(resume).err, HasSubstr("Use --steps"));
    EXPECT_EQ(run(job + QStringList{"--steps=20"}).err, kept("c.h5", "c.1.h5"));

    EXPECT_THAT(run(resume).err, HasSubstr("Use --steps"));
    EXPECT_EQ(run(job).err, "") << "That one had reached its end.";
}

TEST_F(Keeping, ASecondRunOnTheSameOutputsIsRefused)
{
    start({"run", "endless.toml", "--threads=1", "--every=1e11", "--metrics=m.csv",
           "--trajectory=t.xyz", "--checkpoint=c.h5"});
    awaitText("t.xyz.part", "\nX ");
    fs::create_symlink("m.csv", folder / "link.csv");
    const auto names = folder.names();
    for (const char* option : {"--metrics=m.csv", "--metrics=link.csv", "--trajectory=./t.xyz",
                               "--checkpoint=c.h5", "--metrics=other.csv --trajectory=c.h5"}) {
        const Outcome outcome = shell(fmt::format("\"$V\" run few.toml {}", option));
        EXPECT_EQ(outcome.status, 2) << option;
        EXPECT_THAT(outcome.err, HasSubstr("another run is writing it"));
        EXPECT_EQ(folder.names(), names);
    }
    send(SIGTERM);
    EXPECT_EQ(finish().err, "");
    EXPECT_THAT(folder.read("m.csv"), HasSubstr("\n0,0,"));
}

TEST_F(Keeping, ResumingKeepsTheSamplingUnlessItIsGiven)
{
    hashOfRun({"few.toml", "--every=4", "--measure=speed,population", "--checkpoint=c.h5"});
    const auto stepsAfter = [&](const QStringList& options) {
        hashOfRun(QStringList{"--resume=c.h5", "--checkpoint=c.h5", "--metrics=m.csv"} + options);
        const std::string table = folder.read("m.csv");
        std::string steps = table.substr(0, table.find('\n'));
        for (std::size_t at = table.find('\n') + 1; at < table.size();
             at = table.find('\n', at) + 1)
            steps += ' ' + table.substr(at, table.find(',', at) - at);
        return steps;
    };
    EXPECT_EQ(stepsAfter({"--steps=13"}), "step,time,speed,population 8 12 13");
    EXPECT_EQ(stepsAfter({"--steps=21", "--every=5"}), "step,time,speed,population 15 20 21");
    EXPECT_EQ(stepsAfter({"--steps=30", "--measure=spread"}), "step,time,spread 25 30");
}

TEST_F(Keeping, ImportAndExportKeepWhatMayHaveBeenEdited)
{
    const std::string drawn = "<svg viewBox='0 0 500 300'><rect width='10' height='200'/></svg>";
    folder.write("plan.svg", drawn);
    const std::string own = folder.read("few.toml");
    EXPECT_THAT(run({"import", "plan.svg", "-o", "few.toml"}).err,
                StartsWith(kept("few.toml", "few.1.toml")));
    EXPECT_EQ(folder.read("few.1.toml"), own);
    EXPECT_THAT(run({"import", "plan.svg", "-o", "few.toml"}).err, Not(HasSubstr("is kept")));

    EXPECT_EQ(run({"export", "few.toml", "-o", "plan.svg"}).err, kept("plan.svg", "plan.1.svg"));
    EXPECT_EQ(folder.read("plan.1.svg"), drawn);
    EXPECT_EQ(run({"export", "few.toml", "-o", "plan.svg", "--set=title=Other"}).err, "");
    std::string edited = folder.read("plan.svg");
    folder.write("plan.svg", edited.replace(edited.find("Other"), 5, "Mine!"));
    EXPECT_EQ(run({"export", "few.toml", "-o", "plan.svg"}).err, kept("plan.svg", "plan.2.svg"));
    EXPECT_EQ(folder.read("plan.2.svg"), edited);

    folder.write("plan.wkt", "POINT (1 2)");
    EXPECT_EQ(run({"export", "few.toml", "-o", "plan.wkt"}).err, kept("plan.wkt", "plan.1.wkt"));
    EXPECT_EQ(run({"export", "few.toml", "-o", "plan.wkt"}).err, "");
}

TEST_F(Keeping, NamesThatAreNotUtf8StayAsTheyAre)
{
    fs::create_directory(folder / "d\xe9");
    folder.write("d\xe9/m\xff.csv", "mine");
    folder.write("plan.wkt", "LINESTRING (0 0, 900 0, 900 700)");
    const Outcome outcome = shell(R"sh(set -e; n=$(printf '\377'); cd "$(printf 'd\351')"
        "$V" run ../few.toml --metrics m$n.csv --trajectory t$n.h5 --checkpoint c$n.h5
        "$V" run --resume c$n.h5 --steps 9 --checkpoint c$n.h5 --trajectory t$n.h5
        "$V" import ../plan.wkt -o s$n.toml
        "$V" export s$n.toml -o s$n.svg
        ls -A | LC_ALL=C sort | tr '\n' ' ' >../names)sh");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, StartsWith(kept("m\xff.csv", "m\xff.1.csv")));
    EXPECT_EQ(folder.read("names"), "c\xff.h5 m\xff.1.csv m\xff.csv m\xff.csv.run.toml s\xff.svg "
                                    "s\xff.toml t\xff.1.h5 t\xff.h5 ");
    EXPECT_TRUE(holdsSteps("d\xe9/t\xff.h5", {6, 7, 8, 9}));
}

} // namespace
} // namespace volery
