#pragma once

#include "volery/scenario/edit.h"
#include "volery/sweep/levels.h"

#include <map>

namespace volery {

struct Variable {
    std::string path;
    Levels levels;
    bool operator==(const Variable&) const = default;
};

/// Variables that advance in step. Never empty.
using Axis = std::vector<Variable>;

/// A variable whose path starts with this sets nothing, and is there for formulas to use.
inline constexpr std::string_view freePrefix = "let.";

/// A value that follows from the free variables.
struct Derivation {
    std::string path;
    std::string formula;
    bool operator==(const Derivation&) const = default;
};

/// What a sweep file says.
struct Sweep {
    /// What made a sweep's folder.
    struct Origin {
        std::string version;
        int engineRevision = 0;
        std::map<std::string, std::string> pictures; ///< The folder's copy of each varied one.
        std::map<std::string, std::string> plugins;  ///< A digest of each outside one that it uses.
        bool choseLinkDistance = false;              ///< The scenario that it was given set none.
        bool operator==(const Origin&) const = default;
    };

    std::string title;
    std::string description;
    std::string scenario;              ///< A file or an example. Empty for the default flock.
    std::vector<Assignment> settings;  ///< Made once, before anything is varied.
    std::optional<std::int64_t> steps; ///< Default: the scenario's. Likewise `seed`.
    std::optional<std::uint64_t> seed;
    std::int64_t replicates = 1;
    std::vector<std::string> measure;        ///< Empty for those that `run` reports.
    std::optional<std::int64_t> averageFrom; ///< Default: the last step alone is measured.
    std::int64_t every = 1;
    std::string stopWhen;
    bool timeSeries = false;
    std::vector<Axis> axes; ///< The first changes most slowly.
    std::vector<Derivation> derived;
    std::optional<Origin> recorded;

    bool operator==(const Sweep&) const = default;
};

} // namespace volery
