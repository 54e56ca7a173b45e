#include "console.h"
#include "subcommand.h"
#include "volery/base/progress.h"
#include "volery/base/signals.h"
#include "volery/base/spelling.h"
#include "volery/engine/version.h"
#include "volery/scenario/refusal.h"
#include "volery/sweep/core_binding.h"

#include <fmt/core.h>

#include <system_error>

namespace volery {
namespace {

std::string usage(const std::vector<Subcommand>& commands)
{
    std::string text = "Usage: volery-cli COMMAND [options]\n\n"
                       "Runs Volery's flocking scenarios without a window.\n\nCommands:\n";
    for (const Subcommand& command : commands)
        text += fmt::format("  {:<20}{}\n", command.name + ' ' + command.operand, command.summary);
    return text
         + "\nSCENARIO or SWEEP is a file, or the name of an example.\n"
           "volery-cli COMMAND --help lists a command's options, and --version shows the "
           "version.\n";
}

ExitStatus dispatch(const std::vector<std::string>& words)
{
    const std::vector commands{runCommand(),        sweepCommand(),    checkCommand(),
                               behavioursCommand(), examplesCommand(), importCommand(),
                               exportCommand()};
    if (words.empty()) {
        printNote(usage(commands));
        return ExitStatus::BadInput;
    }
    const std::string& first = words.front();
    if (first == "--help" || first == "-h" || first == "help") {
        printResult(usage(commands));
        return ExitStatus::Done;
    }
    if (first == "--version") {
        printResult(
            fmt::format("volery-cli {} (engine revision {})\n", programVersion(), engineRevision));
        return ExitStatus::Done;
    }
    const auto command = findSpelled(commands, first, &Subcommand::name);
    if (command == commands.end())
        throw unknownName("command", first, namesIn(commands));
    return invoke(*command, {words.begin() + 1, words.end()});
}

ExitStatus fail(ExitStatus status, std::string_view message)
{
    printNote("error: ");
    printNote(message);
    printNote("\n");
    return status;
}

ExitStatus runProgram(int argc, char** argv)
{
    installSignalHandlers();
    try {
        printWarnings(useLaunchersCores());
        return dispatch({argv + 1, argv + argc});
    } catch (const InputError& error) {
        return fail(ExitStatus::BadInput, error.what());
    } catch (const WorkInterrupted&) {
        return ExitStatus::Interrupted;
    } catch (const std::system_error& error) {
        const bool isOfThread = error.code() == std::errc::resource_unavailable_try_again;
        return fail(ExitStatus::Failed,
                    isOfThread ? "The system allows no more threads. Raise its limit on processes "
                                 "(ulimit -u, pids.max) or on memory (ulimit -v)."
                               : error.what());
    } catch (const std::exception& error) {
        return fail(ExitStatus::Failed, reasonOf(error));
    }
}

} // namespace
} // namespace volery

int main(int argc, char** argv)
{
    return static_cast<int>(volery::runProgram(argc, argv));
}
