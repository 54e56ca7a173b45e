#include "widgets/ramps/ramp_form.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/ranged_field.h"
#include "widgets/controls/text.h"
#include "widgets/ramps/ramp_table.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace volery {

namespace {

using enum RangedField::Kind;
constexpr Range anyValue{-1e30, 1e30};
constexpr Range someSteps{1, 1e12};

} // namespace

RampForm::RampForm()
    : form_(new QFormLayout(this))
    , course_(choiceList(tr("Shape"), tr("Where the value goes"),
                         {tr("One way"), tr("There and back"), tr("Own points")}))
    , between_(choiceList(tr("Change"), tr("Whether the value glides, or rests at each level"),
                          {tr("Steadily"), tr("In held levels")}))
    , from_(new RangedField(tr("From"), tr("The first value"), Any, anyValue))
    , to_(new RangedField(tr("To"), tr("The furthest value"), Any, anyValue))
    , unit_(plainLabel({}, "quiet"))
    , levels_(new RangedField(tr("Levels"), tr("How many values, with the first and the furthest"),
                              Whole, {2, RampPlan::mostLevels}))
    , stepsAtEach_(new RangedField(tr("Steps at each"), tr("How long the flock has at each level"),
                                   Whole, someSteps))
    , stepsEachWay_(new RangedField(tr("Steps each way"),
                                    tr("How long it takes from the first value to the furthest"),
                                    Whole, someSteps))
    , table_(new RampTable)
    , start_(new RangedField(tr("Start"), tr("Until this step, the ramp holds its first value"),
                             Whole, {0, 1e15}))
    , isNow_(tickBox(tr("&Now"), tr("Start at whatever step the run has reached by then")))
{
    form_->setContentsMargins({});
    form_->addRow(tr("S&hape"), sideBySide({course_, between_}));
    form_->addRow(tr("&From"), sideBySide({from_, plainLabel(tr("to")), to_, unit_}));
    form_->addRow(tr("&Levels"), sideBySide({levels_, plainLabel(tr("of")), stepsAtEach_,
                                             plainLabel(tr("steps each"))}));
    form_->addRow(tr("O&ver"), sideBySide({stepsEachWay_, plainLabel(tr("steps each way"))}));
    form_->addRow(table_);
    form_->addRow(tr("Starts a&t"), sideBySide({start_, isNow_}));
    connectFields();
}

void RampForm::connectFields()
{
    const auto announce = [this] {
        showPlan();
        emit changed();
    };
    const auto bind = [&]<typename Number>(RangedField* field, Number& member) {
        connect(field, &RangedField::misread, this, &RampForm::misread);
        connect(field, &RangedField::changed, this, [field, &member, announce] {
            member = Number(field->value());
            announce();
        });
    };
    bind(from_, plan_.from);
    bind(to_, plan_.to);
    bind(levels_, plan_.levels);
    bind(stepsAtEach_, plan_.stepsEach);
    bind(stepsEachWay_, plan_.stepsEach);

    connect(course_, &QComboBox::activated, this, [this, announce](int index) {
        plan_.own = plan_.points(0);
        plan_.course = RampPlan::Course(index);
        table_->setPoints(plan_.own);
        announce();
    });
    connect(between_, &QComboBox::activated, this, [this, announce](int index) {
        plan_.setBetween(Ramp::Between(index));
        announce();
    });
    connect(table_, &RampTable::misread, this, &RampForm::misread);
    connect(table_, &RampTable::changed, this, [this] {
        plan_.own = table_->points();
        emit changed();
    });
    connect(start_, &RangedField::misread, this, &RampForm::misread);
    connect(start_, &RangedField::changed, this, [this] {
        isNow_->setChecked(false);
        emit changed();
    });
    connect(isNow_, &QCheckBox::clicked, this, &RampForm::changed);
}

void RampForm::display(const RampPlan& plan, std::optional<std::int64_t> start,
                       const std::string& unit)
{
    plan_ = plan;
    table_->setPoints(plan.points(0));
    isNow_->setChecked(!start);
    start_->setValue(double(start.value_or(0)));
    unit_->setText(QString::fromStdString(unit));
    unit_->setVisible(!unit.empty());
    showPlan();
}

std::int64_t RampForm::start(std::int64_t now) const
{
    return isNow_->isChecked() ? now : start_->whole();
}

void RampForm::follow(std::int64_t now)
{
    if (isNow_->isChecked() && !start_->hasFocus())
        start_->setValue(double(now));
}

void RampForm::showPlan()
{
    course_->setCurrentIndex(int(plan_.course));
    between_->setCurrentIndex(int(plan_.between));
    from_->setValue(plan_.from);
    to_->setValue(plan_.to);
    levels_->setValue(double(plan_.levels));
    stepsAtEach_->setValue(double(plan_.stepsEach));
    stepsEachWay_->setValue(double(plan_.stepsEach));

    const bool isOwn = plan_.course == RampPlan::Course::OwnPoints;
    const bool isHeld = plan_.between == Ramp::Between::Hold;
    form_->setRowVisible(from_->parentWidget(), !isOwn);
    form_->setRowVisible(levels_->parentWidget(), !isOwn && isHeld);
    form_->setRowVisible(stepsEachWay_->parentWidget(), !isOwn && !isHeld);
    form_->setRowVisible(table_, isOwn);
}

} // namespace volery
