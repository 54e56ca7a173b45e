#pragma once

#include "volery/base/error.h"
#include "volery/base/signals.h"
#include "volery/scenario/schema.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace volery {

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2, Interrupted = interruptedExitStatus };

struct Option {
    std::string name;      ///< Without its dashes.
    std::string valueName; ///< As in the help: "FILE". Empty for a switch.
    std::string help;
    bool repeatable = false;
    char letter = 0; ///< Its short form, if it has one.
};

/// What was typed after a command's name.
struct Arguments {
    std::optional<std::string> operand;
    std::map<std::string, std::vector<std::string>> options; ///< Those given, with their values.

    bool has(const std::string& option) const { return options.contains(option); }
    std::vector<std::string> values(const std::string& option) const;
    std::optional<std::string> value(const std::string& option) const;

    /// Throws InputError, naming the option, for anything but a whole number in `range`.
    std::optional<std::int64_t> whole(const std::string& option, const Range& range) const;

    /// Of --threads; 0 for one per core.
    int threads() const { return static_cast<int>(whole("threads", {0, 1024}).value_or(0)); }
};

/// Calls `action`, and names the option in an InputError that it throws.
template <typename Action>
decltype(auto) readingOption(const std::string& option, const Action& action)
{
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError("--" + option + ": " + error.what());
    }
}

struct Subcommand {
    std::string name;
    std::string operand; ///< As in the help: "SCENARIO", "[NAME]" if optional, or empty.
    std::string summary;
    std::vector<Option> options;
    ExitStatus (*perform)(const Arguments&);
};

Subcommand runCommand();
Subcommand sweepCommand();
Subcommand checkCommand();
Subcommand behavioursCommand();
Subcommand examplesCommand();
Subcommand importCommand();
Subcommand exportCommand();

/// Prints the command's help if `words` ask for it, and otherwise performs it. Throws InputError
/// if they do not fit the command.
ExitStatus invoke(const Subcommand& command, const std::vector<std::string>& words);

} // namespace volery
