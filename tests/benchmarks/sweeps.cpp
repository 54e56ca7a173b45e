#include "sweeps.h"

#include "table.h"
#include "volery/scenario/error.h"

#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

#include <fstream>
#include <future>

namespace volery::bench {
namespace {

struct Cost {
    double seconds = 0;
    double stepSeconds = 0;
    double megabytes = 0; ///< Resident, at the peak.
};

/// 0 once the process has gone.
double peakMegabytes(qint64 process)
{
    std::ifstream status(fmt::format("/proc/{}/status", process));
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:")
            status >> kilobytes;
    }
    return kilobytes * 1024 / 1e6;
}

/// 100 default boids at the default density, over 100 values of the noise, with the default
/// metrics.
Cost costOf(int runs, int steps, int threads)
{
    const QTemporaryDir folder;
    std::ofstream(folder.filePath("many.toml").toStdString()) << fmt::format(
        "steps = {}\nreplicates = {}\n[set]\ngroup.all.count = 100\nworld.size = [600, 400]\n"
        "[vary]\nnoise = {{ from = 0, to = 9.9, count = 100 }}\n",
        steps, runs / 100);
    QProcess process;
    process.setWorkingDirectory(folder.path());
    QElapsedTimer clock;
    clock.start();
    process.start(VOLERY_CLI,
                  {"sweep", "many.toml", "-o", "out", "--threads", QString::number(threads)});
    Cost cost;
    while (!process.waitForFinished(20) && process.state() != QProcess::NotRunning)
        cost.megabytes = std::max(cost.megabytes, peakMegabytes(process.processId()));
    cost.seconds = double(clock.nsecsElapsed()) / 1e9;

    const QJsonObject summary = QJsonDocument::fromJson(process.readAllStandardOutput()).object();
    if (process.exitCode() != 0 || summary["made"].toInt() != runs)
        throw RunError("The sweep failed: " + process.readAllStandardError().toStdString());
    cost.stepSeconds = summary["step_seconds"].toDouble();
    return cost;
}

void printMark(double mark, bool isMet)
{
    fmt::print("   mark {}: {}\n", mark, isMet ? "met" : "MISSED");
}

} // namespace

void timeSweeps(int rounds)
{
    constexpr int runs = 10'000;
    constexpr int steps = 100;
    constexpr double mostOverhead = 1.3;
    constexpr double leastGain = 1.8;
    std::vector<double> seconds;
    std::vector<double> overheads;
    std::vector<double> gains;
    std::vector<double> separateGains;
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        const Cost two = costOf(runs, steps, 2);
        const Cost one = costOf(runs, steps, 1);
        std::future<Cost> otherHalf = std::async(std::launch::async, costOf, runs / 2, steps, 1);
        const double half = costOf(runs / 2, steps, 1).seconds;
        seconds.push_back(one.seconds);
        overheads.push_back(one.seconds / one.stepSeconds);
        gains.push_back(one.seconds / two.seconds);
        separateGains.push_back(one.seconds / std::max(half, otherHalf.get().seconds));
    }
    fmt::print("\n{} runs of 100 agents for {} steps: median (range) of {} rounds\n", runs, steps,
               rounds);
    printRow("Seconds on 1 thread", seconds);
    fmt::print("\n");
    printMark(mostOverhead, printRow("That / its time in stepping", overheads) <= mostOverhead);
    printMark(leastGain, printRow("Rate of 2 threads / 1 thread", gains) >= leastGain);
    printRow("Rate of 2 separate halves / 1 thread", separateGains);

    fmt::print("\n\nPeak memory in MB, with runs of one step on 2 threads\n");
    for (const int count : {3'000, 30'000, 300'000})
        fmt::print("  {:<44}{:>7.2f}\n", fmt::format("{} runs", count),
                   costOf(count, 1, 2).megabytes);
}

} // namespace volery::bench
