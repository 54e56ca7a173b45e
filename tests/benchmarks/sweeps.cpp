#include "sweeps.h"

#include "command_cost.h"
#include "table.h"

#include <QTemporaryDir>

#include <fstream>
#include <future>

namespace volery::bench {
namespace {

/// 100 default boids at the default density, over 100 values of the noise, with the default
/// metrics.
CommandCost costOf(int runs, int steps, int threads)
{
    const QTemporaryDir folder;
    std::ofstream(folder.filePath("many.toml").toStdString()) << fmt::format(
        "steps = {}\nreplicates = {}\n[set]\ngroup.all.count = 100\nworld.size = [600, 400]\n"
        "[vary]\nnoise = {{ from = 0, to = 9.9, count = 100 }}\n",
        steps, runs / 100);
    return costOfCommand({"sweep", "many.toml", "-o", "out", "--threads", QString::number(threads)},
                         folder.path());
}

} // namespace

void timeSweeps(int rounds)
{
    constexpr int runs = 10'000;
    constexpr int steps = 100;
    constexpr double mostOverhead = 1.3;
    constexpr double leastGain = 1.8;
    constexpr double mostGrowth = 1.05;
    std::vector<double> seconds;
    std::vector<double> overheads;
    std::vector<double> gains;
    std::vector<double> separateGains;
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        const CommandCost two = costOf(runs, steps, 2);
        const CommandCost one = costOf(runs, steps, 1);
        std::future<CommandCost> otherHalf
            = std::async(std::launch::async, costOf, runs / 2, steps, 1);
        const double half = costOf(runs / 2, steps, 1).seconds;
        seconds.push_back(one.seconds);
        overheads.push_back(one.seconds / one.summary["step_seconds"].toDouble());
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
    std::vector<double> peaks;
    for (const int count : {3'000, 30'000, 300'000})
        fmt::print("  {:<44}{:>7.2f}\n", fmt::format("{} runs", count),
                   peaks.emplace_back(costOf(count, 1, 2).megabytes));
    const double growth = peaks.back() / peaks.front();
    fmt::print("  {:<44}{:>7.2f}", "The last / the first", growth);
    printMark(mostGrowth, growth <= mostGrowth);
}

} // namespace volery::bench
