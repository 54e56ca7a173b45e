#include "widgets/film/plot_band.h"

#include "volery/base/error.h"
#include "volery/plots/plot_plan.h"
#include "volery/plots/replay.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/models.h"
#include "widgets/controls/theme.h"
#include "widgets/film/plot_sheet.h"

#include <set>

namespace volery {

struct PlotBand::Parts {
    const Schemas& schemas;
    std::vector<Plot> wanted;
    Format format;
    std::vector<Plotter> plots;
    std::vector<std::string> distributed;
    std::optional<PastMeter> meter;
    std::set<ItemId> groups; ///< That the plots know of.
    PlottedRun run;
    std::vector<EventMark> switches;
    std::shared_ptr<const Scenario> scenario; ///< Of the last step.
    std::int64_t step = 0;

    void plan(const Scenario& named)
    {
        const PlotPlan plan(named, schemas);
        plots = std::vector<Plotter>(plan.designs().begin(), plan.designs().end());
        distributed = plan.distributed();
        meter.emplace(plan.columns(), named, schemas);
        run.series.watch(plan.columns());
    }

    /// A group that is made during a live film gets its curves.
    void followGroups(const Scenario& now)
    {
        bool hasNew = false;
        for (const Group& group : now.groups)
            hasNew = groups.insert(group.id).second || hasNew;
        if (!hasNew || std::ranges::none_of(wanted, &Plot::byGroup))
            return;
        Scenario named = now;
        named.plots = wanted;
        try {
            plan(named);
        } catch (const InputError&) {
            wanted.clear(); // The plots name something that is gone, so keep the old ones.
        }
    }
};

PlotBand::PlotBand(const Scenario& run, const Schemas& schemas, Format format)
    : parts_(new Parts{schemas, run.plots, std::move(format)})
{
    parts_->plan(run);
    forEachStage(run, schemas, [this](const Scenario& stage) {
        for (const Group& group : stage.groups)
            parts_->groups.insert(group.id);
    });
}

PlotBand::~PlotBand() = default;

void PlotBand::observe(const State& state)
{
    Parts& parts = *parts_;
    const std::shared_ptr<const Scenario> before = std::exchange(parts.scenario, state.scenario);
    const std::int64_t step = std::exchange(parts.step, state.step);
    if (parts.run.series.size() > 0 && before->behaviour != state.scenario->behaviour) {
        parts.switches.push_back(
            {step, step, behaviourOf(*state.scenario, parts.schemas).title, true});
    }
    std::erase_if(parts.switches,
                  [&](const EventMark& mark) { return mark.firstStep >= state.step; });
}

void PlotBand::add(const State& state, const Workers& workers)
{
    observe(state);
    Parts& parts = *parts_;
    MetricSeries& series = parts.run.series;
    if (series.size() == 0 || double(state.step) <= series.steps().back())
        parts.run.rampStarts.clear();
    parts.run.noteRampsOf(*state.scenario);
    parts.followGroups(*state.scenario);
    series.cutAfter(state.step - 1);
    series.add(parts.meter->measure(state, workers));
    parts.run.distributions = distributionsOf(state, parts.distributed);
}

QImage PlotBand::picture()
{
    Parts& parts = *parts_;
    const Format& format = parts.format;
    const QRect area({}, format.size / format.pixelRatio);
    const int count = int(parts.plots.size());
    const bool isRoomy = area.height() >= 140 && area.width() / count >= 250;
    PlotLook look = PlotLook::of(*format.theme, scaledFont(format.font, isRoomy ? 1.16 : 0.85));
    look.lineWidth = isRoomy ? 2 : 1.4;
    look.markerSize = isRoomy ? 4.5 : 3;

    PlotRequest request{.run = &parts.run, .marks = parts.switches, .glides = true};
    if (parts.scenario)
        request.ramps = parts.scenario->ramps;
    const bool hasTwoRows = count > 1 && area.height() > 2 * area.width() / count;
    const QMargins margins = isRoomy ? QMargins(12, 8, 12, 5) : QMargins(4, 3, 4, 0);
    PlotSheet sheet{area.marginsRemoved(margins), hasTwoRows ? (count + 1) / 2 : count, look};
    sheet.setPlots(parts.plots, request);
    QImage image(format.size, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(format.theme->window);
    sheet.paint(image, format.pixelRatio);
    return image;
}

} // namespace volery
