#pragma once

#include "widgets/recording/record_settings.h"

#include <QObject>

class QFormLayout;
class QSize;

namespace volery {

class RangedField;

/// The rows of a form that say how a film or a still looks.
class FilmRows : public QObject {
    Q_OBJECT

public:
    /// `viewportSize` is offered among the sizes. A still has no format or rate.
    FilmRows(RecordSettings settings, const QSize& viewportSize, bool isStill, QFormLayout& form);

    const RecordSettings& settings() const { return settings_; }

signals:
    void changed();
    void misread(const QString& reason);

private:
    void addSize(const QSize& viewportSize, QFormLayout& form);
    void addPace(QFormLayout& form);
    void addLook(QFormLayout& form);

    template <typename Number>
    RangedField* fieldFor(Number& member, const QString& name, const QString& tip,
                          const Range& allowed);

    RecordSettings settings_;
};

} // namespace volery
