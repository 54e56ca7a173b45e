#include "cli_fixture.h"
#include "volery/base/spelling.h"

#include <pty.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace volery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view busyFlock = R"(steps = 12
world = { size = [900, 700], edges = "wrap" }
parameters.standard = { neighbour_radius = 12, separation_radius = 5, noise = 3, field_of_view = 270 }
group = [{ name = "slow", count = 15000 },
         { name = "fast", count = 5000, parameters.standard.max_speed = 6 }]
wall = [{ shape = "doorway", points = [[450, 0], [450, 700]], thickness = 4, width = 90 }]
marker = [{ kind = "predator", position = [200, 200] }]
ramp = [{ parameter = "cohesion", points = [[0, 0], [10, 0.02]] }]
event = [{ step = 6, release = { group = "fast", count = 100 } }])";

class Run : public Cli {
protected:
    void SetUp() override
    {
        folder.write("small.toml", "steps = 5\n[[group]]\ncount = 20");
        folder.write("busy.toml", busyFlock);
    }

    /// Runs with standard error on a terminal, and returns what that shows.
    std::string shownOnTerminal(const QStringList& arguments)
    {
        int screen = 0;
        int terminal = 0;
        EXPECT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
        process.setChildProcessModifier([terminal] { dup2(terminal, STDERR_FILENO); });
        hashOfRun(arguments);
        close(terminal);
        std::array<char, 4096> text{};
        const auto length = std::max<ssize_t>(read(screen, text.data(), text.size()), 0);
        close(screen);
        return {text.begin(), text.begin() + length};
    }
};

