#include "widgets/plots/plot_keeper.h"

#include "volery/metrics/metric.h"
#include "volery/run/plot_names.h"
#include "volery/scenario/lists.h"
#include "volery/scenario/paths.h"
#include "widgets/document/document.h"

namespace volery {

namespace {

std::string prefixOf(ItemKind kind)
{
    return std::string(nameOf(kind)) + '.';
}

/// `name`, a metric or a path, once an item has gone from one name to another.
std::string renamed(const std::string& name, ItemKind kind, const std::string& from,
                    const std::string& to)
{
    if (std::ranges::count(name, '.') > 1) {
        const std::string old = prefixOf(kind) + from + '.';
        return name.starts_with(old) ? prefixOf(kind) + to + '.' + name.substr(old.size()) : name;
    }
    const MetricName parts(name);
    const bool isOfZone = definitionOf(name).isOfZone();
    const bool isIts = parts.owner == from && kind == (isOfZone ? ItemKind::Zone : ItemKind::Group);
    return isIts ? to + '.' + std::string(parts.metric) : name;
}

std::size_t curvesIn(const std::vector<Plot>& plots)
{
    std::size_t count = 0;
    for (const Plot& plot : plots)
        count += plot.y.size();
    return count;
}

/// All about a scenario that its plots depend on.
struct PlotSubjects {
    std::map<ItemReference, std::string> names;
    std::vector<std::string> colours;
    std::vector<ZoneKind> zoneKinds;
    std::vector<bool> abscissasExist;
    bool operator==(const PlotSubjects&) const = default;
};

class PlotKeeper : public QObject {
public:
    PlotKeeper(Document& document, QObject* parent)
        : QObject(parent)
        , document_(document)
    {
        connect(&document, &Document::opened, this, [this] {
            chosen_ = given_ = document_.setUp().plots;
            subjects_ = subjectsNow();
        });
        connect(&document, &Document::setUpChanged, this, &PlotKeeper::follow,
                Qt::QueuedConnection);
    }

private:
    PlotSubjects subjectsNow() const
    {
        const Scenario& setUp = document_.setUp();
        PlotSubjects subjects;
        const auto note = [&](ItemKind kind, const auto& items) {
            for (const auto& item : items)
                subjects.names[{kind, item.id}] = labelOf(item);
        };
        note(ItemKind::Group, setUp.groups);
        note(ItemKind::Zone, setUp.zones);
        for (const Group& group : setUp.groups)
            subjects.colours.push_back(group.colour);
        for (const Zone& zone : setUp.zones)
            subjects.zoneKinds.push_back(zone.kind);
        for (const Plot& plot : chosen_) {
            // There may be thousands of these, so they count only where they are plotted.
            if (plot.x.starts_with(prefixOf(ItemKind::Wall)))
                note(ItemKind::Wall, setUp.walls);
            if (plot.x.starts_with(prefixOf(ItemKind::Marker)))
                note(ItemKind::Marker, setUp.markers);
            if (plot.x.find('.') != std::string::npos)
                subjects.abscissasExist.push_back(namesValue(setUp, document_.schemas(), plot.x));
        }
        return subjects;
    }

    void follow()
    {
        if (document_.setUp().plots != given_) {
            chosen_ = given_ = document_.setUp().plots;
            subjects_ = subjectsNow();
        }
        const PlotSubjects subjects = subjectsNow();
        if (subjects == subjects_)
            return;
        rename(subjects);
        const PlotSubjects before = std::exchange(subjects_, subjectsNow());

        const std::vector<Plot> plots = possiblePlots();
        const bool showsGroups = std::ranges::any_of(plots, [](const Plot& plot) {
            return plot.byGroup || std::ranges::any_of(plot.y, [](const std::string& name) {
                       return MetricName(name).owner.has_value();
                   });
        });
        if (plots == given_ && !showsGroups)
            return;
        const History::Outcome outcome = document_.presentation().setPlots(plots);
        if (outcome == History::Outcome::Cancelled)
            subjects_ = before; // So the next change tries again.
        if (outcome != History::Outcome::Made)
            return;
        if (curvesIn(plots) < curvesIn(std::exchange(given_, document_.setUp().plots)))
            emit document_.remarked(
                tr("A curve has left the plots, since what it showed is gone."));
    }

    void rename(const PlotSubjects& subjects)
    {
        for (const auto& [item, name] : subjects.names) {
            const auto former = subjects_.names.find(item);
            if (former == subjects_.names.end() || former->second == name)
                continue;
            for (Plot& plot : chosen_) {
                plot.x = renamed(plot.x, item.kind, former->second, name);
                for (std::string& metric : plot.y)
                    metric = renamed(metric, item.kind, former->second, name);
            }
        }
    }

    std::vector<Plot> possiblePlots() const
    {
        Scenario trial = document_.setUp();
        const auto isPossible = [&](Plot plot) {
            trial.plots = {std::move(plot)};
            try {
                checkPlotNames(trial, document_.schemas());
                return true;
            } catch (const InputError&) {
                return false;
            }
        };
        std::vector<Plot> plots;
        for (Plot plot : chosen_) {
            std::erase_if(plot.y, [&](const std::string& metric) {
                return !isPossible({.y = {metric}, .byGroup = plot.byGroup});
            });
            if ((plot.histogram || !plot.y.empty()) && isPossible(plot))
                plots.push_back(std::move(plot));
        }
        return plots;
    }

    Document& document_;
    std::vector<Plot> chosen_; ///< As last chosen, with whatever has gone since.
    std::vector<Plot> given_;  ///< What the document has made of them.
    PlotSubjects subjects_;
};

} // namespace

void keepPlotsInStep(Document& document, QObject& owner)
{
    new PlotKeeper(document, &owner);
}

} // namespace volery
