// Times Volery beside other programs. Machines differ and drift, so contenders take turns, each
// ratio is formed within a round, and the median over rounds is reported.

#include "suites.h"
#include "volery/scenario/error.h"

#include <QCommandLineParser>
#include <QCoreApplication>

#include <fmt/core.h>

#include <algorithm>

namespace volery::bench {
namespace {

struct NamedSuite {
    QString name;
    Suite (*make)(const Folders&);
};

const std::array<NamedSuite, 3> suites{
    {{"flock", flockSuite}, {"physarum", physarumSuite}, {"behaviours", behaviourSuite}}};

/// Prints the median and the range, and returns the median.
double printRow(const std::string& label, std::vector<double> values)
{
    std::ranges::sort(values);
    const double median = (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
    fmt::print("  {:<44}{:>7.2f}   ({:.2f} to {:.2f})", label, median, values.front(),
               values.back());
    return median;
}

void compare(const Suite& suite, int rounds)
{
    std::map<std::string, std::vector<double>> millions;
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        for (const Contender& contender : suite.contenders)
            millions[contender.name].push_back(contender.rate() / 1e6);
    }

    fmt::print("\nMillions of agent-steps per second, with {}: median (range) of {} rounds\n",
               nameOf(supportedInstructionSet()), rounds);
    for (const Contender& contender : suite.contenders) {
        printRow(contender.name, millions[contender.name]);
        fmt::print("\n");
    }

    fmt::print("\nRatios within a round\n");
    for (const auto& [subject, against, mark] : suite.comparisons) {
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

void run(const QStringList& names, const Folders& folders, int rounds)
{
    for (const QString& name : names) {
        if (std::ranges::count(suites, name, &NamedSuite::name) == 0)
            throw InputError(
                fmt::format("There is no suite \"{}\"; --help lists them.", name.toStdString()));
    }
    for (const auto& [name, make] : suites) {
        if (!names.contains(name))
            continue;
        fmt::print("\n== {} ==\n", name.toStdString());
        compare(make(folders), rounds);
    }
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"only", "Which of flock, physarum and behaviours to run.", "A,B",
                        "flock,physarum,behaviours"},
                       {"scenarios", "Holds flock-100k.toml and physarum-1m.toml.", "FOLDER"},
                       {"references", "Holds yardstick.cpp and in.lammps.", "FOLDER"},
                       {"rounds", "How often each contender runs.", "N", "9"}});
    parser.process(application);
    try {
        using namespace volery::bench;
        run(parser.value("only").split(','),
            {parser.value("scenarios").toStdString(), parser.value("references").toStdString()},
            std::max(1, parser.value("rounds").toInt()));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
