#pragma once

#include "volery/scenario/value.h"
#include "widgets/panels/setting.h"

#include <QWidget>

namespace volery {

/// Shows one value and asks for another. It never keeps a value of its own, so whatever is refused
/// springs back with the next `display`.
class Control : public QWidget {
    Q_OBJECT

public:
    /// A slider with a number field, a list of choices, a tick box or a file chooser, as the
    /// setting's type says.
    static Control* make(const Setting& setting);

    /// `driven` marks a value that a ramp or an event has set.
    virtual void display(const Value& value, bool driven) = 0;

signals:
    void requested(const volery::Value& value);
    void misread(const QString& reason);

protected:
    Control();
};

} // namespace volery