TEST_F(Run, PrintsOneJsonObjectAndNothingElse)
{
    const Outcome outcome = run({"run", "small.toml", "--seed", "9007199254740991", "--threads=3"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, HasSubstr("\"seed\":9007199254740991,"));
    const QJsonObject summary = outcome.json();
    EXPECT_EQ(summary.keys().join(' ').toStdString(),
              "agent_steps behaviour ending engine_revision hash instruction_set metrics seed "
              "step_seconds steps threads version");
    EXPECT_EQ(summary["steps"].toInt(), 5);
    EXPECT_EQ(summary["agent_steps"].toInt(), 100);
    EXPECT_EQ(summary["threads"].toInt(), 3);
    EXPECT_EQ(summary["metrics"]["population"].toInt(), 20);
}

TEST_F(Run, TheHashDependsOnNeitherThreadsNorInstructionSetNorOutputs)
{
    const std::string hash = hashOfRun({"busy.toml", "--threads", "1"});
    EXPECT_EQ(hashOfRun({"busy.toml", "--threads", "2"}), hash);
    EXPECT_EQ(hashOfRun({"busy.toml", "--threads", "7"}), hash);
    EXPECT_NE(hashOfRun({"busy.toml", "--seed", "2"}), hash);
    EXPECT_EQ(hashOfRun({"busy.toml", "--metrics", "m.csv", "--trajectory", "t.csv", "--every", "5",
                         "--stop-when", "clusters < 0"}),
              hash);
    environment.insert("VOLERY_SIMD", "baseline");
    const Outcome baseline = run({"run", "busy.toml"});
    EXPECT_EQ(baseline.json()["instruction_set"].toString().toStdString(), "baseline");
    EXPECT_EQ(baseline.json()["hash"].toString().toStdString(), hash);
}

TEST_F(Run, SetIsTheSameAsWritingItInTheFile)
{
    folder.write("edited.toml", "steps = 5\nworld.edges = 'reflect'\n[[group]]\ncount = 30\n"
                                "[parameters.standard]\nmin_speed = 8\nmax_speed = 9");
    EXPECT_EQ(hashOfRun({"small.toml", "--set", "min-speed=8", "--set", "Max_Speed=9", "--set",
                         "world.edges=reflect", "--set", "group.all.count=3e1"}),
              hashOfRun({"edited.toml"}));
}

TEST_F(Run, SetEndsARamp)
{
    const QStringList start{"busy.toml", "--steps", "0", "--measure", "Population,population",
                            "--metrics", "m.csv"};
    hashOfRun(start);
    EXPECT_EQ(folder.read("m.csv"),
              "step,time,population,parameters.standard.cohesion\n0,0,20000,0\n");
    hashOfRun(start + QStringList{"--set", "cohesion=0.5"});
    EXPECT_EQ(folder.read("m.csv"), "step,time,population\n0,0,20000\n");
}

TEST_F(Run, StopsWhenTheFlockIsGone)
{
    folder.write("edge.toml", "world.edges = 'remove'\ngroup = [{ agents = [[1195, 400, 2, 0]] }]");
    const QJsonObject summary
        = run({"run", "edge.toml", "--stop-when", "population == 0", "--every", "2", "--measure",
               "population, speed", "--metrics", "m.csv"})
              .json();
    EXPECT_EQ(summary["ending"].toString().toStdString(), "condition_met");
    EXPECT_TRUE(summary["metrics"]["speed"].isNull());
    EXPECT_EQ(folder.read("m.csv"), "step,time,population,speed\n0,0,1,2\n2,2,1,2\n3,3,0,\n");
}

TEST_F(Run, WritesToStandardOutputEvenWhenThatIsAFile)
{
    process.setStandardOutputFile(QString::fromStdString(folder / "all.txt"));
    run({"run", "small.toml", "--steps", "0", "--measure", "population", "--metrics",
         "/dev/stdout"});
    EXPECT_THAT(folder.read("all.txt"),
                StartsWith("step,time,population\n0,0,20\n{\"agent_steps\""));
}

TEST_F(Run, ShowsProgressOnATerminalUnlessQuiet)
{
    EXPECT_THAT(shownOnTerminal({"small.toml"}), HasSubstr("step 0 of 5"));
    EXPECT_EQ(shownOnTerminal({"small.toml", "--quiet"}), "");
}

TEST_F(Run, ASignalClosesTheOutputsAtTheStepReached)
{
    for (const int signal : {SIGINT, SIGTERM}) {
        std::filesystem::remove(folder / "m.csv");
        // The first rows to come through the pipe show that the run is under way.
        start({"run", "small.toml", "--steps", "1e12", "--metrics", "m.csv", "--trajectory",
               "/dev/stderr"});
        process.setReadChannel(QProcess::StandardError);
        ASSERT_TRUE(process.waitForReadyRead(-1));
        ASSERT_EQ(kill(static_cast<pid_t>(process.processId()), signal), 0);
        const Outcome outcome = finish();
        EXPECT_EQ(outcome.status, 130);
        ASSERT_EQ(outcome.json()["ending"].toString().toStdString(), "interrupted");

        const int steps = outcome.json()["steps"].toInt();
        EXPECT_EQ(split(trimmed(outcome.err), '\n').size(), 1 + 20 * (steps + 1));
        EXPECT_EQ(
            hashOfRun({"small.toml", "--steps", QString::number(steps), "--metrics", "whole.csv"}),
            outcome.json()["hash"].toString().toStdString());
        EXPECT_EQ(folder.read("m.csv"), folder.read("whole.csv"));
    }
}

TEST_F(Run, ASignalDoesNotInterruptTheWritingOfALongRunsOutputs)
{
    std::string toml = "group = [{ name = 'all', count = 20 }]\n";
    for (int event = 0; event < 200; ++event)
        toml += "[[event]]\nstep = 1000000000\nset.noise = 1\n";
    folder.write("long.toml", toml);
    start({"run", "long.toml", "--steps", "1e12", "--metrics", "m.csv", "--checkpoint", "c.h5",
           "--trajectory", "/dev/stderr"});
    process.setReadChannel(QProcess::StandardError);
    ASSERT_TRUE(process.waitForReadyRead(-1));
    ASSERT_EQ(kill(static_cast<pid_t>(process.processId()), SIGINT), 0);
    EXPECT_EQ(finish().status, 130);
    EXPECT_TRUE(exists(folder / "c.h5"));
    EXPECT_NE(folder.read("m.csv.run.toml").find("step = 1000000000"), std::string::npos);
}

TEST_F(Run, AnOutputThatFailsCostsNoOther)
{
    const std::string hash = hashOfRun({"busy.toml", "--metrics=whole.csv"});
    const Outcome outcome = run(
        {"run", "busy.toml", "--metrics=m.csv", "--trajectory=/dev/full", "--checkpoint=c.h5"});
    EXPECT_EQ(outcome.status, 1);
    const std::string cause = "cannot write /dev/full: No space left on device.";
    EXPECT_EQ(outcome.err,
              "warning: " + cause + " The run goes on without it.\nerror: " + cause + '\n');
    EXPECT_EQ(outcome.json()["ending"], "completed");
    EXPECT_EQ(outcome.json()["hash"].toString().toStdString(), hash);
    EXPECT_EQ(folder.read("m.csv"), folder.read("whole.csv"));
    EXPECT_EQ(hashOfRun({"--resume=c.h5"}), hash);

    EXPECT_EQ(run({"run", "small.toml", "--metrics=/dev/full", "--trajectory=t.csv"}).status, 1);
    EXPECT_THAT(folder.read("t.csv"), HasSubstr("\n5,5,19,"));
}

TEST_F(Run, StopsAndSavesTheRestOnceAPipeHasNoReader)
{
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    start({"run", "small.toml", "--steps=1e12", "--trajectory=pipe", "--checkpoint=c.h5"});
    EXPECT_EQ(std::ifstream(folder / "pipe").get(), 's');
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.err, "error: cannot write pipe: Broken pipe.\n");
    EXPECT_EQ(outcome.json()["ending"], "output_failed");
    EXPECT_THAT(run({"check", "c.h5"}).out,
                HasSubstr("at step " + std::to_string(outcome.json()["steps"].toInt())));
}

TEST_F(Run, StopsOnceEveryOutputHasFailed)
{
    const Outcome outcome = run({"run", "small.toml", "--steps=1e12", "--trajectory=/dev/full"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("/dev/full"), HasSubstr("No space left")));
    EXPECT_EQ(outcome.json()["ending"], "output_failed");

    process.setStandardOutputFile("/dev/full");
    EXPECT_EQ(run({"run", "small.toml"}).status, 1);
}

TEST_F(Run, AFileThatCannotGrowKeepsItsOldContents)
{
    hashOfRun({"small.toml", "--steps=1", "--trajectory=t.csv"});
    const std::string old = folder.read("t.csv");
    process.setChildProcessModifier([] {
        const rlimit bytes{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &bytes);
    });
    const Outcome outcome = run({"run", "small.toml", "--trajectory", "t.csv"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("t.csv: File too large"));
    EXPECT_EQ(folder.read("t.csv"), old);
    EXPECT_THAT(folder.names(), ElementsAre("busy.toml", "small.toml", "t.csv", "t.csv.part",
                                            "t.csv.part.run.toml", "t.csv.run.toml"));
}

} // namespace
} // namespace volery
