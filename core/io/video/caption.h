#pragma once

#include "volery/scenario/scenario.h"

namespace volery {

struct State;

/// Plain text with placeholders: {step}, {time}, {population}, or any path such as {title}, {seed}
/// or {noise}. {noise:2} has two decimals, and {{ and }} are braces.
class Caption {
public:
    struct Piece {
        std::string text;
        bool isNumber = false; ///< It may change with every frame, so its digits want one width.
    };

    /// Throws InputError for a placeholder that names nothing at any step of `run`. `schemas` must
    /// outlive it.
    Caption(std::string_view text, const Scenario& run, const Schemas& schemas);

    /// A path that names nothing at this step is a dash.
    std::vector<Piece> at(const State& state) const;

private:
    struct Part {
        std::string text;
        bool isPlaceholder = false;
        std::optional<int> decimals;
    };

    static Part placeholder(std::string_view inside);
    void check(const Part& part, const Scenario& run) const;
    Piece fill(const Part& part, const State& state) const;

    const Schemas& schemas_;
    std::vector<Part> parts_;
};

} // namespace volery
