#include "cli_fixture.h"
#include "volery/base/spelling.h"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

namespace volery {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view hall = R"(steps = 40
seed = 3
world.size = [300, 200]
group = [{ count = 400, birth_rate = 0.01 }]
zone = [{ name = "out", kind = "exit", shape = "rectangle", centre = [280, 100], size = [30, 200] }]
ramp = [{ parameter = "cohesion", points = [[0, 0], [40, 0.02]] }]
event = [{ step = 5, set.noise = 4 }, { step = 20, set.noise = 9 }, { step = 33, release.group = "all" }]
)";

class Resume : public Cli {
protected:
    void SetUp() override { folder.write("hall.toml", hall); }

    /// The header, and the rows from this step on.
    std::string rowsFrom(const std::string& name, int first) const
    {
        const std::string table = folder.read(name);
        std::string rows;
        for (const std::string_view row : split(trimmed(table), '\n')) {
            if (rows.empty() || std::stoi(std::string(row)) >= first)
                (rows += row) += '\n';
        }
        return rows;
    }

    void expectRefused(const QStringList& arguments, const std::string& message)
    {
        const Outcome outcome = run(QStringList{"run"} + arguments);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
};

TEST_F(Resume, GivesTheUnbrokenRunsHashRowsAndCheckpoint)
{
    const QStringList sampling{"--every", "4", "--measure", "out.flow,out.count,speed"};
    const std::string hash
        = hashOfRun(sampling
                    + QStringList{"hall.toml", "--metrics", "whole.csv", "--trajectory",
                                  "paths.csv", "--checkpoint", "whole.h5"});
    EXPECT_THAT(rowsFrom("whole.csv", 20), testing::ContainsRegex("\n20,20,[0-9.]*[1-9]"));
    for (const int step : {0, 18, 20, 40}) {
        SCOPED_TRACE(step);
        hashOfRun(
            sampling
            + QStringList{"hall.toml", "--steps", QString::number(step), "--checkpoint", "c.h5"});
        EXPECT_EQ(hashOfRun(sampling
                            + QStringList{"--resume", "c.h5", "--checkpoint", "c.h5", "--metrics",
                                          "rest.csv", "--trajectory", "more.csv"}),
                  hash);
        EXPECT_EQ(folder.read("rest.csv"), rowsFrom("whole.csv", step));
        EXPECT_TRUE(folder.read("more.csv") == rowsFrom("paths.csv", step));
        EXPECT_TRUE(folder.read("c.h5") == folder.read("whole.h5"));
    }
}

TEST_F(Resume, AConditionOnAFlowIsMetAtTheSameStep)
{
    const QStringList watching{"--every", "10", "--stop-when", "out.flow > 0"};
    hashOfRun({"hall.toml", "--every", "10", "--steps", "7", "--checkpoint", "c.h5"});
    EXPECT_EQ(run(QStringList{"run", "--resume", "c.h5"} + watching).json()["steps"].toInt(), 10);
    EXPECT_EQ(run(QStringList{"run", "hall.toml"} + watching).json()["steps"].toInt(), 10);
}

TEST_F(Resume, SetBecomesAnEventOfTheRun)
{
    std::string edited(hall);
    edited.insert(edited.find("{ step = 33"), "{ step = 20, set = { noise = 1, seed = 8 } }, ");
    folder.write("edited.toml", edited);
    const std::string hash = hashOfRun({"edited.toml", "--steps", "50"});

    hashOfRun({"hall.toml", "--steps", "20", "--checkpoint", "c.h5"});
    EXPECT_EQ(hashOfRun({"--resume", "c.h5", "--set", "Noise=1", "--set", "seed=8", "--set",
                         "steps=50", "--metrics", "m.csv"}),
              hash);
    EXPECT_THAT(folder.read("m.csv.run.toml"), HasSubstr("\"parameters.standard.noise\" = 1"));
    EXPECT_EQ(hashOfRun({"m.csv.run.toml"}), hash);
}

TEST_F(Resume, AReplicateIsLabelledWithItsOwnSeed)
{
    hashOfRun({"hall.toml", "--steps", "20", "--checkpoint", "c.h5"});
    const Outcome outcome = run(
        {"run", "--resume", "c.h5", "--set", "seed=9", "--every", "10", "--trajectory", "t.xyz"});
    EXPECT_EQ(outcome.json()["seed"].toInt(), 9);
    EXPECT_THAT(folder.read("t.xyz"), AllOf(HasSubstr(" step=20 "), HasSubstr(" seed=9 "),
                                            testing::Not(HasSubstr(" seed=3 "))));
    EXPECT_THAT(
        folder.read("t.xyz.run.toml"),
        AllOf(HasSubstr("seed 9 from step 20 (3 at the start)"), HasSubstr("\nseed = 3\n")));
}

TEST_F(Resume, AFileIsTitledWithTheBehaviourItEndsIn)
{
    folder.write("s.toml",
                 "[[group]]\ncount = 5\n[[event]]\nstep = 4\nset = { behaviour = 'directed' }");
    run({"run", "s.toml", "--steps", "9", "--metrics", "late.csv"});
    run({"run", "s.toml", "--steps", "4", "--metrics", "early.csv"});
    EXPECT_THAT(folder.read("late.csv.run.toml"),
                HasSubstr("behaviour directed from step 4 (standard at the start), seed"));
    EXPECT_THAT(folder.read("early.csv.run.toml"), HasSubstr("behaviour standard, seed"));
}

TEST_F(Resume, KeepsEachEarlierPartWithItsSavedRun)
{
    const QStringList part{"--resume", "c.h5", "--checkpoint", "c.h5", "--metrics", "m.csv"};
    hashOfRun({"hall.toml", "--steps", "10", "--checkpoint", "c.h5", "--metrics", "m.csv"});
    const std::string first = folder.read("m.csv");
    const std::string firstRun = folder.read("m.csv.run.toml");
    const auto names = folder.names();
    expectRefused(part + QStringList{"--checkpoint-every", "5", "--trajectory", "t.dcd"}, ".dcd");
    EXPECT_EQ(folder.names(), names);

    EXPECT_EQ(run(QStringList{"run", "--steps", "20"} + part).err,
              "warning: the earlier m.csv is kept as m.1.csv.\n");
    const std::string second = folder.read("m.csv");
    hashOfRun(part + QStringList{"--steps", "30", "--trajectory", "m.2.csv"});
    EXPECT_EQ(folder.read("m.1.csv"), first);
    EXPECT_EQ(folder.read("m.1.csv.run.toml"), firstRun);
    EXPECT_EQ(folder.read("m.3.csv"), second);
}

TEST_F(Resume, AKillLosesNoRowFromBeforeTheCheckpoint)
{
    folder.write("endless.toml", "steps = 1e12\ngroup = [{ count = 3 }]");
    const QStringList job{"--checkpoint=c.h5", "--checkpoint-every=50", "--every=7",
                          "--metrics=m.csv", "--trajectory=t.csv"};
    start(QStringList{"run", "endless.toml"} + job);
    while (!std::filesystem::exists(folder / "c.h5"))
        ASSERT_FALSE(process.waitForFinished(5));
    process.kill();
    finish();
    EXPECT_FALSE(std::filesystem::exists(folder / "m.csv"));

    const std::string verdict = run({"check", "c.h5"}).out;
    const QString last = QString::number(std::stoi(verdict.substr(verdict.rfind(' '))) + 130);
    hashOfRun(job + QStringList{"--resume=c.h5", "--steps", last});
    hashOfRun({"endless.toml", "--every=7", "--steps", last, "--metrics=m-whole.csv",
               "--trajectory=t-whole.csv"});
    for (const std::string name : {"m", "t"}) {
        const std::string whole = folder.read(name + "-whole.csv");
        std::string rest = folder.read(name + ".csv");
        rest.erase(0, rest.find('\n') + 1);
        std::string joined = folder.read(name + ".1.csv").substr(0, whole.size() - rest.size());
        EXPECT_TRUE(joined.append(rest) == whole) << name;
        EXPECT_FALSE(std::filesystem::exists(folder / (name + ".csv.part")));
        EXPECT_EQ(status(folder / (name + ".csv")).permissions(),
                  status(folder / (name + "-whole.csv")).permissions());
    }
}

TEST_F(Resume, APartThatFillsTheDiskCostsNoCheckpoint)
{
    hashOfRun({"hall.toml", "--trajectory", "whole.csv"});
    const std::string whole = folder.read("whole.csv");
    process.setChildProcessModifier([bytes = whole.find("\n25,")] {
        const rlimit limit{bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    });
    const Outcome outcome = run(
        {"run", "hall.toml", "--trajectory=t.csv", "--checkpoint=c.h5", "--checkpoint-every=10"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(folder.read("t.csv.part") == whole.substr(0, whole.find("\n24,") + 1));
    EXPECT_THAT(run({"check", "c.h5"}).out, HasSubstr("at step 40"));
}

TEST_F(Resume, ACheckpointThatFailsIsTriedAgainAndCostsNothingElse)
{
    // The trajectory's pipe holds the run back until it is read.
    std::filesystem::create_directory(folder / "saves");
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    start({"run", "hall.toml", "--steps=100", "--metrics=m.csv", "--trajectory=pipe",
           "--checkpoint=saves/c.h5", "--checkpoint-every=30"});
    std::ifstream pipe(folder / "pipe");
    const auto readPast = [&](const std::string& step) {
        for (std::string row; std::getline(pipe, row) && !row.starts_with(step + ',');) {
        }
    };
    readPast("0");
    std::filesystem::remove_all(folder / "saves");
    readPast("61");
    std::filesystem::create_directory(folder / "saves");
    readPast("the end");

    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(split(trimmed(outcome.err), '\n'),
                ElementsAre(AllOf(HasSubstr("warning: cannot write saves/c.h5"),
                                  HasSubstr("will try again")),
                            AllOf(HasSubstr("error: "), HasSubstr("written at the end"))));
    EXPECT_THAT(folder.read("m.csv"), HasSubstr("\n100,100,"));
    EXPECT_THAT(run({"check", "saves/c.h5"}).out, HasSubstr("at step 100"));
}

TEST_F(Resume, AfterCtrlCOrAKill)
{
    folder.write("endless.toml", "steps = 1e12\ngroup = [{ count = 20 }]");
    for (const int signal : {SIGINT, SIGKILL}) {
        std::filesystem::remove(folder / "c.h5");
        start({"run", "endless.toml", "--checkpoint", "c.h5", "--checkpoint-every", "50"});
        while (!std::filesystem::exists(folder / "c.h5"))
            ASSERT_FALSE(process.waitForFinished(5));
        ASSERT_EQ(kill(static_cast<pid_t>(process.processId()), signal), 0);
        const Outcome stopped = finish();

        const std::string verdict = run({"check", "c.h5"}).out;
        ASSERT_THAT(verdict, testing::StartsWith("c.h5: ok (a checkpoint at step "));
        const int step = std::stoi(verdict.substr(verdict.rfind(' ')));
        if (signal == SIGINT) {
            EXPECT_EQ(stopped.status, 130);
            EXPECT_EQ(step, stopped.json()["steps"].toInt());
        } else {
            EXPECT_EQ(step % 50, 0);
        }
        const QString later = QString::number(step + 30);
        EXPECT_EQ(hashOfRun({"--resume", "c.h5", "--steps", later}),
                  hashOfRun({"endless.toml", "--steps", later}));
    }
}

TEST_F(Resume, SaysWhyItCannotGoOn)
{
    hashOfRun({"hall.toml", "--checkpoint", "c.h5", "--trajectory", "t.h5"});
    const std::string saved = folder.read("c.h5");
    folder.write("short.h5", saved.substr(0, saved.size() / 2));
    ASSERT_EQ(mkfifo((folder / "pipe.h5").c_str(), 0600), 0);

    EXPECT_THAT(run({"run", "--resume", "c.h5"}).err, HasSubstr("Use --steps to go further"));
    expectRefused({"--resume", "c.h5", "--steps", "39"}, "c.h5 is at step 40");
    expectRefused({"--resume", "c.h5", "--seed", "2"}, "use --set seed=S");
    expectRefused({"--resume", "c.h5", "--set", "noise=-1"}, "--set: parameters.standard.noise");
    expectRefused({"--resume", "c.h5", "hall.toml"}, "takes the place of SCENARIO");
    expectRefused({"--resume", "c.h5", "--trajectory", "c.h5"}, "would overwrite the input");
    expectRefused({"--resume", "t.h5"}, "t.h5: it is a trajectory");
    expectRefused({"--resume", "hall.toml"}, "hall.toml: it is not a Volery checkpoint");
    expectRefused({"c.h5"}, "--resume c.h5");
    expectRefused({"hall.toml", "--checkpoint-every", "5"}, "needs --checkpoint");
    expectRefused({"hall.toml", "--checkpoint", "hall.toml"}, "would overwrite the input");
    expectRefused({"hall.toml", "--checkpoint", "none/c.h5"}, "--checkpoint: cannot write");
    expectRefused({"hall.toml", "--checkpoint", "t.h5", "--trajectory", "t.h5"}, "the same file");
    expectRefused({"hall.toml", "--checkpoint", "/dev/stdout"}, "not a pipe or device");
    expectRefused({"hall.toml", "--trajectory", "pipe.h5"}, "not a pipe or device");
    EXPECT_TRUE(folder.read("c.h5") == saved);

    const Outcome damaged = run({"check", "short.h5"});
    EXPECT_EQ(damaged.status, 2);
    EXPECT_THAT(split(trimmed(damaged.err), '\n'),
                ElementsAre(HasSubstr("short.h5: this checkpoint is truncated or damaged")));
}

TEST_F(Resume, AFullDiskAtAnyPointOfAnHdf5FileIsStatus1AndKeepsTheOldOne)
{
    for (const char* option : {"--checkpoint", "--trajectory"}) {
        process.setChildProcessModifier({});
        std::filesystem::remove(folder / "old.h5");
        hashOfRun({"hall.toml", option, "old.h5"});
        const std::string old = folder.read("old.h5");
        for (const rlim_t bytes : {rlim_t{0}, rlim_t{900}, old.size() / 2, old.size() - 1}) {
            process.setChildProcessModifier([bytes] {
                const rlimit limit{bytes, bytes};
                setrlimit(RLIMIT_FSIZE, &limit);
            });
            const Outcome outcome = run({"run", "hall.toml", option, "old.h5"});
            EXPECT_EQ(outcome.status, 1) << option << ' ' << bytes;
            EXPECT_EQ(outcome.err, "error: cannot write old.h5: File too large.\n");
            EXPECT_TRUE(folder.read("old.h5") == old);
            if (option == std::string("--trajectory"))
                std::filesystem::remove(folder / "old.h5.part");
            EXPECT_THAT(folder.names(), ElementsAre("hall.toml", "old.h5"));
        }
    }
    // It must not go on for ever, keeping in memory what the disk refuses.
    EXPECT_EQ(run({"run", "hall.toml", "--steps", "1e12", "--trajectory", "old.h5"}).status, 1);
}

class Replay : public Resume {
protected:
    void SetUp() override
    {
        Resume::SetUp();
        hash = hashOfRun({"hall.toml", "--seed", "5", "--set", "alignment=0.2", "--steps", "25",
                          "--trajectory", "t.XYZ"});
    }

    Outcome runChanged(const std::string& old, const std::string& changed)
    {
        std::string toml = folder.read("t.XYZ.run.toml");
        folder.write("changed.toml", toml.replace(toml.find(old), old.size(), changed));
        return run({"run", "changed.toml"});
    }

    std::string hash;
};

TEST_F(Replay, TheRunSavedBesideAnOutputMakesItAgain)
{
    const Outcome outcome = run({"run", "t.XYZ.run.toml", "--trajectory", "again.xyz"});
    EXPECT_EQ(outcome.json()["hash"].toString().toStdString(), hash);
    EXPECT_THAT(outcome.err, IsEmpty());
    EXPECT_TRUE(folder.read("again.xyz") == folder.read("t.XYZ"));
    EXPECT_EQ(folder.read("again.xyz.run.toml"), folder.read("t.XYZ.run.toml"));
}

TEST_F(Replay, ItCanMakeItsOwnOutputAgainUnlessTheRunIsChanged)
{
    const std::string saved = "# A note of the user's.\n" + folder.read("t.XYZ.run.toml");
    folder.write("t.XYZ.run.toml", saved);
    const std::string frames = folder.read("t.XYZ");
    std::filesystem::remove(folder / "t.XYZ");
    EXPECT_EQ(hashOfRun({"t.XYZ.run.toml", "--trajectory", "./t.XYZ"}), hash);
    for (const char* change : {"--seed=6", "--steps=3", "--set=noise=1"})
        expectRefused({"t.XYZ.run.toml", "--trajectory", "t.XYZ", change},
                      "would overwrite the input t.XYZ.run.toml. Choose another name");
    EXPECT_TRUE(folder.read("t.XYZ") == frames);
    EXPECT_EQ(folder.read("t.XYZ.run.toml"), saved);
}

TEST_F(Replay, ASavedRunLeavesAScenarioOfTheOutputsNameAlone)
{
    hashOfRun({"t.XYZ.run.toml", "--metrics", "hall"});
    EXPECT_EQ(folder.read("hall.toml"), hall);
    EXPECT_EQ(hashOfRun({"hall.run.toml"}), hash);
}

TEST_F(Replay, IsStillCheckedWithSettingsThatChangeNoStep)
{
    runChanged("engine_revision = ", "engine_revision = 9");
    std::string toml = folder.read("changed.toml");
    folder.write("changed.toml", toml.replace(toml.find("seed = 5"), 8, "seed = 6"));
    for (const char* setting : {"video.theme=light", "view.tail_steps=4", "Title=A", "steps=30",
                                "group.all.colour=#102030", "background.opacity=0.3", "seed=6"})
        EXPECT_THAT(run({"run", "changed.toml", "--set", setting}).err,
                    AllOf(HasSubstr("not the run that was recorded"), HasSubstr("may differ")))
            << setting;
    EXPECT_THAT(run({"run", "changed.toml", "--set=video.fps=9", "--set=noise=1"}).err, IsEmpty());
}

TEST_F(Replay, WarnsIfItDiffersUnasked)
{
    EXPECT_THAT(runChanged("seed = 5", "seed = 6").err,
                AllOf(HasSubstr("not the run that was recorded"), HasSubstr(hash)));
    EXPECT_THAT(runChanged("engine_revision = ", "engine_revision = 9").err,
                HasSubstr("the replay may differ"));
    EXPECT_THAT(run({"run", "t.XYZ.run.toml", "--seed", "6"}).err, IsEmpty());
    expectRefused({"t.XYZ.run.toml", "--set", "recorded.step=1"}, "--set: ");
}

} // namespace
} // namespace volery
