// Times Volery beside other programs. Machines differ and drift, so contenders take turns, each
// ratio is formed within a round, and the median over rounds is reported.

#include "contenders.h"
#include "volery/scenario/file.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <fmt/core.h>

#include <algorithm>

namespace volery::bench {
namespace {

namespace fs = std::filesystem;

struct Comparison {
    std::string subject;
    std::string against;
    std::optional<double> mark; ///< The least ratio that the project aims for.
};

const std::string oneThread = "Volery, 1 thread";
const std::string twoThreads = "Volery, 2 threads";
const std::string twoRuns = "Volery, 2 separate runs";
const std::string small = "Volery, 400 boids";
const std::string large = "Volery, 1,000,000 boids";

const std::vector<Comparison> comparisons{
    {oneThread, "yardstick", 0.7},    {oneThread, "LAMMPS", 4},
    {twoThreads, oneThread, 1.6},     {twoRuns, oneThread, std::nullopt},
    {small, oneThread, std::nullopt}, {large, oneThread, std::nullopt}};

/// Another number of agents at the same density, for as many steps.
Scenario resized(Scenario scenario, std::int64_t count)
{
    Group& group = scenario.groups.front();
    scenario.world.size = scenario.world.size
                        * std::sqrt(static_cast<double>(count) / static_cast<double>(group.count));
    group.count = count;
    return scenario;
}

std::vector<Contender> contenders(const fs::path& scenarioFile, const fs::path& references)
{
    const Scenario flock = loadScenario(scenarioFile, Catalogue::installed().schemas()).scenario;
    std::vector<Contender> all;
    const auto addIfPresent = [&](std::optional<Contender> contender, std::string_view needs) {
        if (contender)
            all.push_back(std::move(*contender));
        else
            fmt::print("Left out for want of {} in {}\n", needs, references.string());
    };

    addIfPresent(yardstick(references / "yardstick.cpp"), "yardstick.cpp");
    all.push_back(voleryOn(oneThread, flock, 1));
    all.push_back(voleryOn(twoThreads, flock, 2));
    all.push_back(twoAtOnce(twoRuns, voleryOn(oneThread, flock, 1)));
    addIfPresent(lammps(references / "in.lammps"), "lmp on the PATH and in.lammps");
    for (const InstructionSet set : {InstructionSet::Avx2, InstructionSet::Baseline}) {
        if (set < supportedInstructionSet())
            all.push_back(voleryOn(fmt::format("{}, {}", oneThread, nameOf(set)), flock, 1, set));
    }
    all.push_back(voleryOn(small, resized(flock, 400), 1));
    all.push_back(voleryOn(large, resized(flock, 1'000'000), 1));
    return all;
}

/// Prints the median and the range, and returns the median.
double printRow(const std::string& label, std::vector<double> values)
{
    std::ranges::sort(values);
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    fmt::print("  {:<44}{:>7.2f}   ({:.2f} to {:.2f})", label, median, values.front(),
               values.back());
    return median;
}

void compare(const std::vector<Contender>& all, int rounds)
{
    std::map<std::string, std::vector<double>> millions;
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        for (const Contender& contender : all)
            millions[contender.name].push_back(contender.rate() / 1e6);
    }

    fmt::print("\nMillions of agent-steps per second, with {}: median (range) of {} rounds\n",
               nameOf(supportedInstructionSet()), rounds);
    for (const Contender& contender : all) {
        printRow(contender.name, millions[contender.name]);
        fmt::print("\n");
    }

    fmt::print("\nRatios within a round\n");
    for (const auto& [subject, against, mark] : comparisons) {
        if (!millions.contains(against))
            continue;
        std::vector<double> ratios(rounds);
        std::ranges::transform(millions[subject], millions[against], ratios.begin(),
                               std::divides());
        const double median = printRow(fmt::format("{} / {}", subject, against), ratios);
        if (mark)
            fmt::print("   mark {}: {}", *mark, median >= *mark ? "met" : "MISSED");
        fmt::print("\n");
    }
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"scenario", "The flock to time.", "FILE"},
                       {"references", "Holds yardstick.cpp and in.lammps.", "FOLDER"},
                       {"rounds", "How often each contender runs.", "N", "9"}});
    parser.process(application);
    try {
        using namespace volery::bench;
        compare(contenders(parser.value("scenario").toStdString(),
                           parser.value("references").toStdString()),
                std::max(1, parser.value("rounds").toInt()));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
