#include "subcommand.h"

#include "console.h"
#include "progress_bar.h"
#include "volery/base/spelling.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/forms.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include <sstream>

namespace volery {
namespace {

namespace po = boost::program_options;

po::options_description describe(const Subcommand& command)
{
    constexpr unsigned lineWidth = 100;
    po::options_description description("Options", lineWidth);
    for (const Option& option : command.options) {
        const std::string names
            = option.letter == 0 ? option.name : option.name + ',' + option.letter;
        if (option.valueName.empty())
            description.add_options()(names.c_str(), option.help.c_str());
        else
            description.add_options()(names.c_str(),
                                      po::value<std::string>()->value_name(option.valueName),
                                      option.help.c_str());
    }
    description.add_options()("help,h", "Show this help");
    return description;
}

InputError misuse(const Subcommand& command, const std::string& reason)
{
    return InputError(fmt::format("{}\nSee volery-cli {} --help.", reason, command.name));
}

std::vector<po::option> tokenise(const Subcommand& command, const std::vector<std::string>& words)
{
    // A script that relied on an abbreviation would break when an option is added.
    constexpr int style
        = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
    const po::options_description description = describe(command);
    try {
        return po::command_line_parser(words).options(description).style(style).run().options;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> names;
        names.reserve(command.options.size());
        for (const Option& option : command.options)
            names.push_back("--" + option.name);
        const std::string typed = error.get_option_name();
        throw misuse(command, fmt::format("Unknown option {}.{}", typed, suggestion(typed, names)));
    } catch (const po::error& error) {
        throw misuse(command, fmt::format("{}.", error.what()));
    }
}

Arguments parse(const Subcommand& command, const std::vector<std::string>& words)
{
    Arguments arguments;
    for (const po::option& token : tokenise(command, words)) {
        const std::string value = token.value.empty() ? "" : token.value.front();
        if (token.position_key < 0)
            arguments.options[token.string_key].push_back(value);
        else if (!command.operand.empty() && !arguments.operand)
            arguments.operand = value;
        else
            throw misuse(command, fmt::format("Unexpected argument \"{}\".", value));
    }
    for (const Option& option : command.options) {
        const std::vector<std::string> values = arguments.values(option.name);
        if (!option.repeatable && values.size() > 1)
            throw misuse(command, fmt::format("--{} is given more than once.", option.name));
        // Boost would take the next option for the missing value, and name a file "--quiet".
        if (std::ranges::any_of(values, [](const auto& value) { return value.starts_with("--"); }))
            throw misuse(command, fmt::format("--{} needs its {}.", option.name, option.valueName));
    }
    return arguments;
}

} // namespace

std::vector<std::string> Arguments::values(const std::string& option) const
{
    return has(option) ? options.at(option) : std::vector<std::string>();
}

std::optional<std::string> Arguments::value(const std::string& option) const
{
    return has(option) ? std::optional(options.at(option).front()) : std::nullopt;
}

std::optional<std::int64_t> Arguments::whole(const std::string& option, const Range& range) const
{
    const auto text = value(option);
    if (!text)
        return std::nullopt;
    return readingOption(option, [&] { return form::Whole{range}.read(parseValue(*text)); });
}

ExitStatus invoke(const Subcommand& command, const std::vector<std::string>& words)
{
    const Arguments arguments = parse(command, words);
    if (arguments.has("help")) {
        std::ostringstream options;
        options << describe(command);
        printResult(fmt::format("Usage: volery-cli {} [options] {}\n\n{}.\n\n{}", command.name,
                                command.operand, command.summary, options.str()));
        return ExitStatus::Done;
    }
    if (!arguments.operand && !command.operand.empty() && !command.operand.starts_with('['))
        throw misuse(command, fmt::format("{} is missing.", command.operand));
    // It has no stop token, since a run that is told to stop must still write its outputs.
    const ProgressDisplay display({}, !arguments.has("quiet"));
    return command.perform(arguments);
}

} // namespace volery
