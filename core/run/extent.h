#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace volery {

/// A place on a timeline. A step may hold many, since edits take no time.
struct Moment {
    std::int64_t step = 0;
    std::size_t edits = 0; ///< How many of the log's have been made.
    auto operator<=>(const Moment&) const = default;
};

/// An event, or a row of like ones such as a drag makes.
struct EventMark {
    std::int64_t firstStep = 0;
    std::int64_t lastStep = 0;
    std::string text;
    bool isSwitch = false; ///< Of behaviour, whose title is then the text.
    bool operator==(const EventMark&) const = default;
};

/// How far a timeline reaches from step 0, and what happens on it.
struct Extent {
    Moment now;
    Moment end;

    /// By first step, and never null. A new pointer whenever they change. Events that the scenario
    /// has in store lie beyond the end.
    std::shared_ptr<const std::vector<EventMark>> marks
        = std::make_shared<std::vector<EventMark>>();
};

/// What a branch has cut off a timeline.
struct Future;

} // namespace volery
