#pragma once

#include "widgets/panels/setting_controls.h"

class QPushButton;

namespace volery {

/// A button that shows a colour, and drops down the palette's and a dialog for any other.
class ColourControl : public Control {
public:
    /// The schema's `colour` is the one that is shown while none is set.
    explicit ColourControl(const Setting& setting);

    void display(const Value& value, ValueState valueState) override;

private:
    void chooseOther();

    QPushButton* button_;
    QColor usual_;
    QColor shown_;
};

} // namespace volery
