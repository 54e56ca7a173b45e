#include "cli_fixture.h"

#include <QThread>

#include <sys/resource.h>

#include <csignal>
#include <random>
#include <set>

namespace volery {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view sweptHall = R"(world = { size = [300, 200], edges = "reflect" }
group = [{ name = "all", count = 60, region = { shape = "circle", centre = [60, 100], radius = 40 } }]
zone = [{ name = "out", kind = "exit", shape = "rectangle", centre = [280, 100], size = [40, 200] }]
wall = [{ name = "door", shape = "doorway", points = [[200, 0], [200, 200]], width = 50 },
        { name = "block", shape = "circle", centre = [60, 100], radius = 5 }]
)";

constexpr std::string_view study = R"(scenario = "hall.toml"
steps = 300
replicates = 20
measure = ["polarisation", "out.count"]
average_from = 20
every = 10
stop_when = "population < 50"
time_series = true
[vary]
behaviour = ["standard", "vicsek"]
wall.door.width = { from = 20, to = 180, count = 5 }
)";

constexpr int studyRuns = 200;

class Sweeps : public Cli {
protected:
    void SetUp() override
    {
        folder.write("hall.toml", sweptHall);
        folder.write("study.toml", study);
    }

    static QStringList into(const QString& name, int threads = 1)
    {
        return {"sweep", "study.toml", "-o", name, "--threads", QString::number(threads)};
    }

    void expectSameAsOneThread(const std::string& name)
    {
        ASSERT_EQ(run(into("alone")).status, 0);
        ASSERT_EQ(rowsOf("alone/runs.csv").size(), studyRuns);
        for (const char* file : {"/runs.csv", "/summary.csv", "/series/0.csv", "/series/199.csv"})
            EXPECT_EQ(folder.read(name + file), folder.read(std::string("alone") + file)) << file;
    }

    /// Only for tables without quotes.
    std::vector<QMap<QString, QString>> rowsOf(const std::string& name) const
    {
        const QStringList lines
            = QString::fromStdString(folder.read(name)).split('\n', Qt::SkipEmptyParts);
        const QStringList columns = lines.value(0).split(',');
        std::vector<QMap<QString, QString>> rows;
        for (const QString& line : lines.mid(1)) {
            auto& row = rows.emplace_back();
            for (const QString& cell : line.split(','))
                row[columns.value(row.size())] = cell;
        }
        return rows;
    }

    std::int64_t linesIn(const std::string& name) const
    {
        return exists(folder.path() / name) ? std::ranges::count(folder.read(name), '\n') : 0;
    }

    void awaitResults(const std::string& name, std::int64_t count)
    {
        while (linesIn(name + "/journal.tsv") <= count && !process.waitForFinished(1)) {
        }
    }
};

TEST_F(Sweeps, TwoThreadsGiveTheSameBytes)
{
    const Outcome outcome = run(into("two", 2));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.json()["made"].toInt(), studyRuns);
    EXPECT_THAT(folder.read("two/runs.csv"),
                AllOf(StartsWith("run,replicate,seed,behaviour,wall.door.width,status,steps,stop_"
                                 "time,hash,polarisation,out.count\n"),
                      HasSubstr(",ok,"), HasSubstr(",timeout,")));
    expectSameAsOneThread("two");
}

TEST_F(Sweeps, KillsAtRandomMomentsLoseAndRepeatNothing)
{
    std::mt19937 random(std::random_device{}());
    int killsMidway = 0;
    for (int kill = 0; kill < 24; ++kill) {
        const std::string before
            = linesIn("killed/journal.tsv") > 0 ? folder.read("killed/journal.tsv") : "";
        start(into("killed", 1 + kill % 2));
        ASSERT_TRUE(process.waitForStarted());
        if (kill >= 8) // The first come while the folder is being made.
            awaitResults("killed", std::ranges::count(before, '\n'));
        QThread::usleep(kill < 8 ? 4000UL * kill + random() % 4000 : random() % 6000);
        process.kill();
        finish();
        const std::int64_t lines = linesIn("killed/journal.tsv");
        killsMidway += int(lines > 1 && lines <= studyRuns);
        if (lines > 0) {
            ASSERT_THAT(folder.read("killed/journal.tsv"),
                        StartsWith(before.substr(0, before.rfind('\n') + 1)));
        }
    }
    EXPECT_GT(killsMidway, 3);
    const std::int64_t kept = linesIn("killed/journal.tsv") - 1;
    const Outcome rest = run(into("killed"));
    EXPECT_EQ(rest.status, 0) << rest.err;
    EXPECT_EQ(rest.json()["made"].toInt(), studyRuns - kept);
    EXPECT_EQ(linesIn("killed/journal.tsv"), studyRuns + 1);
    expectSameAsOneThread("killed");
}

