#pragma once

#include <QWidget>

#include <optional>

class QLabel;
class QMenu;

namespace volery {

class Document;
class NumberField;
class Playback;
class Scrubber;

/// The strip under the viewport that moves the run along its timeline.
class TimelineBar : public QWidget {
public:
    /// Its commands go into `menu`.
    TimelineBar(Document& document, Playback& playback, QMenu& menu);

private:
    QList<QAction*> addCommands(QMenu& menu);
    std::int64_t step() const;
    void seek(std::int64_t step);
    void pauseAt(std::int64_t step);
    void goToChange(bool next);
    void refresh();

    Playback& playback_;
    Scrubber* scrubber_;
    NumberField* step_;
    QLabel* end_;
    std::optional<std::int64_t> sought_;
};

} // namespace volery
