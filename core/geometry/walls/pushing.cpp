#include "volery/geometry/walls/pushing.h"

#include "volery/geometry/edges.h"
#include "volery/geometry/walls/least_shift.h"
#include "volery/geometry/walls/solids.h"

#include <map>

// The walls and the agent take turns. The walls advance as far as they surely can while the agent
// stands still. Then the agent is moved out of their way while they stand still. Neither turn can
// take it through anything, so an error in choosing the way can cost only time or precision.

namespace volery {
namespace {

using PushFate = PushedAgent::Fate;

/// How close solids come to a pushed agent. It leaves room to round the agent's position.
double pushMargin(const MotionStage& stage, const Vec3& point)
{
    return 2 * skin(point) + 0x1p-32 * magnitude(stage.index.bounds()) + roundingError(0);
}

} // namespace

class WallPusher::Push {
public:
    Push(const WallPusher& pusher, const MotionStage& stage, PushedAgent& agent, double time)
        : pusher_(pusher)
        , stage_(stage)
        , world_(pusher.terrain_.layout().world)
        , agent_(agent)
        , time_(time)
        , margin_(pushMargin(stage, agent.position))
    {
    }

    void run()
    {
        constexpr int mostRounds = 100'000;
        constexpr int mostIdleRounds = 32;
        int idleRounds = 0;
        for (int round = 0; agent_.fate == PushFate::Alive; ++round) {
            const double earlier = time_;
            const MovingBody* const body = advanceWalls();
            if (body == nullptr)
                return;
            idleRounds = (time_ - earlier) * body->travel() < margin_ / 16 ? idleRounds + 1 : 0;
            if (round == mostRounds)
                agent_.fate = PushFate::Crushed;
            else if (proximity(body->at(time_), agent_.position).distance < 2 * margin_)
                giveWay(*body, idleRounds >= mostIdleRounds);
        }
    }

    void settle()
    {
        const Vec3 stored = widened(clamped(world_, agent_.position));
        const Vec3 way = stored - agent_.position;
        if (way != Vec3{} && firstContact(agent_.position, way, 0, 1))
            agent_.fate = PushFate::Crushed;
        agent_.position = stored;
    }

private:
    /// Calls `visit(solid, moving)` for all that may overlap `box` now. `moving` is null for what
    /// is fixed.
    template <typename Visit>
    void forEachSolid(const Box& box, const Visit& visit) const
    {
        const ShapeSet& walls = pusher_.terrain_.solids().walls();
        walls.index().forEach(box, [&](int number) {
            if (const ShapeSet::Piece& piece = walls.piece(number);
                !pusher_.motion_.movesWall(piece.shape))
                visit(SolidBody{piece.body}, nullptr);
        });
        pusher_.fixedObstacles_.forEach(box, agent_.group,
                                        [&](const Ball& ball) { visit(SolidBody{ball}, nullptr); });
        forEachMoving(box, [&](const MovingBody& body) { visit(body.at(time_), &body); });
    }

    template <typename Visit>
    void forEachMoving(const Box& box, const Visit& visit) const
    {
        stage_.index.forEach(box, [&](int item) {
            if (const auto& member = stage_.members[item];
                member.group.value_or(agent_.group) == agent_.group)
                visit(member.body);
        });
    }

    /// Returns the body that could go no further, or null at the end of the stage.
    const MovingBody* advanceWalls()
    {
        margin_ = pushMargin(stage_, agent_.position);
        const MovingBody* first = nullptr;
        double until = 1;
        forEachMoving(Box::around(flat(agent_.position), margin_), [&](const MovingBody& body) {
            if (const double time = body.clearUntil(time_, agent_.position, margin_);
                time < until) {
                until = time;
                first = &body;
            }
        });
        time_ = until;
        return first;
    }

    /// A longer stride would not follow the body's curves, and would fling the agent aside.
    static double strideFor(const MovingBody& body)
    {
        return std::max(body.size() / 32, body.travel() / 256);
    }

