#pragma once

#include "volery/behaviour/senses.h"
#include "volery/behaviour/surroundings.h"
#include "volery/behaviour/turning.h"

namespace volery {

namespace detail {

template <int D>
[[gnu::noinline, gnu::cold]] void listNeighbours(const Declaration& declaration,
                                                 const Senses<D>& self)
{
    std::vector<Reach> innerZones;
    for (const Radius& radius : declaration.radii) {
        const Reach reach = self.reach(radius);
        Explanation::Neighbours found{.radiusKey = declaration.schema.parameters[radius.index].key,
                                      .radius = unpacked(reach.radius)[0],
                                      .fieldOfView = unpacked(self.fieldOfView(radius.sight))[0]};
        self.forEachNeighbour([&](const Neighbour<D>& other) {
            const auto takesIn = [&](const Reach& zone) {
                return unpacked(where(other.isWithin(zone), Lanes(1)))[0] != 0;
            };
            if (!takesIn(reach) || std::ranges::any_of(innerZones, takesIn))
                return;
            const Vec3 offset = self.inspected(other.offset);
            found.centre += offset;
            if (++found.count <= self.explanation()->mostListed) {
                found.ids.push_back(self.view().id[other.row]);
                found.offsets.push_back(offset);
            }
        });
        found.centre = found.centre / std::max(static_cast<double>(found.count), 1.0);
        self.explanation()->neighbours.push_back(std::move(found));
        if (declaration.radiiAreZones)
            innerZones.push_back(reach);
    }
}

template <typename Model>
void steerFlock(const Model& model, Parameter wallRange, Parameter wallWeight, const View& view,
                const Chunk& chunk)
{
    steerBatches(view, chunk, [&]<int D>(const Batch<D>& batch) {
        const Senses<D> self(batch, model.declaration());
        if (self.explanation() != nullptr)
            listNeighbours(model.declaration(), self);

        typename Model::template Kernel<D> kernel{model, self};
        self.forEachNeighbour([&](const Neighbour<D>& other) { kernel.meet(other); });
        return kernel.decide(surroundingsOf(batch, wallRange, wallWeight));
    });
}

} // namespace detail

/// Puts the neighbour loop, walls and markers round a flocking model. `Model` is a `Behaviour` that
/// leaves out `steer` and has a kernel, written once for any dimension and number of lanes:
///
///     template <int D>
///     struct Kernel {
///         Kernel(const Model& model, const Senses<D>& self);   // start the sums
///         void meet(const Neighbour<D>& other);                // take in one neighbour
///         Motion<D> decide(const Surroundings<D>& around);
///     };
///
/// `meet` is also given agents that are too far away, and each agent itself. Which ones depends on
/// the number of lanes, so every sum must be masked by `other.isWithin`.
template <typename Model>
class Flocking final : public Model {
public:
    Flocking()
    {
        this->rule("walls", wallWeight_);
        this->rule("predators", "#e0344c");
        this->rule("attractors", "#a58cf0");
    }

    void steer(const View& view, const Chunk& chunk) const override
    {
        detail::steerFlock<Model>(*this, wallRange_, wallWeight_, view, chunk);
    }

private:
    Parameter wallRange_ = this->number(
        {.key = "wall_range",
         .initial = 40,
         .allowed = {0, 1e9},
         .slider = {0, 200},
         .unit = "length",
         .help = "Agents steer away from walls and reflecting edges that are nearer than this. "
                 "The default is at most a tenth of the world's shorter side.",
         .section = "Walls",
         .initialShareOfWorld = 0.1});
    Parameter wallWeight_ = this->number(
        {.key = "wall_weight",
         .initial = 0.5,
         .allowed = {0, 1e6},
         .slider = {0, 3},
         .help
         = "The push away from a wall when touching it. It fades to nothing at the wall range.",
         .colour = "#cc79a7"});
};

} // namespace volery