TEST_F(Sweeps, ASecondProcessIsRefusedAndCtrlCKeepsWhatIsDone)
{
    folder.write("study.toml", "steps = 20\nreplicates = 1e6");
    start(into("busy"));
    awaitResults("busy", 3);
    QProcess second;
    second.setWorkingDirectory(process.workingDirectory());
    second.start(VOLERY_CLI, into("busy"));
    ASSERT_TRUE(second.waitForFinished());
    EXPECT_EQ(second.exitCode(), 2);
    EXPECT_THAT(second.readAllStandardError().toStdString(), HasSubstr("Another process"));

    ::kill(pid_t(process.processId()), SIGINT);
    const Outcome outcome = finish();
    EXPECT_EQ(outcome.status, 130);
    EXPECT_EQ(outcome.json()["ending"].toString(), "interrupted");
    EXPECT_EQ(outcome.json()["finished"].toInt(), linesIn("busy/runs.csv") - 1);
}

TEST_F(Sweeps, ARowRerunAloneGivesItsHashAndNoOtherHasIt)
{
    ASSERT_EQ(run(into("out", 2)).status, 0);
    std::set<QString> hashes;
    for (const auto& row : rowsOf("out/runs.csv")) {
        hashes.insert(row["hash"]);
        if (row["run"].toInt() % 33 != 0)
            continue;
        EXPECT_EQ(hashOfRun({"out/scenario.toml", "--seed", row["seed"], "--steps", row["steps"],
                             "--set", "behaviour=" + row["behaviour"], "--set",
                             "wall.door.width=" + row["wall.door.width"]}),
                  row["hash"].toStdString());
    }
    EXPECT_EQ(hashes.size(), studyRuns);
}

TEST_F(Sweeps, AWrongPathOrValueLeavesNoFolder)
{
    for (const char* fault : {"vary.wall.dor.width = [1]", "vary.noise = [1, 2, -3, 4]"}) {
        folder.write("study.toml", std::string("scenario = \"hall.toml\"\n") + fault);
        for (const Outcome& outcome : {run(into("out")), run({"check", "study.toml"})}) {
            EXPECT_EQ(outcome.status, 2);
            EXPECT_THAT(outcome.err, HasSubstr("study.toml:2: "));
        }
        EXPECT_FALSE(exists(folder.path() / "out"));
    }
}

TEST_F(Sweeps, ARunThatFailsIsRecordedAndTheRestGoOn)
{
    folder.write("study.toml",
                 "scenario = \"hall.toml\"\nsteps = 5\nvary.wall.block.radius = [5, 60, 10]");
    const Outcome outcome = run(into("out"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("1 of 3 runs failed"));
    const auto rows = rowsOf("out/runs.csv");
    ASSERT_EQ(rows.size(), 3);
    EXPECT_EQ(rows[0]["status"], "ok");
    EXPECT_THAT(folder.read("out/runs.csv"), testing::ContainsRegex(",60,\"?error: .*free space"));
    EXPECT_EQ(rows[2]["status"], "ok");

    const Outcome again = run(into("out"));
    EXPECT_EQ(again.status, 1);
    EXPECT_EQ(again.json()["made"].toInt(), 0);
    EXPECT_EQ(run(into("out") << "--retry-failed").json()["made"].toInt(), 1);
}

TEST_F(Sweeps, TheSummaryOfARunHasTheFlowOfTheWholeRun)
{
    const auto flowAndCount = [&](const QStringList& arguments) {
        const QJsonObject metrics
            = run(QStringList{"run", "--measure", "out.flow,out.count"} + arguments)
                  .json()["metrics"]
                  .toObject();
        return std::pair(metrics["out.flow"].toDouble(), metrics["out.count"].toDouble());
    };
    const auto whole = flowAndCount({"hall.toml", "--steps", "400"});
    ASSERT_GT(whole.second, 0);
    EXPECT_EQ(whole.first, whole.second / 400);
    EXPECT_EQ(flowAndCount({"hall.toml", "--steps", "400", "--every", "7"}), whole);
    flowAndCount({"hall.toml", "--steps", "390", "--checkpoint", "state.h5"});
    EXPECT_EQ(flowAndCount({"--resume", "state.h5", "--steps", "400"}), whole);
}

TEST_F(Sweeps, WorkAloneInAShellThatSrunStarted)
{
    folder.write("study.toml", "steps = 2\nreplicates = 3");
    const QProcessEnvironment plain = environment;
    int count = 0;
    for (const QString settings : {"SLURM_PTY_PORT=1", "SLURM_PTY_PORT=1 PMIX_RANK=0",
                                   "SLURM_PTY_PORT=1 PMI_SIZE=4 PMI_RANK=0", "SLURM_TASK_PID=1"}) {
        environment = plain;
        for (const QString& setting :
             (settings + " SLURM_NTASKS=4 SLURM_STEP_NUM_TASKS=4 SLURM_PROCID=0").split(' '))
            environment.insert(setting.section('=', 0, 0), setting.section('=', 1));
        const Outcome outcome = run(into(QString::number(++count)));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.json()["made"].toInt(), 3);
    }
    environment.insert("SLURM_PROCID", "1");
    EXPECT_THAT(run(into("second")).err, HasSubstr("--mpi=pmix"));
}

