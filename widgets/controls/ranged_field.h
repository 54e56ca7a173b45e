#pragma once

#include "volery/scenario/schema.h"
#include "widgets/controls/number_field.h"

namespace volery {

/// A dialog's field, which keeps its own number and takes none outside its range.
class RangedField : public NumberField {
    Q_OBJECT

public:
    enum class Kind { Whole, Any };

    /// `name` is what a refusal calls it.
    RangedField(const QString& name, const QString& tip, Kind kind, const Range& allowed);

    std::int64_t whole() const { return std::llround(value()); }

    /// Signals nothing.
    void setValue(double value) { display(value); }

signals:
    void changed();
};

} // namespace volery
