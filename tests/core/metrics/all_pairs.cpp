#include "all_pairs.h"

#include <algorithm>
#include <complex>
#include <limits>
#include <numbers>

namespace volery::test {
namespace {

using Metrics = std::map<std::string, double>;
using std::numbers::pi;

/// Some of a state's agents.
struct Flock {
    const State& state;
    std::vector<int> rows;

    explicit Flock(const State& whole, std::optional<int> group = {})
        : state(whole)
    {
        for (int row = 0; row < state.agents.count; ++row) {
            if (!group || state.agents.group[row] == *group)
                rows.push_back(row);
        }
    }

    int count() const { return static_cast<int>(rows.size()); }
    const World& world() const { return state.scenario->world; }
    Vec3 x(int i) const { return widened(state.agents.position[rows[i]]); }
    Vec3 v(int i) const { return widened(state.agents.velocity[rows[i]]); }
    Vec3 h(int i) const { return widened(state.agents.heading[rows[i]]); }
    double d(int i, int j) const { return length(world().offset(x(i), x(j))); }
};

std::vector<double> nearestOf(const Flock& flock)
{
    std::vector<double> nearest(flock.count(), std::numeric_limits<double>::infinity());
    for (int i = 0; i < flock.count(); ++i) {
        for (int j = 0; j < flock.count(); ++j) {
            if (j != i)
                nearest[i] = std::min(nearest[i], flock.d(i, j));
        }
    }
    return nearest;
}

std::vector<int> labelsOf(const Flock& flock)
{
    std::vector<int> labels(flock.count(), -1);
    for (int first = 0, next = 0; first < flock.count(); ++first) {
        if (labels[first] >= 0)
            continue;
        labels[first] = next++;
        for (std::vector<int> open{first}; !open.empty();) {
            const int i = open.back();
            open.pop_back();
            for (int j = 0; j < flock.count(); ++j) {
                if (labels[j] < 0 && flock.d(i, j) < *flock.state.scenario->linkDistance) {
                    labels[j] = labels[i];
                    open.push_back(j);
                }
            }
        }
    }
    return labels;
}

Vec3 centreOf(const Flock& flock)
{
    const bool wraps = flock.world().edges == Edges::Wrap;
    const Vec3 period = widened(flock.world().span());
    Vec3 circular;
    for (int axis = 0; wraps && axis < flock.world().dimensions(); ++axis) {
        double sines = 0;
        double cosines = 0;
        for (int i = 0; i < flock.count(); ++i) {
            sines += std::sin(2 * pi * flock.x(i)[axis] / period[axis]);
            cosines += std::cos(2 * pi * flock.x(i)[axis] / period[axis]);
        }
        // As a float, so that offsets from it are exact.
        circular[axis] = static_cast<float>(std::atan2(sines, cosines) / (2 * pi) * period[axis]);
    }

    Vec3 sum;
    for (int i = 0; i < flock.count(); ++i)
        sum += circular + flock.world().offset(circular, flock.x(i));
    Vec3 centre = sum / flock.count();
    for (int axis = 0; wraps && axis < flock.world().dimensions(); ++axis)
        centre[axis] -= period[axis] * std::floor(centre[axis] / period[axis]);
    return centre;
}

bool hasCentreOn(const Flock& flock, int axis)
{
    if (flock.world().edges != Edges::Wrap || axis >= flock.world().dimensions())
        return true;
    std::complex<double> sum;
    for (int i = 0; i < flock.count(); ++i)
        sum += std::polar(1.0, 2 * pi * flock.x(i)[axis] / flock.world().span()[axis]);
    return std::abs(sum) >= 0.2 * flock.count();
}

/// The mean of `term` over the agents that move.
template <typename Term>
std::optional<Vec3> overMoving(const Flock& flock, const Term& term)
{
    Vec3 sum;
    int moving = 0;
    for (int i = 0; i < flock.count(); ++i) {
        if (length(flock.v(i)) > 0) {
            sum += term(i);
            ++moving;
        }
    }
    return moving > 0 ? std::optional(sum / moving) : std::nullopt;
}

void addMetrics(Metrics& metrics, const std::string& owner, const Flock& flock)
{
    const std::vector<int> labels = labelsOf(flock);
    const int count = flock.count();
    metrics[owner + "population"] = count;
    metrics[owner + "clusters"] = count == 0 ? 0 : std::ranges::max(labels) + 1;
    if (count == 0)
        return;

    const Vec3 centre = centreOf(flock);
    const auto fromCentre = [&](int i) { return flock.world().offset(centre, flock.x(i)); };
    for (int axis = 0; axis < 3; ++axis) {
        if (hasCentreOn(flock, axis))
            metrics[owner + "centre_" + "xyz"[axis]] = flock.state.origin[axis] + centre[axis];
    }

    const std::vector<double> nearest = nearestOf(flock);
    for (int i = 0; i < count; ++i) {
        metrics[owner + "spread"] += length(fromCentre(i)) / count;
        metrics[owner + "speed"] += length(flock.v(i)) / count;
        if (count > 1)
            metrics[owner + "nearest_neighbour"] += nearest[i] / count;
        double& cohesion = metrics[owner + "cohesion"];
        cohesion = std::max(cohesion, static_cast<double>(std::ranges::count(labels, i)) / count);
    }

    const auto heading = overMoving(flock, [&](int i) { return flock.h(i); });
    if (!heading)
        return;
    const auto turning = [&](int i) { return cross(unit(fromCentre(i)), flock.h(i)); };
    metrics[owner + "polarisation"] = std::min(1.0, length(*heading));
    if (hasCentreOn(flock, 0) && hasCentreOn(flock, 1) && hasCentreOn(flock, 2))
        metrics[owner + "milling"] = std::min(1.0, length(*overMoving(flock, turning)));
    metrics[owner + "heading"] = std::atan2(heading->y(), heading->x()) * 180 / pi;
}

void addFrontness(Metrics& metrics, const Flock& all)
{
    const auto heading = overMoving(all, [&](int i) { return all.h(i); });
    if (!heading || all.count() < 2)
        return;
    const Vec3 across
        = Vec3::of([&](int axis) { return hasCentreOn(all, axis) ? (*heading)[axis] : 0; });
    if (length(across) < 0.7 * length(*heading))
        return;

    const Vec3 centre = centreOf(all);
    std::vector<double> leads(all.count());
    for (int i = 0; i < all.count(); ++i)
        leads[i] = dot(all.world().offset(centre, all.x(i)), across);

    for (int i = 0; i < all.count(); ++i) {
        double rank = 0;
        for (int j = 0; j < all.count(); ++j)
            rank += leads[j] < leads[i] ? 1 : (j != i && leads[j] == leads[i] ? 0.5 : 0);
        const std::string& group = all.state.scenario->groups[all.state.agents.group[i]].name;
        metrics[group + ".frontness"] += rank / (all.count() - 1) / metrics[group + ".population"];
    }
}

} // namespace

std::map<std::string, double> allPairsMetrics(const State& state)
{
    Metrics metrics;
    addMetrics(metrics, "", Flock(state));
    for (int group = 0; group < std::ssize(state.scenario->groups); ++group)
        addMetrics(metrics, state.scenario->groups[group].name + '.', Flock(state, group));
    addFrontness(metrics, Flock(state));
    return metrics;
}

std::vector<double> allPairsNearest(const State& state)
{
    return nearestOf(Flock(state));
}

std::vector<int> allPairsLabels(const State& state)
{
    return labelsOf(Flock(state));
}

} // namespace volery::test
