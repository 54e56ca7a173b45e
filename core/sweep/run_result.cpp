#include "volery/sweep/run_result.h"

#include "volery/base/sha256.h"
#include "volery/base/spelling.h"
#include "volery/io/csv.h"

#include <fmt/core.h>

#include <span>

namespace volery {
namespace {

constexpr std::string_view errorPrefix = "error: ";
constexpr std::string_view warningPrefix = "warning: ";
constexpr std::size_t fixedFields = 5;

std::string checksumOf(std::string_view fields)
{
    return sha256OfText(fields).substr(0, 12);
}

} // namespace

std::string RunResult::statusText() const
{
    if (status == Status::Failed)
        return std::string(errorPrefix) + error;
    return status == Status::Ok ? "ok" : "timeout";
}

std::string toLine(const RunResult& result)
{
    std::string line = fmt::format("{}\t{}\t{}", result.run, result.statusText(), result.steps);
    appendCell(line, result.stopTime, '\t');
    line += '\t' + result.hash;
    for (const std::optional<double>& reading : result.readings)
        appendCell(line, reading, '\t');
    line += '\t';
    for (const std::string& warning : result.warnings)
        line.append(warningPrefix).append(warning) += '\t';
    return line + checksumOf(line);
}

std::optional<RunResult> parseResult(std::string_view line)
{
    const std::string_view text = line.substr(0, line.rfind('\t') + 1);
    const std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() <= fixedFields
        || fields.back().substr(0, fields.back().find('\r')) != checksumOf(text))
        return std::nullopt;

    RunResult result{.run = asNumber<std::int64_t>(fields[0]).value_or(-1),
                     .steps = asNumber<std::int64_t>(fields[2]).value_or(0),
                     .stopTime = asNumber<double>(fields[3]),
                     .hash = std::string(fields[4])};
    if (fields[1].starts_with(errorPrefix)) {
        result.status = RunResult::Status::Failed;
        result.error = fields[1].substr(errorPrefix.size());
    } else if (fields[1] == "timeout") {
        result.status = RunResult::Status::Timeout;
    }
    for (const std::string_view field :
         std::span(fields).subspan(fixedFields, fields.size() - fixedFields - 1)) {
        if (field.starts_with(warningPrefix))
            result.warnings.emplace_back(field.substr(warningPrefix.size()));
        else
            result.readings.push_back(asNumber<double>(field));
    }
    return result;
}

std::string onOneLine(std::string text)
{
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' '; }, ' ');
    return text;
}

} // namespace volery
