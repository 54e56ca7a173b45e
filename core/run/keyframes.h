#pragma once

#include "volery/engine/state.h"
#include "volery/run/extent.h"

namespace volery {

struct Keyframe {
    Moment moment;
    Snapshot state;
};

/// States along a timeline, bounded in number and bytes. They are evenly spaced, and the spacing
/// doubles whenever they would not fit.
class Keyframes {
public:
    static constexpr std::size_t usualBudget = std::size_t{512} << 20;
    static constexpr std::size_t mostKept = 256;

    explicit Keyframes(std::size_t budget)
        : budget_(budget)
    {
    }

    /// Keeps a copy if the step is due one. Call it on arriving at each step.
    void offer(const Moment& moment, const State& state);

    /// Keeps a copy even beyond the budget, since no replay could make it again.
    void pin(const Moment& moment, const State& state);

    /// Keeps a copy to come back to, if it fits. It replaces the previous bookmark.
    void bookmark(const Moment& moment, const State& state);

    /// The latest at or before `moment`. There must be a pinned one.
    const Keyframe& before(const Moment& moment) const;

    /// Returns the pinned ones among those that it drops.
    std::vector<Keyframe> cutAfter(const Moment& moment);

    std::size_t size() const { return kept_.size(); }

    /// An estimate, in which what neighbours share counts once.
    std::size_t bytes() const;

private:
    enum class Role { Regular, Pinned, Bookmark };
    struct Kept : Keyframe {
        Role role = Role::Regular;
    };

    void keep(const Moment& moment, const State& state, Role role);

    std::size_t budget_;
    std::int64_t doublings_ = 0;
    std::vector<Kept> kept_; ///< In order.
};

} // namespace volery
