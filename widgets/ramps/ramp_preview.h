#pragma once

#include "volery/scenario/items.h"

#include <QWidget>

namespace volery {

/// A ramp's value against the step, with a line at the present.
class RampPreview : public QWidget {
public:
    RampPreview();

    /// The picture ends at step `end`.
    void display(Ramp ramp, std::int64_t end, std::int64_t now);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Ramp ramp_;
    std::int64_t end_ = 0;
    std::int64_t now_ = 0;
};

} // namespace volery