TEST_F(Sweeps, GoOnWithTheThreadsThatCanBeMade)
{
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer needs terabytes of address space.";
#endif
    // Each thread's stack is as large as the limit on the first one's.
    for (const rlim_t stack : {300'000'000UL, 3'000'000'000UL}) {
        process.setChildProcessModifier([stack] {
            const rlimit space{2'000'000'000, 2'000'000'000};
            const rlimit each{stack, stack};
            setrlimit(RLIMIT_AS, &space);
            setrlimit(RLIMIT_STACK, &each);
        });
        const Outcome outcome = run(into(QString::number(stack), 100));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_LT(outcome.json()["threads"].toInt(), 7);
        process.setChildProcessModifier({});
        expectSameAsOneThread(std::to_string(stack));
    }
}

TEST_F(Sweeps, KeepNamesThatAreNotUtf8)
{
    create_directory(folder / "in\xe9");
    folder.write("in\xe9/food.pgm", "P2 2 1 255 0 255\n");
    folder.write("in\xe9/caf\xe9.toml", R"(steps = 2
time_series = true
set = { behaviour = "physarum", world.size = [40, 40] }
vary.picture = ["", "food.pgm"])");
    // QProcess takes only Unicode, so the shell makes the names.
    process.setWorkingDirectory(QString::fromStdString(folder.path()));
    process.start("/bin/sh", {"-c",
                              R"sh(e=$(printf '\351'); export TMPDIR="in$e"
"$0" sweep "in$e/caf$e.toml" -o "out$e" && "$0" sweep "out$e" -o "again$e")sh",
                              VOLERY_CLI});
    const Outcome outcome = finish();
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(linesIn("out\xe9/runs.csv"), 3);
    EXPECT_EQ(folder.read("again\xe9/runs.csv"), folder.read("out\xe9/runs.csv"));
}

#ifdef VOLERY_MPIRUN

class SweepsOnRanks : public Sweeps {
protected:
    /// The ranks speak through shared memory and the loopback alone.
    Outcome runOnThree(const QStringList& arguments)
    {
        return launch("-n 3 --oversubscribe", arguments);
    }

    Outcome launch(const QString& options, const QStringList& arguments)
    {
        // Open MPI unloads its parts, so their leaks have no name to be passed over by.
        environment.insert("LSAN_OPTIONS", "detect_leaks=0");
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(QString::fromStdString(folder.path()));
        process.start(VOLERY_MPIRUN,
                      QProcess::splitCommand(options
                                             + " --allow-run-as-root --mca btl self,vader "
                                               "--mca oob_tcp_if_include lo")
                          << VOLERY_CLI << arguments);
        return finish();
    }
};

TEST_F(SweepsOnRanks, GiveTheSameBytes)
{
    const Outcome outcome = runOnThree(into("ranks"));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.json()["ranks"].toInt(), 3);
    EXPECT_EQ(linesIn("ranks/journal.tsv"), studyRuns + 1);
    expectSameAsOneThread("ranks");
}

TEST_F(SweepsOnRanks, RefuseAWrongSweepOnceAndAllEnd)
{
    folder.write("study.toml", "vary.nosie = [1]");
    const Outcome outcome = runOnThree(into("ranks"));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(QString::fromStdString(outcome.err).count("study.toml:1: "), 1);
}

TEST_F(SweepsOnRanks, ReportADroppedBirthOnce)
{
    folder.write("study.toml", "steps = 10\nreplicates = 600\n[set]\nworld.capacity = 401\n"
                               "group.all.birth_rate = 0.1");
    const Outcome outcome = runOnThree(into("ranks"));
    EXPECT_EQ(QString::fromStdString(outcome.err).count("birth was dropped"), 1) << outcome.err;
}

TEST_F(SweepsOnRanks, UseTheLaunchersCoresUnlessBoundOnPurposeOrByAScheduler)
{
    folder.write("study.toml", "steps = 1");
    const QStringList arguments{"sweep", "study.toml", "-o", "out"};
    const int cores = run(arguments).json()["threads"].toInt();
    if (cores < 2)
        GTEST_SKIP() << "It takes two cores.";
    const Outcome unbound = launch("-n 1", arguments);
    EXPECT_EQ(unbound.json()["threads"].toInt(), cores) << unbound.err;

    const Outcome bound = launch("-n 1 --bind-to hwthread", arguments);
    EXPECT_EQ(bound.json()["threads"].toInt(), 1);
    EXPECT_THAT(bound.err, HasSubstr("bound each rank to one core"));

    // The hardware threads of one core may be all that there are.
    environment.insert("NSLOTS", "1");
    EXPECT_EQ(launch("-n 1 --use-hwthread-cpus", arguments).json()["threads"].toInt(), 1);
}

#endif

} // namespace
} // namespace volery