    void giveWay(const MovingBody& body, bool isStuck)
    {
        if (pusher_.terrain_.layout().contact == Contact::Remove) {
            agent_.fate = PushFate::Removed;
            return;
        }
        const double stride = std::max(strideFor(body), 4 * margin_);
        std::optional<Vec3> shift;
        for (; !isStuck; foresight_ /= 4) {
            const double ahead = foresight_ * stride;
            shift = leastShift(demands(body, ahead));
            if (shift || ahead < margin_ / 4)
                break;
        }
        if (!shift) {
            if (!slipAside(body))
                agent_.fate = PushFate::Crushed;
            return;
        }
        // A shift that is cut short may gain nothing where it is needed first, so the next one
        // looks less far ahead.
        const double share = std::min(1.0, 2 * stride / length(*shift));
        const bool isWhole = travel(agent_, *shift * share) && share == 1;
        foresight_ = isWhole ? std::min(1.0, 2 * foresight_) : std::max(0x1p-24, foresight_ / 4);
    }

    /// How the agent must move to be clear of what is close by, once `pushing` has gone `ahead`.
    std::vector<HalfSpace> demands(const MovingBody& pushing, double ahead) const
    {
        constexpr std::size_t mostSolids = 8;
        const Vec3& here = agent_.position;
        const double then = std::min(1.0, time_ + ahead / pushing.travel());
        const double near = 4 * margin_ + 2 * (then - time_) * pushing.travel();

        // By distance. The index may offer a solid twice, and neighbouring sides share a corner.
        std::map<std::pair<double, Vec3>, double> leasts;
        forEachSolid(
            Box::around(flat(here), near), [&](const SolidBody& solid, const MovingBody* moving) {
                const auto [distance, normal] = proximity(solid, here);
                if (distance >= near)
                    return;
                const double advance = moving ? moving->advance(time_, then, here) : 0;
                const bool pushes = moving == &pushing || advance > 0;
                const double least
                    = (pushes ? 2.5 * margin_ + std::max(0.0, advance) : margin_) - distance;
                double& noted = leasts.try_emplace({distance, normal}, least).first->second;
                noted = std::max(noted, least);
            });
        std::vector<HalfSpace> spaces;
        for (const auto& [lie, least] : leasts) {
            if (spaces.size() < mostSolids)
                spaces.push_back({lie.second, least});
        }
        for (int axis = 0; axis < world_.dimensions(); ++axis) {
            for (const double edge : {0.0, static_cast<double>(world_.span()[axis])}) {
                const double distance = std::abs(here[axis] - edge);
                const double inward = edge > 0 ? -1 : 1;
                if (distance < near && isShut(here, axis, edge))
                    spaces.push_back(
                        {Vec3::of([&](int other) { return other == axis ? inward : 0; }),
                         margin_ - distance});
            }
        }
        return spaces;
    }

    /// Whether an edge holds back an agent at `point`. Under `wrap` it does where a moving wall is
    /// cut off on the other side; a fixed wall has a face of its own there.
    bool isShut(Vec3 point, int axis, double edge) const
    {
        point[axis] = world_.span()[axis] - edge;
        return world_.edges == Edges::Reflect
            || (world_.edges == Edges::Wrap
                && stage_.covers(point, agent_.group, time_, margin_ / 2));
    }

    /// The least share up to `limit` at which a way comes within `margin` of a solid.
    std::optional<double> firstContact(const Vec3& from, const Vec3& way, double margin,
                                       double limit) const
    {
        std::optional<double> first;
        forEachSolid(Box::between(flat(from), flat(from + way * limit)).padded(margin),
                     [&](const SolidBody& solid, const MovingBody*) {
                         // Each may come a shade closer than it is, so that the agent can slide.
                         const double kept = std::clamp(
                             proximity(solid, from).distance * (1 - 0x1p-10), 0.0, margin);
                         const auto hit = approach(solid, from, way, kept, first.value_or(limit));
                         if (hit && dot(hit->normal, way) < 0)
                             first = hit->share;
                     });
        return first;
    }

