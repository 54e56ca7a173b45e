#pragma once

#include <QWidget>

#include <functional>

namespace volery {

struct Theme;

/// A small panel over the viewport, which lets the mouse through.
class OverlayWidget : public QWidget {
public:
    /// Its painter comes with the pen for text.
    using PaintContents = std::function<void(QPainter&, const QRect& area)>;

    OverlayWidget(QWidget* viewport, const char* name, PaintContents paintContents);

    /// Fits the panel round contents of this size, and has it painted afresh.
    void showContents(const QSize& size, const Theme& theme);
    bool isShownIn(const Theme& theme) const { return theme_ == &theme; }

private:
    void paintEvent(QPaintEvent* event) override;

    PaintContents paintContents_;
    const Theme* theme_ = nullptr;
};

} // namespace volery
