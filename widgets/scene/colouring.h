#pragma once

#include "volery/engine/state.h"
#include "widgets/scene/scene_style.h"

namespace volery {

/// The group's own colour, else the palette's, shaded to suit the ground.
Colour colourOf(const Group& group, const SceneStyle& style);

/// Gives each agent of one state its colour, and tells a legend what the colours mean.
class Colouring {
public:
    /// `state` must outlive the colouring.
    Colouring(const State& state, ColourBy by, const SceneStyle& style);

    Colour operator()(int row) const;

    /// One colour for each group, or else a scale in even steps across `range`.
    const std::vector<Colour>& colours() const { return colours_; }

    /// Degrees for headings. For speeds and ages, round numbers that enclose every agent's.
    const Range& range() const { return range_; }

private:
    double quantity(int row) const;
    Range enclosingRange() const;

    const State& state_;
    ColourBy by_;
    std::vector<Colour> colours_;
    Range range_;
};

} // namespace volery
