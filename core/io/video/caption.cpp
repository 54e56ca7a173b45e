#include "volery/io/video/caption.h"

#include "volery/base/error.h"
#include "volery/base/spelling.h"
#include "volery/engine/state.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/paths.h"
#include "volery/scenario/toml_text.h"

#include <fmt/core.h>

#include <cmath>

namespace volery {
namespace {

constexpr int mostDecimals = 9;

/// Four significant digits, but every digit before the point.
std::string figure(double value, std::optional<int> decimals)
{
    value += 0.0; // Turns -0 into 0.
    if (decimals || (std::abs(value) >= 1000 && std::abs(value) < 1e16))
        return fmt::format("{:.{}f}", value, decimals.value_or(0));
    return fmt::format("{:.4g}", value);
}

/// As many as `dt` has, up to three significant ones, so that the time does not change length.
int decimalsOfTime(double dt)
{
    int decimals = 0;
    for (; decimals < mostDecimals && dt < 100; ++decimals) {
        if (std::abs(dt - std::round(dt)) < 1e-9 * dt)
            break;
        dt *= 10;
    }
    return decimals;
}

bool isOfState(std::string_view name)
{
    const std::string word = folded(name);
    return word == "step" || word == "time" || word == "population";
}

} // namespace

Caption::Caption(std::string_view text, const Scenario& run, const Schemas& schemas)
    : schemas_(schemas)
    , parts_(1)
{
    while (!text.empty()) {
        const bool isDoubled = text.starts_with("{{") || text.starts_with("}}");
        if (isDoubled || text.front() != '{') {
            parts_.back().text += text.front();
            text.remove_prefix(isDoubled ? 2 : 1);
            continue;
        }
        const std::size_t end = text.find('}');
        if (end == std::string_view::npos)
            throw InputError("video.caption: a { is never closed. Write {{ for a brace.",
                             "video.caption");
        parts_.push_back(placeholder(text.substr(1, end - 1)));
        check(parts_.back(), run);
        parts_.emplace_back();
        text.remove_prefix(end + 1);
    }
}

std::vector<Caption::Piece> Caption::at(const State& state) const
{
    std::vector<Piece> pieces;
    pieces.reserve(parts_.size());
    for (const Part& part : parts_)
        pieces.push_back(part.isPlaceholder ? fill(part, state) : Piece{part.text});
    return pieces;
}

Caption::Part Caption::placeholder(std::string_view inside)
{
    Part part{.isPlaceholder = true};
    if (inside.size() > 2 && inside[inside.size() - 2] == ':' && inside.back() >= '0'
        && inside.back() <= '9') {
        part.decimals = inside.back() - '0';
        inside.remove_suffix(2);
    }
    part.text = trimmed(inside);
    return part;
}

void Caption::check(const Part& part, const Scenario& run) const
{
    if (isOfState(part.text) || namesValue(run, schemas_, part.text))
        return;
    bool isNamedLater = false;
    forEachStage(run, schemas_, [&](const Scenario& stage) {
        isNamedLater = isNamedLater || namesValue(stage, schemas_, part.text);
    });
    try {
        if (!isNamedLater)
            fullPath(run, schemas_, part.text);
    } catch (const InputError& error) {
        throw InputError(fmt::format("video.caption: {{{}}} is not step, time, population or a "
                                     "path: {}",
                                     part.text, error.what()),
                         "video.caption");
    }
}

Caption::Piece Caption::fill(const Part& part, const State& state) const
{
    const Scenario& scenario = *state.scenario;
    const std::string word = folded(part.text);
    if (word == "step")
        return {std::to_string(state.step), true};
    if (word == "population")
        return {std::to_string(state.agents.count), true};
    if (word == "time")
        return {figure(state.time, part.decimals.value_or(decimalsOfTime(scenario.dt))), true};
    if (!namesValue(scenario, schemas_, part.text))
        return {"–"};

    const Value value = valueAt(scenario, schemas_, part.text);
    if (const auto* number = std::get_if<double>(&value.data))
        return {figure(*number, part.decimals), true};
    if (const auto* text = std::get_if<std::string>(&value.data))
        return {*text};
    return {value == Value() ? "–" : inlineToml(value)};
}

} // namespace volery
