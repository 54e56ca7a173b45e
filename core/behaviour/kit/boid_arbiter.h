#pragma once

#include "volery/behaviour/kit/boid_parameters.h"
#include "volery/behaviour/surroundings.h"

namespace volery {

/// What a boid's rules come to.
template <int D>
struct BoidSteering {
    LaneVector<D> acceleration;

    /// The share of the maximum force that the urgent rules leave under `priority`; otherwise 1.
    Lanes spare = Lanes(1);
};

namespace detail {

/// Combines a boid's rules under a limit on the force. Its functions take them by value and are not
/// inlined, so that in the usual case, a plain sum, the rules stay in registers.
template <int D>
class Arbiter {
public:
    /// In order of priority.
    static constexpr std::array<std::string_view, 6> names{"predators",  "walls",    "separation",
                                                           "attractors", "cohesion", "alignment"};
    using Rules = std::array<Rule<D>, names.size()>;

    static bool onlyAdds(const BoidParameters& model, const Batch<D>& self)
    {
        return !any((self[model.maxForce] > Lanes(0))
                    | (self[model.arbitration] == Lanes(BoidParameters::Average)));
    }

    static LaneVector<D> sumOf(const Rules& rules)
    {
        return zeroVector<D>() + rules[0].vector + rules[1].vector + rules[2].vector
             + rules[3].vector + rules[4].vector + rules[5].vector;
    }

    [[gnu::noinline, VOLERY_FLATTEN]] static BoidSteering<D>
    arbitrate(const BoidParameters& model, const Batch<D>& self, Rules rules)
    {
        average(model, self, rules);
        const Lanes spare = limit(model, self, rules);
        return {sumOf(rules), spare};
    }

    [[gnu::noinline, gnu::cold]] static void show(const BoidParameters& model, const Batch<D>& self,
                                                  Rules asked, Lanes share)
    {
        average(model, self, asked);
        Rules rules = asked;
        limit(model, self, rules);
        for (std::size_t rule = 0; rule < rules.size(); ++rule)
            self.show(names[rule], rules[rule].vector * share, asked[rule].vector * share);
    }

private:
    static constexpr std::size_t urgentRules = 3;

    static void average(const BoidParameters& model, const Batch<D>& self, Rules& rules)
    {
        const Mask lanes = self[model.arbitration] == Lanes(BoidParameters::Average);
        if (!any(lanes))
            return;
        Lanes weight(0);
        for (const Rule<D>& rule : rules)
            weight += rule.weight;
        for (Rule<D>& rule : rules)
            rule.vector = rule.vector / where(lanes & (weight > Lanes(0)), weight, Lanes(1));
    }

    /// Shortens the rules to the maximum force, and returns what is spare.
    static Lanes limit(const BoidParameters& model, const Batch<D>& self, Rules& rules)
    {
        const Lanes maxForce = self[model.maxForce];
        const Mask limited = maxForce > Lanes(0);
        const Mask budgeted
            = limited & (self[model.arbitration] == Lanes(BoidParameters::Priority));
        const Lanes spare = any(budgeted) ? spend(rules, budgeted, maxForce) : Lanes(1);
        if (any(limited & ~budgeted))
            cap(rules, limited & ~budgeted, maxForce);
        return spare;
    }

    static Lanes spend(Rules& rules, const Mask& lanes, const Lanes& maxForce)
    {
        Lanes budget = maxForce;
        Lanes spare(1);
        for (std::size_t place = 0; place < rules.size(); ++place) {
            if (place == urgentRules)
                spare = where(lanes, budget / maxForce, Lanes(1));
            LaneVector<D>& vector = rules[place].vector;
            const auto [way, size] = polar(vector);
            vector = where(lanes & (size > budget), way * budget, vector);
            budget = max(budget - size, Lanes(0));
        }
        return spare;
    }

    static void cap(Rules& rules, const Mask& lanes, const Lanes& maxForce)
    {
        const Lanes size = polar(sumOf(rules)).length;
        for (Rule<D>& rule : rules)
            rule.vector = rule.vector * where(lanes & (size > maxForce), maxForce / size, Lanes(1));
    }
};

} // namespace detail

} // namespace volery
