#pragma once

#include "volery/behaviour/view.h"
#include "volery/geometry/route.h"

namespace volery {

/// The ways round the walls to each goal marker.
class Routes final : public Prepared {
public:
    /// `previous` itself if the walls and goals are as they were. What depends on the walls alone
    /// is kept when a goal moves.
    static std::shared_ptr<const Routes> of(const View& view,
                                            const std::shared_ptr<const Routes>& previous);

    /// Null for a marker that is not a goal.
    const Route* to(std::size_t marker) const { return goals_[marker].route.get(); }

private:
    struct Goal {
        Vec2 position;
        std::shared_ptr<const Route> route;
        bool operator==(const Goal&) const = default;
    };

    std::shared_ptr<const Route> find(const Vec2& position) const;

    std::shared_ptr<const Roadmap> map_;
    std::vector<Goal> goals_; ///< By marker.
};

} // namespace volery
