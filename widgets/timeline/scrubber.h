#pragma once

#include <QWidget>

#include <cstdint>
#include <optional>

namespace volery {

class Playback;

/// The timeline's track: its events, and a handle at the present step to drag along it. The run
/// rests while the handle is held.
class Scrubber : public QWidget {
public:
    explicit Scrubber(Playback& playback);

    /// Where a step lies, in the widget's own coordinates.
    double xOf(std::int64_t step) const;

    QSize sizeHint() const override { return {400, 24}; }
    QSize minimumSizeHint() const override { return {60, 24}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Hold {
        std::int64_t lastStep = 0; ///< The track's scale stays as it was.
        bool wasPlaying = false;
    };

    std::int64_t lastStep() const;
    std::int64_t stepAt(double x) const;
    void dragTo(double x);
    QString tipAt(double x) const;
    void paintMarks(QPainter& painter, double middle) const;

    Playback& playback_;
    std::optional<Hold> hold_;
    std::int64_t sought_ = 0;
};

} // namespace volery
