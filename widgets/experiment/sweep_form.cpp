#include "widgets/experiment/sweep_form.h"

#include "volery/base/error.h"
#include "volery/metrics/meter.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/icons.h"
#include "widgets/controls/text.h"
#include "widgets/experiment/typed_values.h"
#include "widgets/experiment/variable_row.h"
#include "widgets/panels/rampable.h"
#include "widgets/plots/metric_list.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace volery {

namespace {

constexpr std::int64_t usualReplicates = 5;

template <typename Whole>
QString textOf(const std::optional<Whole>& number)
{
    return number ? QString::number(*number) : QString();
}

} // namespace

SweepForm::SweepForm(const Schemas& schemas)
    : schemas_(schemas)
    , scenarioName_(plainLabel())
    , takeOpen_(new QPushButton(tr("Use the Open One")))
    , rowPlace_(new QVBoxLayout)
    , add_(new QPushButton(icon("plus"), tr("Add a Variable")))
    , timeSeries_(tickBox(tr("Keep each run's time series"),
                          tr("Write series/RUN.csv in the folder of results")))
{
    scenarioName_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    takeOpen_->setToolTip(plainTip(tr("Sweep the scenario in the main window, as it now stands")));
    auto* scenarioRow = new QHBoxLayout;
    scenarioRow->addWidget(scenarioName_, 1);
    scenarioRow->addWidget(takeOpen_);

    auto* form = new QFormLayout;
    title_ = addField(*form, formField(tr("Title"), tr("For the figure and the folder's name")));
    form->addRow(tr("Scenario"), scenarioRow);
    form->addRow(plainLabel(tr("Vary"), "heading"));
    form->addRow(rowPlace_);
    form->addRow(add_);
    form->addRow(plainLabel(tr("Runs"), "heading"));
    replicates_ = addField(
        *form, formField(tr("Replicates"),
                         tr("Runs of each combination, each with a seed of its own"), "1"));
    steps_ = addField(*form, formField(tr("Steps"), tr("How long a run is, at most")));
    stopWhen_ = addField(*form,
                         formField(tr("Stop when"),
                                   tr("A metric, a comparison and a number, as in population == 0"),
                                   tr("never")));
    seed_
        = addField(*form, formField(tr("Seed"), tr("The seeds of all runs follow from this one")));
    form->addRow(plainLabel(tr("Measure"), "heading"));
    averageFrom_ = addField(*form, formField(tr("Average from step"),
                                             tr("Take the mean over the samples from this step on"),
                                             tr("the last step alone")));
    every_ = addField(*form, formField(tr("Sample every"), tr("Steps between two samples"), "1"));
    form->addRow(timeSeries_);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 12, 12, 4);
    column->addLayout(form);
    listMetrics({});

    connect(this, &SweepForm::changed, this, [this] { wasEdited_ = true; });
    connect(takeOpen_, &QPushButton::clicked, this, &SweepForm::openScenarioWanted);
    connect(timeSeries_, &QCheckBox::clicked, this, &SweepForm::changed);
    connect(add_, &QPushButton::clicked, this, [this] {
        addUnusedVariable();
        emit changed();
    });
}

void SweepForm::setScenario(const Scenario& scenario)
{
    scenario_ = scenario;
    scenario_.events.clear(); // Each look-up would play them through.
    steps_->setPlaceholderText(QString::number(scenario.steps));
    seed_->setPlaceholderText(QString::number(scenario.seed));

    choices_ = variableChoices(scenario_, schemas_);
    for (VariableRow* row : rows_)
        row->relist();
    listMetrics(metrics_->ticked());
}

void SweepForm::setIsOpenScenario(bool isTheOpenOne)
{
    const QString title = QString::fromStdString(scenario_.title).simplified();
    scenarioName_->setText(isTheOpenOne      ? tr("The one in the main window")
                           : title.isEmpty() ? tr("A copy without a title")
                                             : tr("A copy of \"%1\"").arg(title));
    takeOpen_->setHidden(isTheOpenOne);
}

