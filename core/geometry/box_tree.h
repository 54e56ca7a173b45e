#pragma once

#include "volery/geometry/box.h"

#include <span>
#include <vector>

namespace volery {

/// A balanced hierarchy of boxes. Its size depends only on their number, however they are spread.
class BoxTree {
public:
    struct Entry {
        Box box;
        int item = 0;
    };

    /// Nodes lie in depth-first order, so a node's first child is the next node.
    struct Node {
        Box box;
        int first = 0; ///< Of its entries.
        int count = 0;
        int after = 0; ///< The first node that is not beneath this one.

        bool isLeaf() const { return count <= 4; }
    };

    BoxTree() = default;
    explicit BoxTree(std::vector<Entry> entries);

    const std::vector<Node>& nodes() const { return nodes_; }
    const std::vector<Entry>& entries() const { return entries_; }
    std::span<const Entry> entriesOf(const Node& node) const
    {
        return std::span(entries_).subspan(node.first, node.count);
    }
    Box bounds() const { return nodes_.empty() ? Box{} : nodes_.front().box; }

    /// Offers `test` the item of each entry whose box is `wanted`, until it returns true. `wanted`
    /// must also accept any box that encloses one that it accepts.
    template <typename Wanted, typename Test>
    bool any(const Wanted& wanted, const Test& test) const
    {
        for (int i = 0; i < std::ssize(nodes_);) {
            const Node& node = nodes_[i];
            if (!wanted(node.box)) {
                i = node.after;
                continue;
            }
            ++i;
            if (!node.isLeaf())
                continue;
            for (const Entry& entry : entriesOf(node)) {
                if (wanted(entry.box) && test(entry.item))
                    return true;
            }
        }
        return false;
    }

private:
    void build(int first, int count);

    std::vector<Entry> entries_;
    std::vector<Node> nodes_;
};

} // namespace volery
