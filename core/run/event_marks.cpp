#include "volery/run/event_marks.h"

#include "volery/base/spelling.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/parameters.h"

#include <fmt/core.h>

#include <algorithm>

namespace volery {
namespace {

/// Like events share one mark unless more steps than this lie between them: for a drag, and for a
/// stroke that adds or removes.
constexpr std::int64_t longestDragRest = 60;
constexpr std::int64_t longestStrokeRest = 10;

std::string counted(std::size_t count, std::string_view noun)
{
    return count == 1 ? std::string(noun) : fmt::format("{} {}s", count, noun);
}

/// What a reader would call the thing at a path: a parameter by its key, an item by its kind.
std::string subjectOf(const std::string& path)
{
    const std::vector<std::string_view> parts = split(path, '.');
    const bool isParameter = std::ranges::count(parts, "parameters") > 0;
    if (!isParameter && parts.front() != "group"
        && std::ranges::count(itemKindNames, parts.front()) > 0)
        return std::string(parts.front());
    std::string subject(isParameter || parts.front() == "group" ? parts.back() : path);
    std::ranges::replace_if(
        subject, [](char letter) { return letter == '_' || letter == '.'; }, ' ');
    return subject;
}

struct Describer {
    const Schemas& schemas;

    EventMark operator()(const SetValues& edit) const
    {
        if (edit.models && edit.assignments.empty())
            return {.text = "Change models"};
        for (const auto& [path, value] : edit.assignments) {
            const auto* name = std::get_if<std::string>(&value.data);
            if (name && folded(path) == "behaviour") {
                // A scenario's own model is not among the plugins, and goes by its name.
                const auto plugin = findSpelled(schemas, *name, &BehaviourSchema::name);
                return {.text = plugin == schemas.end() ? *name : plugin->title, .isSwitch = true};
            }
            if (edit.assignments.size() == 1 && folded(path) == "walls.enabled")
                return {.text = value == Value{false} ? "Walls off" : "Walls on"};
        }
        return {.text = "Change "
                      + (edit.assignments.empty() ? "nothing"
                                                  : subjectOf(edit.assignments.front().path))};
    }

    EventMark operator()(const InsertItems& edit) const
    {
        const std::string_view kind
            = edit.items.empty() ? "item" : itemKindNames[edit.items.front().index()];
        return {.text = "Add " + counted(edit.items.size(), kind)};
    }

    EventMark operator()(const RemoveItems& edit) const
    {
        const std::string_view kind = edit.items.empty() ? "item" : nameOf(edit.items.front().kind);
        return {.text = "Remove " + counted(edit.items.size(), kind)};
    }

    EventMark operator()(const ReleaseAgents& /*action*/) const
    {
        return {.text = "Release agents"};
    }
    EventMark operator()(const RemoveAgents& /*action*/) const { return {.text = "Remove agents"}; }
    EventMark operator()(const Restart& /*action*/) const { return {.text = "Restart"}; }
};

} // namespace

void addMark(std::vector<EventMark>& marks, const Event& event, const Schemas& schemas)
{
    EventMark mark = std::visit(Describer{schemas}, event.edit);
    mark.firstStep = mark.lastStep = event.step;
    const std::int64_t longestRest
        = std::holds_alternative<SetValues>(event.edit) ? longestDragRest : longestStrokeRest;
    if (!marks.empty() && marks.back().text == mark.text
        && event.step - marks.back().lastStep <= longestRest)
        marks.back().lastStep = event.step;
    else
        marks.push_back(std::move(mark));
}

} // namespace volery
