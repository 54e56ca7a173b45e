#pragma once

#include "widgets/ramps/ramp_plan.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;

namespace volery {

class RampTable;
class RangedField;

/// The fields that shape a ramp and say when it starts.
class RampForm : public QWidget {
    Q_OBJECT

public:
    RampForm();

    /// Signals nothing. Without `start`, it starts now.
    void display(const RampPlan& plan, std::optional<std::int64_t> start, const std::string& unit);

    const RampPlan& plan() const { return plan_; }
    std::int64_t start(std::int64_t now) const;

    /// Shows the present step, while that is the start.
    void follow(std::int64_t now);

signals:
    void changed();
    void misread(const QString& reason);

private:
    void connectFields();
    void showPlan();

    RampPlan plan_;
    QFormLayout* form_;
    QComboBox* course_;
    QComboBox* between_;
    RangedField* from_;
    RangedField* to_;
    QLabel* unit_;
    RangedField* levels_;
    RangedField* stepsAtEach_;
    RangedField* stepsEachWay_;
    RampTable* table_;
    RangedField* start_;
    QCheckBox* isNow_;
};

} // namespace volery
