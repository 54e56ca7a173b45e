#include "volery/run/keyframes.h"

#include "volery/engine/compiled_scenario.h"

#include <algorithm>

namespace volery {
namespace {

constexpr std::int64_t closestSpacing = 16;

std::size_t bytesOf(const State& state)
{
    std::size_t bytes = sizeof(State);
    Agents::forEachColumn([&](const auto& column) { bytes += column.size() * sizeof(column[0]); },
                          state.agents);
    for (const Field& field : state.fields)
        bytes += field.values.size() * sizeof(float);
    return bytes;
}

std::size_t cornersOf(const Shape& shape)
{
    return std::visit(
        [](const auto& kind) -> std::size_t {
            if constexpr (requires { kind.points.size(); })
                return kind.points.size();
            else
                return 16;
        },
        shape);
}

/// Of the scenario and what is compiled from it, less what `earlier` holds too.
std::size_t unsharedBytes(const State& state, const State* earlier)
{
    constexpr std::size_t bytesPerCompiledCorner = 600;
    if (earlier && earlier->scenario == state.scenario)
        return 0;
    const bool sharesTerrain = earlier && earlier->compiled->terrain == state.compiled->terrain;
    std::size_t bytes = sizeof(Scenario);
    for (const Wall& wall : state.scenario->walls)
        bytes += sizeof(Wall)
               + cornersOf(wall.shape) * (sharesTerrain ? sizeof(Vec2) : bytesPerCompiledCorner);
    for (const Group& group : state.scenario->groups)
        bytes += group.agents.size() * sizeof(group.agents[0]);
    if (!sharesTerrain) {
        // A field's grid knows which of its cells the walls cover.
        for (const Field& field : state.fields)
            bytes += field.values.size() * sizeof(float);
    }
    return bytes;
}

} // namespace

void Keyframes::offer(const Moment& moment, const State& state)
{
    if (moment.step % (closestSpacing << doublings_) == 0)
        keep(moment, state, Role::Regular);
}

void Keyframes::pin(const Moment& moment, const State& state)
{
    keep(moment, state, Role::Pinned);
}

void Keyframes::bookmark(const Moment& moment, const State& state)
{
    if (before(moment).moment == moment)
        return;
    std::erase_if(kept_, [](const Kept& kept) { return kept.role == Role::Bookmark; });
    keep(moment, state, Role::Bookmark);
}

void Keyframes::keep(const Moment& moment, const State& state, Role role)
{
    const auto same = std::ranges::find(kept_, moment, &Kept::moment);
    if (same != kept_.end() && role != Role::Pinned)
        return;
    if (same != kept_.end())
        kept_.erase(same);

    // Room is made first, so that the budget holds at every instant.
    const std::size_t needed
        = bytesOf(state) + unsharedBytes(state, kept_.empty() ? nullptr : kept_.back().state.get());
    const auto isRegular = [](const Kept& kept) { return kept.role == Role::Regular; };
    while (role != Role::Pinned && (kept_.size() >= mostKept || bytes() + needed > budget_)) {
        if (std::ranges::none_of(kept_, isRegular))
            return;
        const std::int64_t spacing = closestSpacing << ++doublings_;
        std::erase_if(kept_, [&](const Kept& kept) {
            return isRegular(kept) && kept.moment.step % spacing != 0;
        });
        if (role == Role::Regular && moment.step % spacing != 0)
            return;
    }
    kept_.insert(std::ranges::upper_bound(kept_, moment, {}, &Kept::moment),
                 {{moment, std::make_shared<const State>(state)}, role});
}

const Keyframe& Keyframes::before(const Moment& moment) const
{
    const auto after = std::ranges::upper_bound(kept_, moment, {}, &Kept::moment);
    return after == kept_.begin() ? *after : *std::prev(after);
}

std::vector<Keyframe> Keyframes::cutAfter(const Moment& moment)
{
    std::vector<Keyframe> pinned;
    for (const Kept& kept : kept_) {
        if (kept.role == Role::Pinned && kept.moment > moment)
            pinned.push_back({kept.moment, kept.state});
    }
    if (std::erase_if(kept_, [&](const Kept& kept) { return kept.moment > moment; }) > 0)
        doublings_ = 0;
    return pinned;
}

std::size_t Keyframes::bytes() const
{
    std::size_t bytes = 0;
    const State* earlier = nullptr;
    for (const Kept& kept : kept_) {
        bytes += bytesOf(*kept.state) + unsharedBytes(*kept.state, earlier);
        earlier = kept.state.get();
    }
    return bytes;
}

} // namespace volery
