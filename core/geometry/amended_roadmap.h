#pragma once

#include "volery/geometry/roadmap.h"

namespace volery {

/// A roadmap with some walls added, such as those that move. The base stays as it is, so the cost
/// follows the added walls. In return, links are doubtful until they have been tested.
class AmendedRoadmap {
public:
    /// Added corners are paired with each other without regard to what lies between them, so with
    /// more than this a roadmap of all the walls is quicker.
    static constexpr std::size_t mostAddedCorners = 512;

    struct Links {
        std::span<const Roadmap::Link> list;
        const Solids* mayBlock = nullptr; ///< The walls that they have yet to be tested against.
    };

    /// With nothing added.
    explicit AmendedRoadmap(std::shared_ptr<const Roadmap> base);

    /// The walls of `whole` are those of `base` and of `added`.
    AmendedRoadmap(std::shared_ptr<const Roadmap> base, Solids added,
                   std::shared_ptr<const Terrain> whole);

    const Roadmap& base() const { return *base_; }
    const std::shared_ptr<const Roadmap>& sharedBase() const { return base_; }

    /// All the walls.
    const Solids& solids() const { return whole_ ? whole_->solids() : base_->solids(); }

    /// The base's corners come first, even those that an added wall covers.
    int cornerCount() const { return baseCorners_ + static_cast<int>(corners_.size()); }
    const Corner& corner(int number) const
    {
        return number < baseCorners_ ? base_->corners()[number] : corners_[number - baseCorners_];
    }

    // As in `Roadmap`, for the cells of the base. The lists are the base's and then the added ones.
    std::array<Links, 2> linksTo(int corner) const;
    std::array<std::span<const Roadmap::Sighting>, 2> seenFrom(int cell) const;

    /// Its links are certain.
    Roadmap::Outlook outlookFrom(const Vec2& point) const;

private:
    void addCorner(const Corner& corner);
    void link(int corner, const Roadmap::Link& other);

    std::shared_ptr<const Roadmap> base_;
    int baseCorners_;
    std::optional<Solids> added_;
    std::shared_ptr<const Terrain> whole_;
    bool triesAll_ = false; ///< Added corners are taken to be in sight of everything.
    std::vector<Corner> corners_;
    std::vector<std::vector<Roadmap::Link>> links_;    ///< By corner, the base's included.
    std::vector<std::vector<Roadmap::Sighting>> seen_; ///< By cell, unless `triesAll_`.
};

} // namespace volery
