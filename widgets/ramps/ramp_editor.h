#pragma once

#include "widgets/panels/rampable.h"

#include <QDialog>
#include <QElapsedTimer>

class QCheckBox;
class QComboBox;
class QLabel;

namespace volery {

class Document;
class Playback;
class RampForm;
class RampPreview;

/// Adds, changes and removes the ramp of one number, while the run goes on.
class RampEditor : public QDialog {
public:
    RampEditor(Document& document, Playback& playback, QWidget& window);

    /// Comes up with the ramp that drives `number`, or a suggestion for one. Without a number, it
    /// takes the last that was shown, or the behaviour's first.
    void offer(const std::optional<Rampable>& number = {});

    void accept() override;

private:
    QLayout* makeButtons();
    void listMetrics();
    void load();
    void review();
    void refuse(const QString& reason);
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
    bool isValid_ = false;

    QElapsedTimer clock_;
    std::int64_t stepAtClockStart_ = 0;
    std::optional<double> fullSpeed_; ///< As last measured, in steps a second.

    QComboBox* numberList_;
    RampPreview* preview_;
    RampForm* form_;
    QCheckBox* sprints_;
    QCheckBox* plots_;
    QComboBox* metric_;
    QLabel* verdict_;
    QPushButton* start_ = nullptr;
    QPushButton* remove_ = nullptr;
};

} // namespace volery
