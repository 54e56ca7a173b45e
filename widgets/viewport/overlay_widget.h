#pragma once

#include <QWidget>

namespace volery {

struct Theme;

/// A small panel over the viewport, which lets the mouse through.
class OverlayWidget : public QWidget {
protected:
    explicit OverlayWidget(QWidget* viewport);

    /// Fits the panel round contents of this size, and has it painted afresh.
    void showContents(const QSize& size, const Theme& theme);
    bool isShownIn(const Theme& theme) const { return theme_ == &theme; }

    /// The painter comes with the pen for text.
    virtual void paintContents(QPainter& painter, const QRect& area) const = 0;

private:
    void paintEvent(QPaintEvent* event) override;

    const Theme* theme_ = nullptr;
};

} // namespace volery
