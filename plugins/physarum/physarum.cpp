#include "food_sources.h"
#include "steering.h"
#include "volery/behaviour/diffusion.h"

#include <numeric>

namespace volery {
namespace {

/// The compiler leaves `std::fill` scalar, which shows in a step this short.
void fill(std::span<float> values, float value)
{
    for (; values.size() >= laneCount; values = values.subspan(laneCount))
        Lanes(value).store_unaligned(values.data());
    std::ranges::fill(values, value);
}

/// Jones (2010), "Characteristics of pattern formation and evolution in approximations of Physarum
/// transport networks".
class Physarum final : public PhysarumParameters {
public:
    Physarum() { rule("turn", "#009e73"); }

    std::shared_ptr<const Prepared>
    prepare(const View& view, const std::shared_ptr<const Prepared>& previous) const override
    {
        return std::make_shared<const FoodSources>(view, trail, view.picture(pictureFile),
                                                   static_cast<const FoodSources*>(previous.get()));
    }

    std::vector<std::string> warnings(const View& view) const override
    {
        for (int row = 0; view.world.edges == Edges::Open && row < view.count; ++row) {
            if (view.grid(trail).cellUnder(view.position[0][row], view.position[1][row]) < 0)
                return {
                    "The trail ends at the world's size, and agents beyond it neither follow nor "
                    "leave one. Choose edges other than open to keep them in."};
        }
        return {};
    }

    void sow(const View& view, const FieldBand& band) const override
    {
        if (view.parameters->value(pictureFeeds) == 0)
            addPicture(view, band);
    }

    void steer(const View& view, const Chunk& chunk) const override
    {
        steerBySensors<TrailSteering>(*this, trail, view, chunk);
    }

    void react(const View& view, const Rows& rows, Requests& requests) const override
    {
        float* const amounts = requests.deposits(trail);
        if (view.parameters->isShared(deposit) && view.heldBack == nullptr) {
            fill(std::span(amounts + rows.begin, amounts + rows.end),
                 view.parameters->value(deposit));
        } else {
            for (int row = rows.begin; row < rows.end; ++row) {
                if (view.heldBack == nullptr || view.heldBack[row] == 0)
                    amounts[row] = view.value(deposit, row);
            }
        }

        if (view.parameters->isShared(growth) && view.parameters->value(growth) == 0)
            return;
        for (int row = rows.begin; row < rows.end; ++row) {
            if (view.value(growth, row) != 0)
                grow(view, rows, row, requests);
        }
    }

    void feed(const View& view, const FieldBand& band) const override
    {
        if (view.parameters->value(pictureFeeds) != 0)
            addPicture(view, band);
        view.prepared<FoodSources>()->addFood(view, band);
    }

    void evolve(const View& view, const FieldBand& band) const override
    {
        diffuse(view, band, view.parameters->value(diffusion), view.parameters->value(decay));
    }

    std::optional<double> measure(const View& view, MetricKey which,
                                  std::optional<int> group) const override
    {
        const std::span<const Field> trails
            = group ? std::span(&view.field(trail, *group), 1) : view.fields;
        if (which == trailMass)
            return massOf(trails);
        return coverageOf(trails, view.grid(trail), view.parameters->value(coverageThreshold));
    }

private:
    void addPicture(const View& view, const FieldBand& band) const
    {
        view.prepared<FoodSources>()->addPicture(band, view.parameters->value(pictureStrength));
    }

    void grow(const View& view, const Rows& rows, int row, Requests& requests) const
    {
        const float fullLife = view.value(growthLifetime, row);
        float lifetime = view.lifetime[row];
        double age = view.time - view.birthTime[row];
        if (lifetime == 0) {
            // Counted from when growth began, or switching it on would kill a colony outright.
            lifetime = fullLife;
            rows.add(founderAge, row, view.dt);
            age = rows.column(founderAge)[row];
            if (age + 1e-3 * view.dt >= lifetime) {
                requests.deposits(trail)[row] = 0;
                requests.deaths.push_back(row);
                return;
            }
        }
        if (Draws(view.dice, view.id[row], "growth").uniform() >= 1 - age / lifetime)
            return;

        const int cell = view.grid(trail).cellAt(view.position.at(row));
        const float level = cell < 0 ? 0 : view.field(trail, view.group[row]).values[cell];
        const float life = fullLife * std::max(0.F, 1 - level / view.value(saturation, row));
        if (life >= view.dt)
            requests.births.push_back({.parent = row, .spread = 90, .lifetime = life});
    }

    static double massOf(std::span<const Field> trails)
    {
        std::array<double, 8> sums{}; // side by side, so that no addition waits for the one before
        for (const Field& colony : trails) {
            std::span<const float> rest = colony.values;
            for (; rest.size() >= sums.size(); rest = rest.subspan(sums.size())) {
                for (std::size_t part = 0; part < sums.size(); ++part)
                    sums[part] += rest[part];
            }
            sums[0] = std::accumulate(rest.begin(), rest.end(), sums[0]);
        }
        return std::accumulate(sums.begin(), sums.end(), 0.0);
    }

    static std::optional<double> coverageOf(std::span<const Field> trails, const FieldGrid& grid,
                                            float threshold)
    {
        if (grid.freeCellCount() == 0)
            return std::nullopt;
        int covered = 0;
        for (int cell = 0; cell < grid.cellCount(); ++cell) {
            float level = 0;
            for (const Field& colony : trails)
                level += colony.values[cell];
            covered += static_cast<int>(level > threshold) & static_cast<int>(!grid.isSolid(cell));
        }
        return static_cast<double>(covered) / grid.freeCellCount();
    }
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Physarum)
