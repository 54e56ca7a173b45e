#pragma once

#include "widgets/controls/form_dialog.h"
#include "widgets/panels/rampable.h"

#include <QElapsedTimer>

class QCheckBox;
class QComboBox;

namespace volery {

class Document;
class Playback;
class RampForm;
class RampPreview;

/// Adds, changes and removes the ramp of one number, while the run goes on.
class RampEditor : public FormDialog {
public:
    RampEditor(Document& document, Playback& playback, QWidget& window);

    /// Comes up with the ramp that drives `number`, or a suggestion for one. Without a number, it
    /// takes the last that was shown, or the behaviour's first.
    void offer(const std::optional<Rampable>& number = {});

private:
    void proceed() override;
    void listMetrics();
    void load();
    void review();
    void measureSpeed();
    void followRun();
    void addPlot();

    const Rampable& number() const;
    std::int64_t now() const;
    Ramp ramp() const;
    QString summary() const;

    Document& document_;
    Playback& playback_;
    std::vector<Rampable> numbers_;
    std::optional<Ramp> loaded_; ///< The ramp in force when the form was filled.
    std::string sprintPath_;     ///< Of the ramp that is being run at full speed.

    QElapsedTimer clock_;
    std::int64_t stepAtClockStart_ = 0;
    std::optional<double> fullSpeed_; ///< As last measured, in steps a second.

    QComboBox* numberList_;
    RampPreview* preview_;
    RampForm* form_;
    QCheckBox* sprints_;
    QCheckBox* plots_;
    QComboBox* metric_;
    QPushButton* remove_;
};

} // namespace volery
