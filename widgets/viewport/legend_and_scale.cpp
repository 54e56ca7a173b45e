#include "widgets/viewport/legend_and_scale.h"

#include "widgets/scene/frame_builder.h"

namespace volery {

Legend::Legend(QWidget* viewport)
    : OverlayWidget(viewport)
{
    setObjectName("legend");
}

void Legend::describe(const FrameData& shown, const Camera& camera, const Theme& theme)
{
    const bool hasChanged = overlay_.describe(shown.legend, fontMetrics());
    if (hasChanged)
        setAccessibleName(overlay_.inWords());
    if (shown.legend.empty())
        hide();
    else if (hasChanged || !isShownIn(theme))
        showContents(overlay_.contents(), theme);
    move(overlay_.placeIn(camera, shown));
}

void Legend::paintContents(QPainter& painter, const QRect& area) const
{
    overlay_.paintContents(painter, area);
}

ScaleBar::ScaleBar(QWidget* viewport)
    : OverlayWidget(viewport)
{
}

void ScaleBar::measure(const Camera& camera, const Theme& theme)
{
    if (overlay_.measure(camera, fontMetrics()) || !isShownIn(theme))
        showContents(overlay_.contents(), theme);
    move(overlay_.placeIn(camera));
}

void ScaleBar::paintContents(QPainter& painter, const QRect& area) const
{
    overlay_.paintContents(painter, area);
}

} // namespace volery
