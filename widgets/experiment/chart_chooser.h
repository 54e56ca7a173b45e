#pragma once

#include "volery/sweep/chart.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QHBoxLayout;

namespace volery {

/// The lists above a chart, which say what it shows.
class ChartChooser : public QWidget {
    Q_OBJECT

public:
    /// `experiment` must outlive it.
    explicit ChartChooser(const Experiment& experiment);

    const ChartChoice& choice() const { return choice_; }

signals:
    void changed();

private:
    QWidget* addList(QHBoxLayout& row, QComboBox* list);
    void addLevels(QHBoxLayout& row, std::size_t axis);
    void setAlong(std::size_t axis);
    void setAcross(std::optional<std::size_t> axis);
    void showChoice();

    const Experiment& experiment_;
    ChartChoice choice_;
    QComboBox* along_;
    QComboBox* across_;
    QCheckBox* map_;
    std::vector<QWidget*> levels_; ///< By axis.
};

} // namespace volery
