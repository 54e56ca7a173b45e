#pragma once

#include "volery/behaviour/spots.h"

namespace volery {

/// What a sensor reads in or behind a wall, or outside the world.
constexpr float worstReading = -std::numeric_limits<float>::infinity();

namespace detail {

template <std::size_t N>
[[gnu::noinline, gnu::cold]] void listSensors(Explanation& explanation,
                                              std::array<LaneVector<2>, N> offsets,
                                              const std::array<Lanes, N>& readings)
{
    for (std::size_t index = 0; index < N; ++index) {
        const float reading = unpacked(readings[index])[0];
        explanation.sensors.push_back(
            {Batch<2>::inspected(offsets[index]),
             reading > worstReading ? std::optional<double>(reading) : std::nullopt});
    }
}

template <typename Kernel, bool GroupsDiffer, typename Model>
[[VOLERY_FLATTEN, gnu::noinline]] void steerInStages(const Model& model, FieldKey field,
                                                     const View& view, const Chunk& chunk)
{
    // Each stage goes through several batches, so that their waits for memory overlap.
    constexpr std::size_t together = 16;
    std::array<std::optional<Kernel>, GroupsDiffer ? together : 1> kernels;
    std::array<std::array<Spot, Kernel::sensorCount>, together> spots;
    std::array<std::array<Lanes, Kernel::sensorCount>, together> readings;
    const SpotFinder finder(view.grid(field));

    for (std::size_t first = 0; first < chunk.batches.size(); first += together) {
        const auto forEachBatch = [&](const auto& stage) {
            for (std::size_t slot = 0; slot < std::min(together, chunk.batches.size() - first);
                 ++slot) {
                const Batch<2> self(view, chunk, chunk.batches[first + slot]);
                stage(slot, self, kernels[GroupsDiffer ? slot : 0]);
            }
        };
        forEachBatch([&](std::size_t slot, const Batch<2>& self, std::optional<Kernel>& kernel) {
            if (GroupsDiffer || !kernel)
                kernel.emplace(model, self);
            finder.find(
                self, [&kernel](const Batch<2>& batch) { return kernel->aim(batch); }, spots[slot]);
            // Written in the last stage, and read by none before it.
            __builtin_prefetch(chunk.velocity[0] + self.first());
            __builtin_prefetch(chunk.velocity[1] + self.first());
        });
        forEachBatch(
            [&](std::size_t slot, const Batch<2>& self, const std::optional<Kernel>& kernel) {
#pragma GCC unroll 4
                for (int sensor = 0; sensor < Kernel::sensorCount; ++sensor) {
                    const Spot& spot = spots[slot][sensor];
                    readings[slot][sensor]
                        = where(spot.reachable, kernel->read(self, spot), Lanes(worstReading));
                }
            });
        forEachBatch(
            [&](std::size_t slot, const Batch<2>& self, const std::optional<Kernel>& kernel) {
                if (self.explanation() != nullptr)
                    listSensors(*self.explanation(), kernel->aim(self), readings[slot]);
                self.store(kernel->decide(self, readings[slot]));
            });
    }
}

} // namespace detail

/// A body for `Behaviour::steer`, for agents in 2D that steer by sensors in a field's grid:
///
///     struct Kernel {
///         static constexpr int sensorCount = 3;
///         Kernel(const Model& model, const Batch<2>& self);
///         std::array<LaneVector<2>, sensorCount> aim(const Batch<2>& self) const;   // offsets
///         Lanes read(const Batch<2>& self, const Spot& spot) const;
///         Motion<2> decide(const Batch<2>& self, const std::array<Lanes, sensorCount>& readings)
///         const;
///     };
///
/// A kernel may keep parameters and nothing else: it serves many batches if groups do not differ.
template <typename Kernel, typename Model>
void steerBySensors(const Model& model, FieldKey field, const View& view, const Chunk& chunk)
{
    if (std::ranges::count(view.parameters->shared, 0) > 0)
        detail::steerInStages<Kernel, true>(model, field, view, chunk);
    else
        detail::steerInStages<Kernel, false>(model, field, view, chunk);
}

} // namespace volery
