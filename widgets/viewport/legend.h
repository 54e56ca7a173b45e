#pragma once

#include "volery/engine/state.h"
#include "widgets/scene/scene_style.h"
#include "widgets/viewport/overlay.h"

namespace volery {

/// Says what the agents' colours mean. It hides when they are all of one group.
class Legend : public Overlay {
public:
    explicit Legend(QWidget* viewport);

    void describe(const State& state, ColourBy by, const Theme& theme);

private:
    struct Contents {
        ColourBy by = ColourBy::Group;
        QStringList labels; ///< One for each group, or else the quantity and the scale's two ends.
        std::vector<Colour> colours;
        bool operator==(const Contents&) const = default;
    };

    QSize sizeOfContents() const;
    void paintContents(QPainter& painter, const QRect& area) const override;
    void paintGroups(QPainter& painter, const QRect& area) const;
    void paintScale(QPainter& painter, const QRect& area) const;
    void paintWheel(QPainter& painter, const QRect& area) const;

    Contents contents_;
};

} // namespace volery
