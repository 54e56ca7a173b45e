#include "volery/io/saved_run.h"

#include "volery/run/provenance.h"

namespace volery {
namespace {

constexpr std::string_view unfinishedMark = "\n# Unfinished: the run stopped before its end.";
constexpr std::string_view summaryMark = " (engine revision ";

} // namespace

std::filesystem::path savedRunOf(const std::filesystem::path& file)
{
    return std::filesystem::path(file) += ".run.toml";
}

std::string savedRunText(const Scenario& run, const State& last, Completion completion,
                         const Schemas& schemas, const std::filesystem::path& file)
{
    if (completion == Completion::MidStep)
        return unfinishedRunText(run, schemas, file);
    std::string text = runText(run, last, schemas, file);
    if (completion == Completion::Unfinished)
        text.insert(text.find('\n'), unfinishedMark);
    return text;
}

std::string unfinishedRunText(const Scenario& run, const Schemas& schemas,
                              const std::filesystem::path& file)
{
    std::string text = runText(run, schemas, file);
    return text.insert(text.find('\n'), unfinishedMark);
}

bool isRunText(std::string_view text)
{
    return text.starts_with("# ") && text.find(summaryMark) < text.find('\n');
}

bool holdsFinishedRun(std::string_view bytes)
{
    const auto holds = [&](std::string_view part) { return bytes.find(part) != bytes.npos; };
    return holds(summaryMark) && holds("\n[recorded]\n") && !holds(unfinishedMark);
}

} // namespace volery
