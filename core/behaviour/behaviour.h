#pragma once

#include "volery/behaviour/work.h"

namespace volery {

/// How many agents the code now being compiled handles at once.
#if defined(__AVX512F__)
constexpr int laneCount = 16;
#elif defined(__AVX2__)
constexpr int laneCount = 8;
#else
constexpr int laneCount = 4;
#endif

/// A model of how agents move. It declares its parameters, columns, fields and metrics while it is
/// constructed, and is const from then on: one instance serves many simulations and threads.
///
/// A step calls `steer`, moves the agents, calls `react`, carries out the requests, and calls
/// `feed` and then `evolve`.
class Behaviour {
public:
    virtual ~Behaviour();
    Behaviour(const Behaviour&) = delete;
    Behaviour& operator=(const Behaviour&) = delete;

    const Declaration& declaration() const { return declaration_; }
    int lanes() const { return lanes_; }

    /// Works out what depends on the set-up alone, for `View::prepared`. The view has no agents,
    /// field values or time. It is called after every edit, so it should reuse what still holds of
    /// its `previous` result, which may be null; but the outcome must not depend on that.
    virtual std::shared_ptr<const Prepared>
    prepare(const View& view, const std::shared_ptr<const Prepared>& previous) const;

    /// What the user should know about the run as it stands. Asked at the start, when `prepare` has
    /// a new result, and now and then. No text is passed on twice.
    virtual std::vector<std::string> warnings(const View& view) const;

    /// Adds to a field that is new, and so holds zeros.
    virtual void sow(const View& view, const FieldBand& band) const;

    /// Sets the columns of agents that are new to this behaviour: placed, born, or switched to it.
    virtual void welcome(const View& view, const Rows& rows) const;

    /// Gives each agent its next velocity and heading, from the state before the step.
    virtual void steer(const View& view, const Chunk& chunk) const = 0;

    /// Lets agents that have survived their move deposit, die or give birth.
    virtual void react(const View& view, const Rows& rows, Requests& requests) const;

    /// Adds to a field in place, at each step.
    virtual void feed(const View& view, const FieldBand& band) const;

    /// Sets every cell of the band from the field as it was, by diffusion or decay, say. By default
    /// it stays as it is.
    virtual void evolve(const View& view, const FieldBand& band) const;

    /// A declared metric over one group or all agents; nothing if it is undefined.
    virtual std::optional<double> measure(const View& view, MetricKey metric,
                                          std::optional<int> group) const;

protected:
    explicit Behaviour(BehaviourSchema schema, int lanes = laneCount);

    /// A slider that is left out covers the allowed range, and a section that is left out is that
    /// of the parameter before.
    Parameter number(ParameterSchema parameter);
    Parameter integer(ParameterSchema parameter);
    Parameter flag(ParameterSchema parameter);
    Parameter choice(ParameterSchema parameter);

    /// Has no value until the user sets one: ask `has` before reading it.
    Parameter optionalNumber(ParameterSchema parameter);

    /// A picture file that the user may name, for `View::picture`.
    Parameter picture(ParameterSchema parameter);

    /// The number that gives agents their speed at the start. Every behaviour has one.
    Parameter startSpeed(ParameterSchema parameter);

    /// The engine finds neighbours up to the largest radius, which also links clusters.
    Radius radiusAllRound(ParameterSchema parameter);
    Radius radiusInView(ParameterSchema parameter);

    /// Says that an agent within one radius counts for none that is declared later. The inspector
    /// then lists each neighbour once.
    void treatRadiiAsZones() { declaration_.radiiAreZones = true; }

    /// The whole angle, in degrees, that every `radiusInView` is limited to.
    Parameter fieldOfView(ParameterSchema parameter);

    /// The link distance of a behaviour without radii, for a start with too few agents to measure
    /// one.
    Parameter linkDistance(ParameterSchema parameter);

    /// A flag that allows one agent in each cell of `field`. An agent whose move ends in a cell
    /// that was held before the step, or that it loses in a draw, stays where it is with a random
    /// heading, and is `View::heldBack`. New agents need a free cell too.
    Parameter exclusiveCells(FieldKey field, ParameterSchema parameter);

    /// A flag under which agents breed until the world is full, so the default capacity is small.
    Parameter fillsCapacity(Parameter parameter)
    {
        return declaration_.fillsCapacity.emplace(parameter);
    }

    /// Promises that no call but `measure` and `warnings` reads a row other than those that it is
    /// given. Agents are then updated in place, which is faster.
    void ignoreOthers() { declaration_.ignoresOthers = true; }

    /// Gives the arrow that `Batch::show` reports under `name` its colour: "#rrggbb", or that of
    /// the parameter that governs the rule. The inspector lists rules in this order.
    void rule(std::string name, std::string colour);
    void rule(std::string name, Parameter governor);

    ColumnKey column(ColumnSchema column);
    FieldKey field(FieldSchema field);
    MetricKey metric(MetricSchema metric);

private:
    Parameter declare(ParameterType type, ParameterSchema parameter);

    Declaration declaration_;
    int lanes_;
};

/// A plugin's one entry point. `VOLERY_BEHAVIOUR` defines it.
const Behaviour& pluginBehaviour();

} // namespace volery

/// Write this once in a plugin, outside any namespace, with its behaviour's class.
#define VOLERY_BEHAVIOUR(...)                                                                      \
    const volery::Behaviour& volery::pluginBehaviour()                                             \
    {                                                                                              \
        static const __VA_ARGS__ behaviour;                                                        \
        return behaviour;                                                                          \
    }
