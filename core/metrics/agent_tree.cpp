#include "volery/metrics/agent_tree.h"

#include "volery/geometry/edges.h"
#include "volery/metrics/sums.h"

#include <atomic>
#include <bit>
#include <numeric>

namespace volery {
namespace {

/// Numbers the bins of a box that is halved `halvings` times, always across its longest side, so
/// that each half's bins are consecutive. A bin's number is the sum over the axes of
/// `bits[axis][slice]`, for the slices that it lies in.
void numberBins(Vec3 size, int halvings, std::array<std::vector<std::uint16_t>, 3>& bits)
{
    for (auto& slices : bits)
        slices.assign(1, 0);

    for (int bit = halvings - 1; bit >= 0; --bit) {
        const auto longest = std::ranges::max_element(size.components);
        *longest /= 2;
        auto& slices = bits[longest - size.components.begin()];
        slices.resize(2 * slices.size());
        for (std::size_t slice = slices.size() - 1; slice > 0; --slice)
            slices[slice] = static_cast<std::uint16_t>(slices[slice / 2] | (slice % 2) << bit);
    }
}

} // namespace

void AgentTree::build(const Agents& agents, const World& world)
{
    dimensions_ = agents.dimensions;
    wrapping_ = Wrapping(world);
    shifts_.clear();
    forEachImage(world, Vec3{}, Box::endless, [this](const Vec3& shift) {
        if (shift != Vec3{})
            shifts_.push_back(shift);
    });
    load(agents);

    nodes_.clear();
    nodes_.reserve(agents.count / 4); // Ample, since growing would double the peak memory.
    tasks_.clear();
    upperNodes_.clear();
    if (agents.count > 0)
        shareOut(0, grow(0, agents.count));
}

std::int64_t AgentTree::climb(const Workers& workers,
                              const std::function<std::int64_t(int)>& visit) const
{
    std::atomic<std::int64_t> total = 0;
    workers.forEach(static_cast<int>(tasks_.size()), [&](int task) {
        std::int64_t sum = 0;
        for (int node = tasks_[task].firstNode; node <= tasks_[task].root; ++node)
            sum += visit(node);
        total += sum;
    });
    for (const int node : upperNodes_)
        total += visit(node);
    return total;
}

void AgentTree::load(const Agents& agents)
{
    entries_.resize(agents.count);
    unsorted_.resize(agents.count);
    bins_.resize(agents.count);
    for (int row = 0; row < agents.count; ++row)
        entries_[row] = {agents.position[row], row};
}

/// Adds the subtree over some places, and returns its root. One counting sort settles up to
/// sixteen levels, and a bin that is still crowded starts afresh from its own bounds.
int AgentTree::grow(int begin, int end)
{
    const Bounds<3> bounds = boundsOf(begin, end);
    if (end - begin <= leafSize && !spansHalfTheWorld(bounds))
        return addLeaf(begin, end, bounds);

    if (bounds.low == bounds.high) {
        const int middle = std::midpoint(begin, end);
        const int left = grow(begin, middle);
        return addBranch(left, grow(middle, end));
    }

    const int firstBin = static_cast<int>(binStarts_.size());
    sortIntoBins(begin, end, bounds);
    const int root = growFromBins(firstBin, static_cast<int>(binStarts_.size()) - 1);
    binStarts_.resize(firstBin);
    return root;
}

int AgentTree::growFromBins(int firstBin, int endBin)
{
    const int begin = binStarts_[firstBin];
    const int end = binStarts_[endBin];
    const int middleBin = std::midpoint(firstBin, endBin);
    if (middleBin == firstBin)
        return grow(begin, end);
    if (binStarts_[middleBin] == begin)
        return growFromBins(middleBin, endBin);
    if (binStarts_[middleBin] == end)
        return growFromBins(firstBin, middleBin);

    if (end - begin <= leafSize) {
        if (const Bounds<3> bounds = boundsOf(begin, end); !spansHalfTheWorld(bounds))
            return addLeaf(begin, end, bounds);
    }
    const int left = growFromBins(firstBin, middleBin);
    return addBranch(left, growFromBins(middleBin, endBin));
}

/// Pushes the first place of each bin, and then `end`, onto `binStarts_`.
void AgentTree::sortIntoBins(int begin, int end, const Bounds<3>& bounds)
{
    const int halvings = std::clamp<int>(std::bit_width<unsigned>(end - begin) - 2, 1, 16);
    const Vec3 size = bounds.size();
    numberBins(size, halvings, binBits_);

    // Slightly under the number of slices, so that the far side falls in the last of them.
    const Vec3 slicesPerUnit = Vec3::of([&](int axis) {
        return size[axis] > 0 ? (static_cast<double>(binBits_[axis].size()) - 1e-6) / size[axis]
                              : 0;
    });

    binStarts_.resize(binStarts_.size() + (1 << halvings) + 1);
    const auto starts = binStarts_.end() - (1 << halvings) - 1;
    for (int place = begin; place < end; ++place) {
        unsorted_[place] = entries_[place];
        const Vec3 offset = widened(entries_[place].position) - bounds.low;
        const auto bitsOn = [&](int axis) {
            return binBits_[axis][static_cast<int>(offset[axis] * slicesPerUnit[axis])];
        };
        bins_[place] = bitsOn(0) | bitsOn(1) | bitsOn(2);
        ++starts[bins_[place]];
    }

    std::inclusive_scan(starts, binStarts_.end(), starts, std::plus(), begin);
    for (int place = end - 1; place >= begin; --place)
        entries_[--starts[bins_[place]]] = unsorted_[place];
}

Bounds<3> AgentTree::boundsOf(int begin, int end) const
{
    Vec3f low = entries_[begin].position;
    Vec3f high = low;
    for (int place = begin + 1; place < end; ++place) {
        const Vec3f position = entries_[place].position;
        low = Vec3f::of([&](int axis) { return std::min(low[axis], position[axis]); });
        high = Vec3f::of([&](int axis) { return std::max(high[axis], position[axis]); });
    }
    return {widened(low), widened(high)};
}

int AgentTree::addLeaf(int begin, int end, const Bounds<3>& bounds)
{
    nodes_.push_back({bounds, begin, end});
    return static_cast<int>(nodes_.size()) - 1;
}

int AgentTree::addBranch(int left, int right)
{
    const Node& first = nodes_[left];
    const Node& second = nodes_[right];
    nodes_.push_back({first.bounds.joined(second.bounds), first.begin, second.end, left, right});
    return static_cast<int>(nodes_.size()) - 1;
}

void AgentTree::shareOut(int firstNode, int root)
{
    const Node& node = nodes_[root];
    if (node.count() <= rowsPerChunk) {
        tasks_.push_back({firstNode, root});
        return;
    }
    shareOut(firstNode, node.left);
    shareOut(node.left + 1, node.right);
    upperNodes_.push_back(root);
}

} // namespace volery
