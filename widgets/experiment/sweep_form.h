#pragma once

#include "volery/sweep/sweep.h"
#include "widgets/experiment/variable_choices.h"

#include <QWidget>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace volery {

class MetricList;
class VariableRow;

/// All that a sweep's file can say, as a form.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    explicit SweepForm(const Schemas& schemas);

    /// Offers this scenario's values and metrics, and keeps what has been filled in.
    void setScenario(const Scenario& scenario);

    /// Names it as the main window's, or else offers to take that in its place.
    void setIsOpenScenario(bool isTheOpenOne);

    void display(const Sweep& sweep);

    /// A first sweep of that scenario.
    void suggest();

    /// Whether it says more than `suggest` did.
    bool wasEdited() const { return wasEdited_; }

    /// Throws InputError.
    Sweep sweep() const;

signals:
    void changed();
    void openScenarioWanted();

private:
    QLineEdit* addField(QFormLayout& form, QLineEdit* field);
    VariableRow* addRow();
    void addUnusedVariable();
    void removeRow(VariableRow* row);
    void listMetrics(std::vector<std::string> ticked);
    void orderTabs();

    const Schemas& schemas_;
    Scenario scenario_;
    std::vector<VariableChoice> choices_;
    std::string description_;
    std::vector<VariableRow*> rows_;
    bool wasEdited_ = false;

    QLineEdit* title_ = nullptr;
    QLabel* scenarioName_;
    QPushButton* takeOpen_;
    QVBoxLayout* rowPlace_;
    QPushButton* add_;
    QLineEdit* replicates_ = nullptr;
    QLineEdit* steps_ = nullptr;
    QLineEdit* seed_ = nullptr;
    QLineEdit* stopWhen_ = nullptr;
    QLineEdit* averageFrom_ = nullptr;
    QLineEdit* every_ = nullptr;
    QCheckBox* timeSeries_;
    MetricList* metrics_ = nullptr;
};

} // namespace volery
