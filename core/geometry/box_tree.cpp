#include "volery/geometry/box_tree.h"

namespace volery {

BoxTree::BoxTree(std::vector<Entry> entries)
    : entries_(std::move(entries))
{
    if (!entries_.empty())
        build(0, static_cast<int>(entries_.size()));
}

void BoxTree::build(int first, int count)
{
    Node node{.first = first, .count = count};
    Box middles;
    for (const Entry& entry : entriesOf(node)) {
        const Vec2 twiceMiddle = entry.box.low + entry.box.high;
        node.box = node.box.united(entry.box);
        middles = middles.united({twiceMiddle, twiceMiddle});
    }
    const std::size_t place = nodes_.size();
    nodes_.push_back(node);

    // Both orders are total, so the tree is the same whatever library does the sorting.
    const auto begin = entries_.begin() + first;
    if (node.isLeaf()) {
        std::sort(begin, begin + count,
                  [](const Entry& a, const Entry& b) { return a.item < b.item; });
    } else {
        const int axis = middles.size().x() >= middles.size().y() ? 0 : 1;
        const auto key = [axis](const Entry& entry) {
            return std::pair(entry.box.low[axis] + entry.box.high[axis], entry.item);
        };
        const int half = count / 2;
        std::nth_element(begin, begin + half, begin + count,
                         [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
        build(first, half);
        build(first + half, count - half);
    }
    nodes_[place].after = static_cast<int>(nodes_.size());
}

} // namespace volery
