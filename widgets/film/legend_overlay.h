#pragma once

#include "widgets/film/overlay.h"
#include "widgets/scene/legend_entry.h"

namespace volery {

struct Camera;
struct FrameData;

/// Says what the picture's colours mean.
class LegendOverlay : public Overlay {
public:
    /// False if it looks as it did.
    bool describe(const std::vector<LegendEntry>& entries, const QFontMetrics& metrics);

    /// For a screen reader.
    QString inWords() const;

    /// In the picture's lower right corner, or in another if it would hide the inspected agent.
    QPoint placeIn(const Camera& camera, const FrameData& shown) const;

    void paintContents(QPainter& painter, const QRect& area) const override;

private:
    struct Line {
        LegendEntry::Kind kind = LegendEntry::Kind::Dots;
        QString label;
        QString low;
        QString high;
        std::vector<Colour> colours;
        bool operator==(const Line&) const = default;
    };

    static Line lineFor(const LegendEntry& entry, const QFontMetrics& metrics);
    static int heightOf(const Line& line, const QFontMetrics& metrics);
    static int widthOfKey(const Line& line, const QFontMetrics& metrics);
    static void paintKey(QPainter& painter, const Line& line, const QRect& area);
    static void paintScale(QPainter& painter, const Line& line, const QRect& area);

    std::vector<Line> lines_;
};

} // namespace volery
