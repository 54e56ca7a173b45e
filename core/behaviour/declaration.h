#pragma once

#include "volery/scenario/schema.h"

#include <optional>

namespace volery {

// Declaring something returns a key, by which the behaviour's code reads it later.

struct Parameter {
    int index = 0;
};

enum class Sight { AllRound, FieldOfView };

/// A parameter that says how far neighbours are perceived.
struct Radius : Parameter {
    Sight sight = Sight::AllRound;
};

struct ColumnKey {
    int index = 0;
};

struct FieldKey {
    int index = 0;
};

struct MetricKey {
    int index = 0;
    bool operator==(const MetricKey&) const = default;
};

/// One float per agent, which starts at 0.
struct ColumnSchema {
    std::string name;
    std::string help;
};

/// How the inspector draws the arrow that is shown under this name.
struct RuleSchema {
    std::string name;
    std::string colour; ///< "#rrggbb".
};

/// A grid over the world, which starts at 0.
struct FieldSchema {
    std::string name;
    Parameter cellSize; ///< Not per group. Cells stretch a little, so that a whole number fits.
    bool perGroup = false;
};

/// While the flag is set, a cell of the field holds one agent at most.
struct ExclusiveCells {
    Parameter flag;
    FieldKey field;
};

/// Everything that a behaviour declares. The core owns the state that goes with it.
struct Declaration {
    BehaviourSchema schema;
    std::vector<ColumnSchema> columns;
    std::vector<FieldSchema> fields;
    std::vector<RuleSchema> rules;
    std::vector<Radius> radii;
    std::optional<Parameter> fieldOfView;
    std::optional<Parameter> startSpeed;
    std::optional<Parameter> linkDistance; ///< How far agents without `radii` perceive.
    std::optional<ExclusiveCells> exclusiveCells;
    std::optional<Parameter> fillsCapacity; ///< A flag under which births fill any capacity.
    bool ignoresOthers = false;
    bool radiiAreZones = false;
};

/// What is wrong with a declaration, or nothing.
std::optional<std::string> fault(const Declaration& declaration);

} // namespace volery
