#pragma once

#include "volery/geometry/navigation/visibility_graph.h"

namespace volery {

/// A graph with some walls added, such as those that move. The base stays as it is, so the cost
/// depends only on the added walls. In return, an added wall may block a link, so a caller must
/// test each link before using it.
class AmendedGraph {
public:
    /// Added corners are paired with each other without regard to what lies between them, so with
    /// more than this a graph of all the walls is quicker.
    static constexpr std::size_t mostAddedCorners = 512;

    struct Links {
        std::span<const VisibilityGraph::Link> list;
        const Solids* mayBlock = nullptr; ///< The walls that they have yet to be tested against.
    };

    /// With nothing added.
    explicit AmendedGraph(std::shared_ptr<const VisibilityGraph> base);

    /// The walls of `whole` are those of `base` and of `added`.
    AmendedGraph(std::shared_ptr<const VisibilityGraph> base, Solids added,
                 std::shared_ptr<const Terrain> whole);

    const VisibilityGraph& base() const { return *base_; }
    const std::shared_ptr<const VisibilityGraph>& sharedBase() const { return base_; }

    /// All the walls.
    const Solids& solids() const { return whole_ ? whole_->solids() : base_->solids(); }

    /// The base's corners come first, even those that an added wall covers.
    int cornerCount() const { return baseCorners_ + static_cast<int>(corners_.size()); }
    const Corner& corner(int number) const
    {
        return number < baseCorners_ ? base_->corners()[number] : corners_[number - baseCorners_];
    }

    // As in `VisibilityGraph`, for the cells of the base. The lists are the base's and then the
    // added ones.
    std::array<Links, 2> linksTo(int corner) const;
    std::array<std::span<const VisibilityGraph::VisibleCorner>, 2> seenFrom(int cell) const;

    /// These links have been tested against all the walls.
    VisibilityGraph::VisibleSet visibleFrom(const Vec2& point) const;

private:
    void addCorner(const Corner& corner);
    void link(int corner, const VisibilityGraph::Link& other);

    std::shared_ptr<const VisibilityGraph> base_;
    int baseCorners_;
    std::optional<Solids> added_;
    std::shared_ptr<const Terrain> whole_;
    bool triesAll_ = false; ///< Added corners are taken to be in sight of everything.
    std::vector<Corner> corners_;
    std::vector<std::vector<VisibilityGraph::Link>> links_; ///< By corner, the base's included.
    std::vector<std::vector<VisibilityGraph::VisibleCorner>>
        seen_; ///< By cell, unless `triesAll_`.
};

} // namespace volery
