#include "widgets/recording/range_rows.h"

#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/ranged_field.h"
#include "widgets/controls/text.h"
#include "widgets/document/playback.h"
#include "widgets/recording/jobs.h"

#include <QFormLayout>
#include <QPushButton>

namespace volery {

RangeRows::RangeRows(const Playback& playback, QFormLayout& form)
    : QObject(&form)
    , playback_(playback)
    , first_(addRow(form, tr("Fro&m step"), tr("The first step to take")))
    , last_(
          addRow(form, tr("&To step"), tr("The last step. It may lie beyond the timeline's end.")))
{
    const std::int64_t end = playback.extent().end.step;
    first_->setValue(0);
    last_->setValue(double(end > 0 ? end : playback.snapshot()->scenario->steps));
}

RangedField* RangeRows::addRow(QFormLayout& form, const QString& label, const QString& tip)
{
    auto* field
        = new RangedField(QString(label).remove('&'), tip, RangedField::Kind::Whole, {0, 1e15});
    auto* now = new QPushButton(tr("Now"));
    now->setProperty("role", "field");
    now->setAutoDefault(false);
    now->setToolTip(tr("Take the step that the window shows"));
    now->setFocusPolicy(Qt::NoFocus);
    form.addRow(label, followedBy(field, now));
    connect(field, &RangedField::changed, this, &RangeRows::changed);
    connect(field, &RangedField::misread, this, &RangeRows::misread);
    connect(now, &QPushButton::clicked, this, [this, field] {
        finishTyping();
        field->setValue(double(playback_.snapshot()->step));
        emit changed();
    });
    return field;
}

StepRange RangeRows::range(std::int64_t every) const
{
    return {first_->whole(), last_->whole(), every};
}

QString RangeRows::fault() const
{
    if (first_->whole() <= last_->whole())
        return {};
    return tr("The last step, %1, comes before the first, %2.")
        .arg(countText(last_->whole()), countText(first_->whole()));
}

QString RangeRows::remark() const
{
    const std::int64_t end = playback_.extent().end.step;
    if (last_->whole() <= end)
        return {};
    return tr(" A copy of the run goes on beyond step %1.").arg(countText(end));
}

} // namespace volery