void SweepForm::display(const Sweep& sweep)
{
    title_->setText(QString::fromStdString(sweep.title));
    description_ = sweep.description;
    wasEdited_ = true;
    replicates_->setText(QString::number(sweep.replicates));
    steps_->setText(textOf(sweep.steps));
    seed_->setText(textOf(sweep.seed));
    stopWhen_->setText(QString::fromStdString(sweep.stopWhen));
    averageFrom_->setText(textOf(sweep.averageFrom));
    every_->setText(QString::number(sweep.every));
    timeSeries_->setChecked(sweep.timeSeries);
    listMetrics(sweep.measure);

    qDeleteAll(std::exchange(rows_, {}));
    for (const Axis& axis : sweep.axes) {
        for (const Variable& variable : axis)
            addRow()->display(variable, &variable != &axis.front());
    }
    for (const Derivation& derivation : sweep.derived)
        addRow()->display(derivation);
}

void SweepForm::suggest()
{
    Sweep sweep{.replicates = usualReplicates, .measure = defaultMetrics(scenario_, schemas_)};
    // A count of agents seldom depends on what is varied, so it is not the first to be shown.
    std::ranges::stable_partition(sweep.measure,
                                  [](const std::string& name) { return name != "population"; });
    // A ramp says what the scenario is about, and noise is the usual question otherwise.
    const VariableChoice& first
        = *std::ranges::max_element(choices_, {}, [&](const VariableChoice& choice) {
              return std::pair(rampOn(scenario_, choice.path) != nullptr,
                               choice.path.ends_with(".noise"));
          });
    sweep.axes = {{{first.path, first.levels}}};
    display(sweep);
    wasEdited_ = false;
}

Sweep SweepForm::sweep() const
{
    Sweep sweep{.title = title_->text().trimmed().toStdString(), .description = description_};
    for (const VariableRow* row : rows_)
        row->addTo(sweep);
    sweep.replicates = wholeNumberIn(*replicates_, 1).value_or(1);
    sweep.steps = wholeNumberIn(*steps_, 0);
    sweep.stopWhen = stopWhen_->text().trimmed().toStdString();
    sweep.seed = wholeNumberIn(*seed_, 0);
    sweep.averageFrom = wholeNumberIn(*averageFrom_, 0);
    sweep.every = wholeNumberIn(*every_, 1).value_or(1);
    sweep.timeSeries = timeSeries_->isChecked();
    sweep.measure = metrics_->ticked();
    if (sweep.measure.empty())
        throw InputError(tr("Tick something to measure.").toStdString());
    return sweep;
}

QLineEdit* SweepForm::addField(QFormLayout& form, QLineEdit* field)
{
    form.addRow(field->accessibleName(), field);
    connect(field, &QLineEdit::textEdited, this, &SweepForm::changed);
    return field;
}

VariableRow* SweepForm::addRow()
{
    auto* row = new VariableRow(choices_);
    row->setFirst(rows_.empty());
    rows_.push_back(row);
    rowPlace_->addWidget(row);
    row->show();
    orderTabs();
    connect(row, &VariableRow::changed, this, &SweepForm::changed);
    connect(row, &VariableRow::removalWanted, this, [this, row] { removeRow(row); });
    return row;
}

void SweepForm::addUnusedVariable()
{
    const auto unused = std::ranges::find_if(choices_, [&](const VariableChoice& choice) {
        return std::ranges::count(rows_, choice.path, &VariableRow::path) == 0;
    });
    VariableRow* row = addRow();
    if (unused != choices_.end())
        row->display({unused->path, unused->levels}, false);
}

void SweepForm::removeRow(VariableRow* row)
{
    std::erase(rows_, row);
    add_->setFocus();
    row->hide();
    row->deleteLater();
    if (!rows_.empty())
        rows_.front()->setFirst(true);
    emit changed();
}

void SweepForm::listMetrics(std::vector<std::string> ticked)
{
    delete metrics_;
    metrics_ = new MetricList(metricChoices(scenario_, schemas_), std::move(ticked));
    metrics_->setAccessibleName(tr("Measure"));
    metrics_->setMinimumHeight(150);
    static_cast<QBoxLayout*>(layout())->addWidget(metrics_, 1);
    metrics_->show();
    orderTabs();
    connect(metrics_, &MetricList::itemChanged, this, &SweepForm::changed);
}

/// From top to bottom, whenever the parts were made.
void SweepForm::orderTabs()
{
    QList<QWidget*> parts{title_, takeOpen_};
    for (const VariableRow* row : rows_)
        parts << row->fields();
    parts << add_ << replicates_ << steps_ << stopWhen_ << seed_ << averageFrom_ << every_
          << timeSeries_ << metrics_;
    for (qsizetype index = 1; index < parts.size(); ++index)
        setTabOrder(parts[index - 1], parts[index]);
}

} // namespace volery
