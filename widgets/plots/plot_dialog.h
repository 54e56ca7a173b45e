#pragma once

#include "volery/scenario/scenario.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace volery {

class MetricList;

/// Chooses what one plot shows. It closes with OK only on a plot that the set-up can show.
class PlotDialog : public QDialog {
public:
    PlotDialog(const Plot& plot, Scenario setUp, const Schemas& schemas, QWidget& parent);

    /// Once it has been accepted, with every name as the program writes it.
    const Plot& plot() const { return plot_; }

    void accept() override;

private:
    enum class Kind { Time, Step, Metric, Parameter, Histogram };

    Kind kind() const;
    Kind kindOf(const Plot& plot) const;
    void layOut();
    void showKind();
    void offerAbscissas();

    /// Throws InputError.
    Plot entered() const;

    Plot plot_;
    Scenario setUp_;
    const Schemas& schemas_;
    MetricList* metrics_;
    QFormLayout* form_;
    QComboBox* kind_;
    QComboBox* abscissa_;
    QComboBox* histogram_;
    QCheckBox* byGroup_;
    QLineEdit* title_;
    QLineEdit* smoothing_;
    QLineEdit* settle_;
    QLineEdit* minimum_;
    QLineEdit* maximum_;
    QLabel* help_;
};

} // namespace volery
