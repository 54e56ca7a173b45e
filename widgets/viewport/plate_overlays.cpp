#include "widgets/viewport/plate_overlays.h"

#include "widgets/scene/depiction.h"

namespace volery {

Legend::Legend(QWidget* viewport)
    : Overlay(viewport)
{
    setObjectName("legend");
}

void Legend::describe(const Depiction& shown, const Camera& camera, const Theme& theme)
{
    const bool hasChanged = plate_.describe(shown.legend, fontMetrics());
    if (hasChanged)
        setAccessibleName(plate_.inWords());
    if (shown.legend.empty())
        hide();
    else if (hasChanged || !isShownIn(theme))
        showContents(plate_.contents(), theme);
    move(plate_.placeIn(camera, shown));
}

void Legend::paintContents(QPainter& painter, const QRect& area) const
{
    plate_.paintContents(painter, area);
}

ScaleBar::ScaleBar(QWidget* viewport)
    : Overlay(viewport)
{
}

void ScaleBar::measure(const Camera& camera, const Theme& theme)
{
    if (plate_.measure(camera, fontMetrics()) || !isShownIn(theme))
        showContents(plate_.contents(), theme);
    move(plate_.placeIn(camera));
}

void ScaleBar::paintContents(QPainter& painter, const QRect& area) const
{
    plate_.paintContents(painter, area);
}

} // namespace volery
