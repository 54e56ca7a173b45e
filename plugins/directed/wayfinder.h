#pragma once

#include "routes.h"

namespace volery {

/// The path from one point to whichever goal has the shortest path.
struct WayToGoal {
    int marker = 0;
    Vec3 direction; ///< In which it sets out.
    double length = 0;
    double straight = 0;   ///< How far it runs before it first bends.
    bool isDirect = false; ///< No wall or obstacle diverts it.
    bool endsAtStandIn = false;
    bool isLastResort = false; ///< It ends as near to a covered goal as it can, which is too far.
};

/// Finds ways for one agent, whose group has a plan.
class Wayfinder {
public:
    /// `lean` settles ties, as in `Route::from`.
    Wayfinder(const View& view, int row, double lean);

    /// From a free point; nothing if every goal is cut off.
    std::optional<WayToGoal> from(const Vec3& point) const;

private:
    using Goal = Routes::Goal;

    std::optional<WayToGoal> toAnyOf(std::span<const Goal> goals, const Vec3& point) const;

    template <typename Find>
    std::optional<WayToGoal> shortest(std::span<const Goal> goals, const Vec3& point,
                                      const Find& find) const;

    std::optional<WayToGoal> along(const Route& route, const Goal& goal, const Vec3& point,
                                   double limit) const;
    std::optional<WayToGoal> amongBalls(const Goal& goal, const Vec3& point, double limit) const;
    std::optional<WayToGoal> outOfDisc(const Goal& goal, const Vec3& point) const;
    std::optional<Ball> ballInWay(const Vec3& point, const Vec3& offset) const;
    void dodgeBall(const Vec3& point, WayToGoal& way) const;

    const View& view_;
    const Solids& solids_;
    int group_;
    const Routes::Plan& plan_;
    double lean_;
};

} // namespace volery
