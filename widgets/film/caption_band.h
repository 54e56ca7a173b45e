#pragma once

#include "volery/io/video/caption.h"

#include <QFont>

class QPainter;
class QSizeF;

namespace volery {

struct Theme;

/// A run's caption, above the picture of a film. Its first line is the heading. Its height suits
/// every caption that the run's events set, so the picture never moves.
class CaptionBand {
public:
    /// `frame` is in logical pixels. Throws InputError for a placeholder that names nothing.
    /// `resumedAt` is as in a `FilmPlan`.
    CaptionBand(const Scenario& run, const Schemas& schemas, const QFont& font, const QSizeF& frame,
                std::optional<std::int64_t> resumedAt = {});

    /// Zero if the run has no caption.
    double height() const { return height_; }

    /// From the painter's origin.
    void paint(QPainter& painter, const State& state, const Theme& theme) const;

private:
    class Lettering;

    std::map<std::string, Caption> captions_;
    std::string first_;
    std::optional<std::int64_t> resumedAt_;
    QFont font_;
    double width_;
    int headingSize_;
    double height_ = 0;
};

} // namespace volery
