#pragma once

#include "volery/scenario/items.h"

#include <QWidget>

class QTableWidget;
class QTableWidgetItem;

namespace volery {

/// A ramp's own points, to retype, add to and delete. They stay in order of step.
class RampTable : public QWidget {
    Q_OBJECT

public:
    RampTable();

    /// Signals nothing. There must be at least one.
    void setPoints(std::vector<Ramp::Point> points);
    const std::vector<Ramp::Point>& points() const { return points_; }

signals:
    void changed();
    void misread(const QString& reason);

private:
    void enter(const QTableWidgetItem* cell);
    void add();
    void remove();
    void fill();

    QTableWidget* table_;
    std::vector<Ramp::Point> points_;
};

} // namespace volery
