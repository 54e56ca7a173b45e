#pragma once

#include "widgets/film/legend_plate.h"
#include "widgets/film/scale_plate.h"
#include "widgets/viewport/overlay.h"

namespace volery {

/// It hides when there is nothing to say.
class Legend : public Overlay {
public:
    explicit Legend(QWidget* viewport);

    void describe(const Depiction& shown, const Camera& camera, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;

    LegendPlate plate_;
};

class ScaleBar : public Overlay {
public:
    explicit ScaleBar(QWidget* viewport);

    void measure(const Camera& camera, const Theme& theme);

private:
    void paintContents(QPainter& painter, const QRect& area) const override;

    ScalePlate plate_;
};

} // namespace volery
