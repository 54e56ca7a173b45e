#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace volery {

class Behaviour;

enum class MarkerKind { Goal, Attractor, Obstacle, Predator, Food };

enum class ParameterType { Number, Integer, Flag, Choice, Picture };

struct Range {
    double min = 0;
    double max = 0;
};

/// All that files, panels and help know about one parameter of a behaviour.
struct ParameterSchema {
    std::string key;
    ParameterType type = ParameterType::Number;
    double initial = 0; ///< The default: 0 or 1 for a flag, an index for a choice.
    Range allowed;      ///< Both ends included.
    Range slider;       ///< The useful part of `allowed`; a number field reaches the rest.
    std::vector<std::string> choices;
    std::string unit;
    std::string help;
    std::string section;   ///< The heading that a panel lists it under.
    std::string colour;    ///< "#rrggbb" of its rule's arrow, if it has one.
    std::string notAbove;  ///< The key of a parameter that this one may not exceed.
    bool perGroup = true;  ///< False if it describes the whole world.
    bool optional = false; ///< It has no value until one is set; a panel offers `initial`.
    /// If above 0, the default is at most this share of the world's shortest side.
    double initialShareOfWorld = 0;
};

struct MetricSchema {
    std::string name;
    std::string unit;
    std::string help;
};

/// What a behaviour tells users about itself.
struct BehaviourSchema {
    std::string name;  ///< As in files: "collective-memory".
    std::string title; ///< As on buttons: "Collective memory".
    std::string description;
    int place = 100; ///< In the toolbar and lists, lowest first.
    std::vector<int> dimensions{2, 3};
    std::vector<MarkerKind> markers; ///< The kinds that it heeds.
    std::vector<ParameterSchema> parameters;
    std::vector<MetricSchema> metrics;

    /// Set by the loader: a digest of the libraries, as they were loaded, of a plugin that did not
    /// come with the program. The engine revision speaks for those that did.
    std::string outsideBuild;

    /// Set by the loader: the code that runs it.
    std::shared_ptr<const Behaviour> implementation;
};

/// The installed behaviours, in toolbar order. A scenario may have others of its own.
using Schemas = std::vector<BehaviourSchema>;

} // namespace volery
