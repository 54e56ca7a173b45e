#include "widgets/recording/data_dialog.h"

#include "volery/base/spelling.h"
#include "volery/metrics/meter.h"
#include "volery/plots/plot_plan.h"
#include "volery/scenario/dry_run.h"
#include "volery/scenario/lists.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/modal_work.h"
#include "widgets/controls/ranged_field.h"
#include "widgets/controls/text.h"
#include "widgets/document/document.h"
#include "widgets/recording/destinations.h"
#include "widgets/recording/range_rows.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QSettings>
#include <QTreeWidget>

namespace volery {

namespace {

constexpr auto trajectoryFormatKey = "record/trajectoryFormat";

/// Those of the whole flock, the `plotted` ones, those of the zones, and those of each group.
std::vector<MetricSchema> furtherMetricsOf(const Scenario& run,
                                           const std::vector<std::string>& plotted,
                                           const Schemas& schemas)
{
    std::set<std::string> ofZones;
    std::vector<std::string> groups;
    forEachChange(run, schemas, [&](const Scenario& stage, std::span<const ItemReference> items) {
        for (const auto& [kind, id] : items) {
            const Zone* zone = kind == ItemKind::Zone ? findItem(stage.zones, id) : nullptr;
            for (const MetricScope scope : {MetricScope::Zone, MetricScope::Exit}) {
                if (!zone || (scope == MetricScope::Exit && zone->kind != ZoneKind::Exit))
                    continue;
                for (const MetricSchema& metric : metricsOfScope(scope, zone->name))
                    ofZones.insert(metric.name);
            }
            if (kind != ItemKind::Group || stage.groups.size() == 1)
                continue;
            for (const Group& group : stage.groups)
                addOnce(groups, group.name);
        }
    });

    std::vector<MetricSchema> metrics;
    const auto offer = [&](const std::vector<std::string>& names) {
        try {
            std::ranges::move(findMetrics(names, run, schemas), std::back_inserter(metrics));
        } catch (const InputError&) {
            return; // Not every world, group or behaviour has every metric.
        }
    };
    offer(namesIn(commonMetrics()));
    for (const std::string& name : plotted)
        offer({name});
    offer({ofZones.begin(), ofZones.end()});
    for (const std::string& group : groups) {
        offer(namesIn(metricsOfScope(MetricScope::Flock, group)));
        offer(namesIn(metricsOfScope(MetricScope::Group, group)));
    }
    return metrics;
}

} // namespace

DataDialog::DataDialog(Content content, const Document& document, const Playback& playback,
                       const Scenario& run, std::function<QString(const DataExport&)> take,
                       QWidget& window)
    : FormDialog(content == Content::Metrics ? tr("Export metrics") : tr("Export trajectories"),
                 tr("Export…"), window)
    , document_(document)
    , playback_(playback)
    , inputs_(inputsOf(document, run))
    , take_(std::move(take))
    , every_(new RangedField(tr("Steps per sample"), tr("The last step is always a sample"),
                             RangedField::Kind::Whole, {1, 1e12}))
{
    setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 14, 14, 14);
    column->setSpacing(8);
    auto* form = new QFormLayout;
    column->addLayout(form);
    range_ = new RangeRows(playback, *form);
    every_->setValue(1);
    form->addRow(tr("A sample &every"), followedBy(every_, plainLabel(tr("steps"), "quiet")));
    if (content == Content::Metrics) {
        listMetrics(run);
        column->addWidget(metrics_, 1);
    } else {
        format_ = choiceList(tr("Format"), tr("What reads it"));
        format_->addItem(tr("CSV, for pandas or R"), "csv");
        format_->addItem(tr("H5MD, for h5py or MDAnalysis"), "h5");
        format_->addItem(tr("Extended XYZ, for OVITO or ASE"), "xyz");
        format_->setCurrentIndex(
            std::max(format_->findData(QSettings().value(trajectoryFormatKey)), 0));
        form->addRow(tr("&Format"), format_);
    }
    column->addWidget(verdict());
    column->addLayout(buttons());
    setMinimumWidth(fontMetrics().averageCharWidth() * 56);
    setFocus();

    connect(range_, &RangeRows::changed, this, &DataDialog::review);
    connect(range_, &RangeRows::misread, this, &DataDialog::refuse);
    connect(every_, &RangedField::changed, this, &DataDialog::review);
    connect(every_, &RangedField::misread, this, &DataDialog::refuse);
    review();
}

void DataDialog::listMetrics(const Scenario& run)
{
    const Schemas& schemas = document_.schemas();
    std::vector<MetricSchema> offered;
    std::size_t usual = 0;
    const auto list = [&, plotted = playback_.plotPlan().watchlist().metrics] {
        offered = findMetrics(defaultMetrics(run, schemas), run, schemas);
        usual = offered.size();
        std::ranges::move(furtherMetricsOf(run, plotted, schemas), std::back_inserter(offered));
    };
    if (!workModally(parentWidget(), windowTitle(), list))
        QMetaObject::invokeMethod(this, &QDialog::reject, Qt::QueuedConnection);

    metrics_ = new QTreeWidget;
    metrics_->setAccessibleName(tr("Metrics"));
    metrics_->setProperty("role", "ticks");
    metrics_->setHeaderHidden(true);
    metrics_->setRootIsDecorated(false);
    metrics_->setMinimumHeight(13 * fontMetrics().height());
    std::set<std::string> listed;
    for (std::size_t index = 0; index < offered.size(); ++index) {
        const MetricSchema& metric = offered[index];
        if (!listed.insert(metric.name).second)
            continue;
        auto* item = new QTreeWidgetItem(metrics_, {QString::fromStdString(metric.name)});
        item->setToolTip(0, plainTip(QString::fromStdString(metric.help)));
        item->setCheckState(0, index < usual ? Qt::Checked : Qt::Unchecked);
    }
    connect(metrics_, &QTreeWidget::itemChanged, this, &DataDialog::review);
}

void DataDialog::review()
{
    if (!range_->fault().isEmpty()) {
        refuse(range_->fault());
        return;
    }
    if (metrics_ && metrics().empty()) {
        refuse(tr("Tick at least one metric."));
        return;
    }
    const QString samples = countText(range().samples());
    approve((metrics_ ? tr("Rows: %1. Metrics: %2.").arg(samples).arg(metrics().size())
                      : tr("Samples: %1. Agents now: %2.")
                            .arg(samples, countText(playback_.snapshot()->agents.count)))
            + range_->remark());
}

void DataDialog::proceed()
{
    const QString suffix = format_ ? format_->currentData().toString() : "csv";
    if (format_)
        QSettings().setValue(trajectoryFormatKey, suffix);
    const OutputChoice choice{OutputKind::Data, windowTitle(), tr("%1 files").arg(suffix.toUpper()),
                              format_ ? "-trajectories" : "-metrics", suffix};
    chooseOutput(*this, nameOf(document_), choice, [this](const std::filesystem::path& file) {
        conclude(take_({file, range(), metrics(), inputs_}));
    });
}

StepRange DataDialog::range() const
{
    return range_->range(every_->whole());
}

std::vector<std::string> DataDialog::metrics() const
{
    std::vector<std::string> names;
    for (int row = 0; metrics_ && row < metrics_->topLevelItemCount(); ++row) {
        if (const QTreeWidgetItem* item = metrics_->topLevelItem(row);
            item->checkState(0) == Qt::Checked)
            names.push_back(item->text(0).toStdString());
    }
    return names;
}

} // namespace volery
