#include "contenders.h"

#include "volery/base/error.h"
#include "volery/base/installation.h"
#include "volery/run/runner.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

#include <chrono>
#include <future>

namespace volery::bench {
namespace {

QString toQt(const std::filesystem::path& path)
{
    return QString::fromStdString(path.string());
}

/// Runs a program to its end, and matches `pattern` against what it prints.
QRegularExpressionMatch outputOf(const QString& program, const QStringList& arguments,
                                 const QString& pattern)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    const bool succeeded = process.waitForFinished(-1) && process.exitCode() == 0;
    const QString output = QString::fromUtf8(process.readAll());
    QRegularExpressionMatch match = QRegularExpression(pattern).match(output);
    if (!succeeded || !match.hasMatch())
        throw RunError((program + " failed:\n" + output).toStdString());
    return match;
}

} // namespace

Contender voleryOn(const std::string& name, const Scenario& scenario, int threads,
                   InstructionSet set)
{
    const auto catalogue = std::make_shared<const Catalogue>(
        std::vector{installationFolder() / "lib/volery/plugins"}, set);
    return {name, [=] {
                Runner runner(scenario, *catalogue, {}, threads);
                while (runner.state().step < scenario.steps)
                    runner.advance();
                return static_cast<double>(runner.agentSteps()) / runner.stepSeconds();
            }};
}

Chore editing(const std::string& name, const Scenario& scenario,
              const std::function<Edit(int)>& edit)
{
    return {name, [=] {
                Simulation simulation(scenario, Catalogue::installed(), 1);
                simulation.advance();
                std::array<double, 9> costs{};
                for (int number = 0; number < std::ssize(costs); ++number) {
                    const Edit next = edit(number + 1);
                    const auto start = std::chrono::steady_clock::now();
                    simulation.apply(next);
                    simulation.advance();
                    const auto middle = std::chrono::steady_clock::now();
                    simulation.advance();
                    const auto end = std::chrono::steady_clock::now();
                    costs[number]
                        = std::chrono::duration<double>((middle - start) - (end - middle)).count();
                }
                std::ranges::sort(costs);
                return costs[costs.size() / 2];
            }};
}

Chore stepping(const std::string& name, const Scenario& scenario)
{
    const auto count = static_cast<double>(scenario.groups.front().count);
    return {name, [count, run = voleryOn(name, scenario, 1)] { return count / run.rate(); }};
}

Contender twoAtOnce(const std::string& name, const Contender& contender)
{
    return {name, [contender] {
                std::future<double> other = std::async(std::launch::async, contender.rate);
                const double own = contender.rate();
                return own + other.get();
            }};
}

std::optional<Contender> yardstick(const std::filesystem::path& source, const std::string& model)
{
    if (!std::filesystem::exists(source))
        return std::nullopt;
    const QString program = toQt(installationFolder() / "tests/bin/yardstick");
    outputOf("g++",
             {"-std=c++20", "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno",
              "-fno-trapping-math", "-fopenmp-simd", toQt(source), "-o", program},
             "");
    return Contender{"yardstick", [=] {
                         return outputOf(program, {QString::fromStdString(model), "100"},
                                         R"(^(\d+) )")
                             .captured(1)
                             .toDouble();
                     }};
}

std::optional<Contender> lammps(const std::filesystem::path& input)
{
    const QString program = QStandardPaths::findExecutable("lmp");
    if (program.isEmpty() || !std::filesystem::exists(input))
        return std::nullopt;
    return Contender{"LAMMPS", [=] {
                         const auto loop = outputOf(
                             program, {"-in", toQt(input), "-log", "none"},
                             R"(Loop time of (\S+) on 1 procs for (\d+) steps with (\d+) atoms)");
                         return loop.captured(2).toDouble() * loop.captured(3).toDouble()
                              / loop.captured(1).toDouble();
                     }};
}

} // namespace volery::bench
