// A behaviour that uses everything that a flocking kernel does not: a field, a column, births,
// deaths and a metric. Its rules are simple enough to work out by hand.

#include "volery/behaviour/turning.h"

#include <numeric>

namespace volery {
namespace {

class Grazer final : public Behaviour {
public:
    Grazer()
        : Behaviour({.name = "grazer",
                     .title = "Grazer",
                     .description = "Wanders, marks the ground, tires, divides and dies."})
    {
    }

    void welcome(const View& view, const Rows& rows) const override
    {
        for (int row = rows.begin; row < rows.end; ++row)
            rows.column(energy_)[row] = view.value(startEnergy_, row);
    }

    void steer(const View& view, const Chunk& chunk) const override
    {
        steerBatches(view, chunk, [this]<int D>(const Batch<D>& self) {
            self.set(energy_, self[energy_] - 1.F);
            const LaneVector<D> heading = withNoise(self, self.heading(), self[wander_]);
            const Lanes speed = self[speed_] / (1.F - self[faulty_]);
            return Motion<D>{heading * speed, heading};
        });
    }

    void react(const View& view, const Rows& rows, Requests& requests) const override
    {
        for (int row = rows.begin; row < rows.end; ++row) {
            requests.deposits(scent_)[row] = view.value(deposit_, row);
            if (view.column(energy_)[row] > 0)
                continue;
            requests.deaths.push_back(row);
            requests.births.insert(requests.births.end(),
                                   static_cast<int>(view.value(children_, row)), {row, 90});
        }
    }

    void evolve(const View& view, const FieldBand& band) const override
    {
        const Field& scent = view.field(band.key, band.group);
        const float kept = 1 - view.parameters->value(decay_);
        for (int cell = band.beginRow * scent.columns; cell < band.endRow * scent.columns; ++cell)
            band.values[cell] = kept * scent.values[cell];
    }

    std::optional<double> measure(const View& view, MetricKey metric,
                                  std::optional<int> group) const override
    {
        if (metric != scentMass_)
            return std::nullopt;
        double mass = 0;
        for (int colony = 0; colony < view.parameters->groups; ++colony) {
            const std::vector<float>& values = view.field(scent_, colony).values;
            if (group.value_or(colony) == colony)
                mass = std::accumulate(values.begin(), values.end(), mass);
        }
        return mass;
    }

private:
    Parameter speed_ = startSpeed({.key = "speed", .initial = 2, .allowed = {0, 100}});
    Parameter wander_ = number({.key = "wander", .initial = 20, .allowed = {0, 180}});
    Parameter startEnergy_ = integer({.key = "energy", .initial = 5, .allowed = {1, 1000}});
    Parameter children_ = integer({.key = "children", .initial = 2, .allowed = {0, 10}});
    Parameter deposit_ = number({.key = "deposit", .initial = 1, .allowed = {0, 10}});
    Parameter decay_ = number({.key = "decay", .allowed = {0, 1}, .perGroup = false});
    Parameter cellSize_ = linkDistance(
        {.key = "cell_size", .initial = 10, .allowed = {1e-3, 1e3}, .perGroup = false});
    Parameter faulty_ = flag({.key = "faulty", .help = "Divides the speed by zero."});
    ColumnKey energy_ = column({.name = "energy"});
    FieldKey scent_ = field({.name = "scent", .cellSize = cellSize_, .perGroup = true});
    MetricKey scentMass_ = metric({.name = "scent_mass"});
};

} // namespace
} // namespace volery

VOLERY_BEHAVIOUR(volery::Grazer)
