// Times Volery beside other programs. Machines differ and drift, so contenders take turns, each
// ratio is formed within a round, and the median over rounds is reported.

#include "suites.h"
#include "sweeps.h"
#include "table.h"
#include "volery/base/error.h"

#include <QCommandLineParser>
#include <QCoreApplication>
#include <QProcess>

#include <fmt/core.h>

#include <algorithm>

namespace volery::bench {
namespace {

struct NamedSuite {
    QString name;
    Suite (*make)(const Folders&);
};

const std::array<NamedSuite, 5> suites{{{"flock", flockSuite},
                                        {"physarum", physarumSuite},
                                        {"behaviours", behaviourSuite},
                                        {"extremes", extremesSuite},
                                        {"walls", wallsSuite}}};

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
            printMark(*mark, median >= *mark);
        else
            fmt::print("\n");
    }
}

void timeChores(const std::vector<Chore>& chores, int rounds)
{
    if (chores.empty())
        return;
    std::vector<std::vector<double>> milliseconds(chores.size());
    for (int round = 0; round < rounds; ++round) {
        fmt::print(stderr, "Round {} of {}\n", round + 1, rounds);
        for (std::size_t index = 0; index < chores.size(); ++index)
            milliseconds[index].push_back(1000 * chores[index].seconds());
    }

    fmt::print("\nMilliseconds for {}, and to move\n", chores.front().name);
    for (std::size_t index = 0; index < chores.size(); ++index) {
        printRow(chores[index].name, milliseconds[index]);
        fmt::print("\n");
    }
    fmt::print("\nAs multiples of {}, within a round\n", chores.front().name);
    for (std::size_t index = 1; index < chores.size(); ++index) {
        std::vector<double> ratios(rounds);
        std::ranges::transform(milliseconds[index], milliseconds.front(), ratios.begin(),
                               std::divides());
        printRow(chores[index].name, ratios);
        fmt::print("\n");
    }
}

/// A program of its own, on a display of its own.
void runInWindow(const QString& name, int rounds)
{
    fmt::print("\n== {} ==\n", name.toStdString());
    std::fflush(stdout);
    const QStringList arguments{"-a", "-s", "-screen 0 1366x768x24",
                                QCoreApplication::applicationDirPath() + "/volery-" + name
                                    + "-bench",
                                QString::number(rounds)};
    if (QProcess::execute("xvfb-run", arguments) != 0)
        throw RunError(fmt::format(
            "The suite \"{}\" failed. It needs xvfb-run and a build with the workbench.",
            name.toStdString()));
}

void run(const QStringList& names, const Folders& folders, int rounds)
{
    const QStringList windowSuites{"window", "drag", "plots"};
    for (const QString& name : names) {
        if (name != "sweeps" && !windowSuites.contains(name)
            && std::ranges::count(suites, name, &NamedSuite::name) == 0)
            throw InputError(
                fmt::format("There is no suite \"{}\"; --help lists them.", name.toStdString()));
    }
    for (const auto& [name, make] : suites) {
        if (!names.contains(name))
            continue;
        fmt::print("\n== {} ==\n", name.toStdString());
        const Suite suite = make(folders);
        compare(suite, rounds);
        timeChores(suite.chores, rounds);
    }
    if (names.contains("sweeps")) {
        fmt::print("\n== sweeps ==\n");
        timeSweeps(rounds);
    }
    for (const QString& name : windowSuites) {
        if (names.contains(name))
            runInWindow(name, rounds);
    }
}

} // namespace
} // namespace volery::bench

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addOptions({{"only",
                        "Which of flock, physarum, behaviours, extremes, walls, sweeps, window, "
                        "drag and plots to run.",
                        "A,B", "flock,physarum,behaviours,extremes,walls,sweeps,window,drag,plots"},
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
