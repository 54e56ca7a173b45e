#pragma once

#include "volery/sweep/chart.h"

#include <QTimer>
#include <QWidget>

class QLabel;

namespace volery {

class ChartChooser;
class NoticeBoard;
class SweepView;

/// Follows a sweep's folder, whoever is running it, as a chart.
class ResultsPane : public QWidget {
    Q_OBJECT

public:
    ResultsPane();

    /// Null for none.
    void follow(std::unique_ptr<SweepResults> results);
    const SweepResults* results() const { return results_.get(); }

    /// Takes in what is new now, and not at the next turn.
    void catchUp();

    /// In place of the one that the folder has, since no result depends on it.
    void setTitle(const std::string& title);

    /// What is on show. Only while there are results.
    SweepChart chart() const;

    /// They appear over the chart.
    NoticeBoard& notices() const { return *notices_; }

signals:
    void countsChanged();
    void runChosen(qint64 run);

private:
    void redraw();
    void describePick();
    QString pickText() const;

    /// Gives the folder up if its journal cannot be read, as when another program rewrites it.
    bool reading(const std::function<void()>& action);
    std::optional<std::int64_t> pickedRun() const;

    std::unique_ptr<SweepResults> results_;
    RunCounts drawn_;
    bool hasWarned_ = false;
    std::string title_;
    ChartChooser* chooser_ = nullptr;
    SweepView* view_;
    NoticeBoard* notices_;
    QLabel* readout_;
    QLabel* folder_;
    QTimer turn_;
};

} // namespace volery