    /// Moves `agent` straight on while the walls stand still. False if something stops it.
    /// It may come closer than the margin, or a shift that ends just there would seem stopped.
    bool travel(PushedAgent& agent, const Vec3& whole) const
    {
        constexpr int mostLegs = 8;
        Vec3& here = agent.position;
        Vec3 target = here + whole;
        for (int leg = 0; leg < mostLegs; ++leg) {
            const Vec3 way = target - here;
            const auto edge = departure(world_, here, target);
            const double reach = edge ? edge->share : 1;
            const auto contact = firstContact(here, way, margin_ / 4, reach);
            double share = contact.value_or(reach);
            const ShapeSet& exits = pusher_.terrain_.exits();
            exits.forEachHit(flat(here), flat(way), 0, share, [&](int piece, const Hit<2>& hit) {
                agent.fate = PushFate::Exited;
                agent.exit = exits.piece(piece).shape;
                share = hit.share;
            });
            here += way * share;
            if (agent.fate != PushFate::Alive || contact || !edge)
                return agent.fate != PushFate::Alive || !contact;
            here[edge->axis] = edge->edge;
            if (world_.edges == Edges::Remove) {
                agent.fate = PushFate::Removed;
                return true;
            }
            if (isShut(here, edge->axis, edge->edge))
                return false;
            carryAcross(world_, *edge, here, target);
        }
        return false;
    }

    /// Between faces that close squarely on it, the agent goes along them to the nearest room.
    bool slipAside(const MovingBody& body)
    {
        constexpr int mostSlips = 64;
        if (++slips_ > mostSlips)
            return false;
        const Vec3 normal = proximity(body.at(time_), agent_.position).normal;
        const Vec3 side = leftOf(normal);
        const auto left = roomAlong(side, normal, strideFor(body) / 4);
        const auto right = roomAlong(-side, normal, strideFor(body) / 4);
        if (left || right)
            agent_ = (left && (!right || left->first <= right->first) ? left : right)->second;
        return left || right;
    }

    /// How far the agent must go along `side` to have room along `normal`, and how it ends up.
    /// Curved faces part within `glance`, and flat ones where one of them ends.
    std::optional<std::pair<double, PushedAgent>> roomAlong(const Vec3& side, const Vec3& normal,
                                                            double glance) const
    {
        constexpr int mostFaces = 256;
        const auto hasRoom = [&](const PushedAgent& agent) {
            return std::ranges::any_of(std::array{8.0, -8.0}, [&](double margins) {
                PushedAgent trial = agent;
                return travel(trial, normal * (margins * margin_));
            });
        };
        PushedAgent agent = agent_;
        double gone = 0;
        double next = std::min(glance, toNearestEnd(agent.position, side));
        for (int face = 0; face < mostFaces && std::isfinite(next); ++face) {
            if (!travel(agent, side * next))
                break;
            gone += next;
            if (agent.fate != PushFate::Alive || hasRoom(agent))
                return std::pair(gone, agent);
            next = toNearestEnd(agent.position, side);
        }
        return std::nullopt;
    }

    /// From `point` along `side`, to just beyond the first end of the solids that are close by.
    double toNearestEnd(const Vec3& point, const Vec3& side) const
    {
        const double close = 8 * margin_;
        double least = Box::endless;
        forEachSolid(Box::around(flat(point), close),
                     [&](const SolidBody& solid, const MovingBody*) {
                         const double beyond = support(solid, side) - dot(point, side);
                         if (beyond > -close && proximity(solid, point).distance < close)
                             least = std::min(least, beyond + 2 * close);
                     });
        return least;
    }

    const WallPusher& pusher_;
    const MotionStage& stage_;
    const World& world_;
    PushedAgent& agent_;
    double time_;
    double margin_;
    double foresight_ = 1; ///< The share of a stride that the next shift makes room for.
    int slips_ = 0;
};

WallPusher::WallPusher(const Terrain& before, const WallMotion& motion)
    : terrain_(before)
    , motion_(motion)
    , fixedObstacles_(motion.fixedObstacles())
{
}

bool WallPusher::mayReach(const MotionStage& stage, const Vec3& point)
{
    return !stage.members.empty()
        && stage.index.any(Box::around(flat(point), pushMargin(stage, point)));
}

void WallPusher::push(const MotionStage& stage, PushedAgent& agent) const
{
    Push(*this, stage, agent, 0).run();
}

void WallPusher::settle(const MotionStage& last, PushedAgent& agent) const
{
    Push(*this, last, agent, 1).settle();
}

} // namespace volery
