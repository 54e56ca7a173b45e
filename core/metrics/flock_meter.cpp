#include "volery/metrics/flock_meter.h"

#include <utility>

namespace volery {

void FlockMeter::beginSample(const State& state, std::optional<int> group, const Workers& workers)
{
    state_ = &state;
    workers_ = &workers;
    group_ = group;
    wrapping_ = Wrapping(state.scenario->world);
    known_ = {};
}

Reading FlockMeter::frontness(int group)
{
    if (agents().count < 2 || !heading() || length(*heading()) <= noHeading)
        return std::nullopt;

    // A band that runs all the way round the world has a front only if it travels across itself.
    constexpr double leastShareAcross = 0.7; // within about 45 degrees
    const Vec3 forwards = Vec3::of([&](int axis) {
        return axis < agents().dimensions && centre().isCentre[axis] ? (*heading())[axis] : 0;
    });
    if (length(forwards) < leastShareAcross * length(*heading()))
        return std::nullopt;

    const std::vector<Standing>& standings = ranking(forwards);
    double rankSum = 0;
    double members = 0;
    for (int first = 0, end = 0; first < agents().count; first = end) {
        double tied = 0;
        for (; end < agents().count && standings[end].lead == standings[first].lead; ++end)
            tied += standings[end].group == group;
        rankSum += tied * (first + end - 1) / 2;
        members += tied;
    }
    return members > 0 ? rankSum / members / (agents().count - 1) : Reading();
}

const Agents& FlockMeter::agents()
{
    if (!group_)
        return state_->agents;
    if (!std::exchange(known_.members, true))
        gatherMembers();
    return members_;
}

void FlockMeter::gatherMembers()
{
    const Agents& all = state_->agents;
    if (members_.dimensions != all.dimensions)
        members_ = {.dimensions = all.dimensions};
    members_.resize(
        static_cast<int>(std::count(all.group.begin(), all.group.begin() + all.count, *group_)));

    for (int row = 0, member = 0; row < all.count; ++row) {
        if (all.group[row] != *group_)
            continue;
        members_.position.set(member, all.position[row]);
        members_.velocity.set(member, all.velocity[row]);
        members_.heading.set(member, all.heading[row]);
        members_.group[member++] = *group_;
    }
}

const Centroid& FlockMeter::centre()
{
    if (!known_.centre)
        known_.centre = centroid(agents(), wrapping_, *workers_);
    return *known_.centre;
}

const std::optional<Vec3>& FlockMeter::heading()
{
    if (!known_.meanHeading)
        known_.meanHeading.emplace(meanHeading(agents(), *workers_));
    return *known_.meanHeading;
}

const AgentTree& FlockMeter::tree()
{
    if (!std::exchange(known_.tree, true))
        tree_.build(agents(), state_->scenario->world);
    return tree_;
}

const std::vector<int>& FlockMeter::clusterSizes()
{
    if (!std::exchange(known_.clusters, true))
        clusters_.find(tree(), linkDistance(*state_), *workers_, LineOfSight::in(*state_));
    return clusters_.sizes();
}

const std::vector<double>& FlockMeter::neighbourDistances()
{
    if (!std::exchange(known_.neighbours, true))
        neighbours_.find(tree(), *workers_);
    return neighbours_.distances();
}

const std::vector<FlockMeter::Standing>& FlockMeter::ranking(const Vec3& forwards)
{
    if (std::exchange(known_.ranking, true))
        return ranking_;

    // Products of floats are exact in double, so agents that are abreast tie on a slant too.
    const Vec3 along = widened(rounded(forwards));
    const Agents& all = agents();
    const Vec3 middle = centre().point;
    ranking_.resize(all.count);
    for (int row = 0; row < all.count; ++row) {
        const Vec3 position = wrapping_.nearest(widened(all.position[row]), middle);
        ranking_[row] = {dot(position, along), all.group[row]};
    }
    std::ranges::sort(ranking_, {}, &Standing::lead);
    return ranking_;
}

} // namespace volery
