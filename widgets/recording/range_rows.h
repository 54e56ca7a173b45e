#pragma once

#include <QObject>

class QFormLayout;

namespace volery {

class Playback;
class RangedField;
struct StepRange;

/// Two rows of a form that choose a part of the timeline. At first it is the whole of it.
class RangeRows : public QObject {
    Q_OBJECT

public:
    /// `playback` must have a run.
    RangeRows(const Playback& playback, QFormLayout& form);

    StepRange range(std::int64_t every) const;

    /// Empty unless the range runs backwards.
    QString fault() const;

    /// Empty unless it goes beyond the timeline.
    QString remark() const;

signals:
    void changed();
    void misread(const QString& reason);

private:
    RangedField* addRow(QFormLayout& form, const QString& label, const QString& tip);

    const Playback& playback_;
    RangedField* first_;
    RangedField* last_;
};

} // namespace volery
