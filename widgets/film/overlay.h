#pragma once

#include <QFontMetrics>

class QPainter;

namespace volery {

struct Theme;

/// A small overlay of words and keys that lies over the picture, in the window and in films alike.
class Overlay {
public:
    static constexpr int margin = 10; ///< From the picture's edges.
    static constexpr QMargins padding{9, 5, 9, 5};

    /// At the painter's origin. It leaves the painter with the pen for text.
    static void paintBlank(QPainter& painter, const QSize& size, const Theme& theme);

    virtual ~Overlay() = default;

    /// Empty while there is nothing to show.
    const QSize& contents() const { return contents_; }
    QSize size() const { return contents_.grownBy(padding); }

    /// At the painter's origin, in the font that it was measured in.
    void paint(QPainter& painter, const Theme& theme) const;
    virtual void paintContents(QPainter& painter, const QRect& area) const = 0;

protected:
    void fitRound(const QSize& contents) { contents_ = contents; }

private:
    QSize contents_;
};

} // namespace volery
