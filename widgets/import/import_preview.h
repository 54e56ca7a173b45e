#pragma once

#include "volery/io/drawings/arrangement.h"
#include "widgets/controls/background_task.h"

#include <QImage>
#include <QTransform>
#include <QWidget>

namespace volery {

/// A picture of an import. The view stays on the whole drawing, whatever is chosen.
struct PreviewPicture {
    QImage image;
    QImage owners;       ///< At each point of the picture, one more than the number of its part.
    QTransform toPixels; ///< From the drawing's units.
};

/// Shows what an import would give, and lets the user point at parts of the drawing.
class ImportPreview : public QWidget {
    Q_OBJECT

public:
    ImportPreview();

    /// `arrangement` is null if the chosen parts make none.
    void display(std::shared_ptr<const Drawing> drawing, const PartChoice& chosen,
                 std::shared_ptr<const WallArrangement> arrangement);

    /// In place of the picture.
    void say(const QString& text);

    void pointAt(const std::vector<std::size_t>& parts);

    /// Where a point of the drawing appears. Nothing while the picture is being made.
    std::optional<QPoint> pixelOf(const Vec2& point) const;

signals:
    void clicked(std::size_t part);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void redraw();
    std::optional<std::size_t> partAt(const QPoint& pixel) const;

    std::shared_ptr<const Drawing> drawing_;
    PartChoice chosen_;
    std::shared_ptr<const WallArrangement> arrangement_;
    QString message_;
    PreviewPicture picture_;
    QImage highlight_;
    std::vector<std::size_t> pointedAt_;
    BackgroundTask painting_;
    BackgroundTask highlighting_;
};

} // namespace volery
