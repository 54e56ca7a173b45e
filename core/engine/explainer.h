#pragma once

#include "volery/behaviour/work.h"
#include "volery/engine/state.h"

namespace volery {

class Catalogue;
class Stepper;

/// How one agent's next velocity comes about. All its vectors are velocities, and
///
///     next = base() + the rules + the limits
///
/// up to the rounding of floats.
struct SteeringBreakdown {
    struct Term {
        std::string name;
        std::string colour; ///< "#rrggbb" of a rule, if it declares one.
        Vec3 vector;
        Vec3 asked; ///< Longer than `vector` if a limit on the force has shortened the rule.
    };
    struct Sight : Explanation::Neighbours {
        std::string colour; ///< Of the radius, if it declares one.
    };

    /// The name of the limit that holds whatever a behaviour leaves unexplained. There is none if
    /// it explains everything.
    static constexpr std::string_view unexplained = "unexplained";

    AgentId id = 0;
    Vec3 position; ///< In the world. This and the heading are those that it steers from.
    Vec3 heading;
    Vec3 velocity;
    Vec3 next;                  ///< The very one that it has after the step.
    bool steersHeading = false; ///< The terms then replace its velocity, and do not add to it.
    bool isRemoved = false;     ///< By a wall, an edge or an exit, in this step.

    std::vector<Term> rules;   ///< In the order declared.
    std::vector<Term> limits;  ///< With noise and contact, in the order in which they act.
    std::vector<Sight> sights; ///< The shortest radius first.
    std::vector<Explanation::Sensor> sensors;

    Vec3 base() const { return steersHeading ? Vec3{} : velocity; }
    Vec3 change() const { return next - velocity; }
};

/// Accounts for agents' next step by running the code that will make it, on copies. It keeps
/// buffers between calls, and is for one thread at a time.
class Explainer {
public:
    struct Request {
        AgentId id = 0;
        std::size_t mostNeighboursListed = SIZE_MAX; ///< For each radius. All are counted.
    };

    Explainer();
    Explainer(Explainer&&) noexcept;
    Explainer& operator=(Explainer&&) noexcept;
    ~Explainer();

    /// In the order asked, without the agents that are dead or that an event of this step removes.
    /// No id may be asked for twice. Throws what the step would: InputError for an event that is
    /// refused, and RunError for a behaviour that fails.
    std::vector<SteeringBreakdown> explain(const State& state, const Catalogue& catalogue,
                                           std::span<const Request> requests);

private:
    std::unique_ptr<Stepper> stepper_;
};

} // namespace volery
