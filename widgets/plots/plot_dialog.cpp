#include "widgets/plots/plot_dialog.h"

#include "volery/base/error.h"
#include "volery/metrics/metric.h"
#include "volery/run/plot_names.h"
#include "volery/scenario/vocabulary.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/text.h"
#include "widgets/plots/metric_list.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include <cmath>

namespace volery {

namespace {

QLineEdit* field(const char* name, const QString& text, const QString& placeholder,
                 const QString& tip)
{
    auto* edit = new QLineEdit(text);
    edit->setObjectName(name);
    edit->setPlaceholderText(placeholder);
    edit->setToolTip(plainTip(tip));
    return edit;
}

QComboBox* list(const char* name, const QStringList& items, const QString& tip)
{
    QComboBox* box = choiceList({}, tip, items);
    box->setObjectName(name);
    box->setMaxVisibleItems(20);
    box->setMinimumContentsLength(20);
    return box;
}

/// Whether it is a metric that only groups have, such as "frontness", and names none.
bool needsGroup(const std::string& name)
{
    return !MetricName(name).owner && definitionOf(name).scope == MetricScope::Group;
}

QString textOf(std::optional<double> number)
{
    return number ? numberText(*number, 15) : QString();
}

/// Nothing if it is empty.
std::optional<double> numberIn(const QLineEdit& edit, const QString& what, bool isCount = false)
{
    if (edit.text().trimmed().isEmpty())
        return std::nullopt;
    const std::optional<double> number
        = isCount ? parseCount(edit.text()) : parseNumber(edit.text());
    if (!number)
        throw InputError(
            QObject::tr("%1 must be a number, not \"%2\".").arg(what, edit.text()).toStdString());
    return number;
}

} // namespace

PlotDialog::PlotDialog(const Plot& plot, Scenario setUp, const Schemas& schemas, QWidget& parent)
    : QDialog(&parent)
    , plot_(plot)
    , setUp_(std::move(setUp))
    , schemas_(schemas)
    , metrics_(new MetricList(metricChoices(setUp_, schemas), plot.y))
    , form_(new QFormLayout)
    , kind_(list("kind",
                 {tr("Over time"), tr("Over steps"), tr("Against a metric"),
                  tr("Against a parameter"), tr("Histogram")},
                 tr("What lies along the plot")))
    , abscissa_(list("x", {}, tr("Choose one, or type the path of any number")))
    , histogram_(list("histogram", {}, tr("The value that each agent has at the present step")))
    , byGroup_(new QCheckBox(tr("A curve for each group")))
    , title_(field("title", QString::fromStdString(plot.title), tr("none"),
                   tr("Shown above the plot")))
    , smoothing_(field("smoothing",
                       plot.smoothing > 0 ? QString::number(plot.smoothing) : QString(),
                       tr("none; %1 for a flow").arg(flowSmoothing),
                       tr("Show the mean over this many steps, up to each step")))
    , settle_(field(
          "settle", numberText(100 * plot.settle, 12), "50",
          tr("How much of the start of each level its mean leaves out, while the flock settles")))
    , minimum_(field("minimum", textOf(plot.minimum), tr("to fit"), tr("The lowest value to show")))
    , maximum_(
          field("maximum", textOf(plot.maximum), tr("to fit"), tr("The highest value to show")))
    , help_(plainLabel({}, "quiet"))
{
    setWindowTitle(plot.y.empty() && !plot.histogram ? tr("Add plot") : tr("Change plot"));
    layOut();
    byGroup_->setChecked(plot.byGroup);
    byGroup_->setToolTip(tr("Measure each group as if it were alone, in its own colour"));
    for (const std::string& metric : metricsWithHistograms()) {
        histogram_->addItem(QString::fromStdString(quantityOf({metric}).label));
        if (plot.histogram && metric == histogramMetric(plot))
            histogram_->setCurrentIndex(histogram_->count() - 1);
    }
    kind_->setCurrentIndex(int(kindOf(plot)));
    showKind();
    connect(kind_, &QComboBox::currentIndexChanged, this, &PlotDialog::showKind);
    connect(metrics_, &QTreeWidget::currentItemChanged, this, [this] {
        setRole(*help_, "quiet");
        help_->setText(metrics_->help());
    });
    metrics_->setFocus();
}

void PlotDialog::accept()
{
    try {
        setUp_.plots = {entered()};
        recheckKeys(keysOf(setUp_.plots[0]));
        checkPlotNames(setUp_, schemas_);
        plot_ = PlotDesign(setUp_.plots[0], setUp_, schemas_).plot;
        QDialog::accept();
    } catch (const InputError& error) {
        setRole(*help_, "title");
        help_->setText(QString(error.what()).remove("plot.0."));
    }
}

PlotDialog::Kind PlotDialog::kind() const
{
    return Kind(kind_->currentIndex());
}

PlotDialog::Kind PlotDialog::kindOf(const Plot& plot) const
{
    if (plot.histogram)
        return Kind::Histogram;
    if (plot.x == "time" || plot.x == "step")
        return plot.x == "time" ? Kind::Time : Kind::Step;
    return metricOnX(plot, setUp_, schemas_) ? Kind::Metric : Kind::Parameter;
}

void PlotDialog::layOut()
{
    form_->addRow(tr("&Show"), kind_);
    form_->addRow(tr("&Against"), abscissa_);
    form_->addRow(tr("&Of"), histogram_);
    form_->addRow(QString(), byGroup_);
    form_->addRow(tr("S&moothing (steps)"), smoothing_);
    form_->addRow(tr("S&ettling (%)"), settle_);
    form_->addRow(tr("M&inimum"), minimum_);
    form_->addRow(tr("Ma&ximum"), maximum_);
    form_->addRow(tr("&Title"), title_);
    help_->setWordWrap(true);
    help_->setAlignment(Qt::AlignBottom);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &PlotDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* side = new QVBoxLayout;
    side->addLayout(form_);
    side->addWidget(help_, 1);
    side->addWidget(buttons);
    auto* whole = new QHBoxLayout(this);
    whole->setSpacing(14);
    whole->addWidget(metrics_, 5);
    whole->addLayout(side, 6);
    resize(680, 480);
}

void PlotDialog::showKind()
{
    const bool isHistogram = kind() == Kind::Histogram;
    metrics_->setEnabled(!isHistogram);
    form_->setRowVisible(abscissa_, kind() == Kind::Metric || kind() == Kind::Parameter);
    form_->setRowVisible(histogram_, isHistogram);
    form_->setRowVisible(smoothing_, !isHistogram && kind() != Kind::Parameter);
    form_->setRowVisible(settle_, kind() == Kind::Parameter);
    offerAbscissas();
    setRole(*help_, "quiet");
    help_->setText(kind() == Kind::Parameter ? tr(
                       "Ramp the parameter, or drag its slider while the run plays. The plot shows "
                       "the mean at each level, on the way up and on the way down.")
                                             : QString());
}

void PlotDialog::offerAbscissas()
{
    std::vector<Quantity> choices;
    if (kind() == Kind::Parameter) {
        choices = parameterChoices(setUp_, schemas_);
    } else if (kind() == Kind::Metric) {
        for (const MetricSection& section : metricChoices(setUp_, schemas_))
            choices.insert(choices.end(), section.metrics.begin(), section.metrics.end());
        std::erase_if(choices, [](const Quantity& each) { return needsGroup(each.name); });
    }
    if (kind() == kindOf(plot_) && std::ranges::count(choices, plot_.x, &Quantity::name) == 0)
        choices.push_back({plot_.x, plot_.x});

    abscissa_->clear();
    abscissa_->setEditable(kind() == Kind::Parameter);
    abscissa_->setInsertPolicy(QComboBox::NoInsert);
    for (const Quantity& choice : choices) {
        abscissa_->addItem(QString::fromStdString(choice.label),
                           QString::fromStdString(choice.name));
        abscissa_->setItemData(abscissa_->count() - 1,
                               plainTip(QString::fromStdString(choice.help)), Qt::ToolTipRole);
    }
    abscissa_->setCurrentIndex(std::max(abscissa_->findData(QString::fromStdString(plot_.x)), 0));
}

Plot PlotDialog::entered() const
{
    Plot plot{.title = title_->text().trimmed().toStdString(),
              .byGroup = byGroup_->isChecked(),
              .minimum = numberIn(*minimum_, tr("The minimum")),
              .maximum = numberIn(*maximum_, tr("The maximum"))};
    if (kind() == Kind::Histogram) {
        plot.histogram = metricsWithHistograms().at(histogram_->currentIndex());
        return plot;
    }
    plot.y = metrics_->ticked();
    if (plot.y.empty())
        throw InputError("Tick at least one metric.");
    plot.byGroup = plot.byGroup || std::ranges::any_of(plot.y, needsGroup);

    if (kind() == Kind::Time || kind() == Kind::Step) {
        plot.x = kind() == Kind::Time ? "time" : "step";
    } else {
        const QString typed = abscissa_->currentText().trimmed();
        const bool isChosen = typed == abscissa_->itemText(abscissa_->currentIndex());
        const int index = isChosen ? abscissa_->currentIndex()
                                   : abscissa_->findText(typed, Qt::MatchFixedString);
        plot.x = (index < 0 ? typed : abscissa_->itemData(index).toString()).toStdString();
    }
    if (kind() == Kind::Parameter) {
        plot.settle = numberIn(*settle_, tr("The settling")).value_or(100 * Plot{}.settle) / 100;
        if (plot.settle < 0 || plot.settle > 0.99)
            throw InputError("The settling must be from 0 to 99%.");
    } else {
        const double steps = numberIn(*smoothing_, tr("The smoothing"), true).value_or(0);
        if (steps < 0 || steps > 1e15 || steps != std::floor(steps))
            throw InputError("The smoothing must be a whole number of steps.");
        plot.smoothing = std::int64_t(steps);
    }
    return plot;
}

} // namespace volery
