#pragma once

#include "widgets/scene/legend_entry.h"
#include "widgets/viewport/overlay.h"

namespace volery {

struct Camera;
struct Depiction;

/// Says what the picture's colours mean, in words too for a screen reader. It hides when there is
/// nothing to say.
class Legend : public Overlay {
public:
    explicit Legend(QWidget* viewport);

    void describe(const std::vector<LegendEntry>& entries, const Theme& theme);

    /// Goes to the viewport's lower right corner, or to another if it would hide the inspected
    /// agent.
    void place(const Depiction* shown, const Camera& camera, int margin);

private:
    struct Line {
        LegendEntry::Kind kind = LegendEntry::Kind::Dots;
        QString label;
        QString low;
        QString high;
        std::vector<Colour> colours;
        bool operator==(const Line&) const = default;
    };

    Line lineFor(const LegendEntry& entry) const;
    int heightOf(const Line& line) const;
    int widthOfKey(const Line& line) const;
    void paintContents(QPainter& painter, const QRect& area) const override;
    void paintKey(QPainter& painter, const Line& line, const QRect& area) const;
    void paintScale(QPainter& painter, const Line& line, const QRect& area) const;

    std::vector<Line> lines_;
};

} // namespace volery
