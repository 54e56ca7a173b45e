#include "widgets/controls/ranged_field.h"

#include "widgets/controls/text.h"

namespace volery {

RangedField::RangedField(const QString& name, const QString& tip, Kind kind, const Range& allowed)
    : NumberField(kind == Kind::Whole)
{
    setAccessibleName(name);
    setToolTip(plainTip(tip));
    fillWithDigits();
    connect(this, &NumberField::emptied, this,
            [this, name] { emit misread(tr("%1 needs a number.").arg(name)); });
    connect(this, &NumberField::entered, this, [=, this](double typed) {
        const auto refuse = [&](const QString& rule) {
            emit misread(tr("%1 must be %2, not %3.").arg(name, rule, numberText(typed, 9)));
        };
        if (kind == Kind::Whole && typed != std::round(typed)) {
            refuse(tr("a whole number"));
        } else if (typed < allowed.min) {
            refuse(tr("at least %1").arg(numberText(allowed.min, 9)));
        } else if (typed > allowed.max) {
            refuse(tr("at most %1").arg(numberText(allowed.max, 9)));
        } else {
            setValue(typed);
            emit changed();
        }
    });
}

} // namespace volery
