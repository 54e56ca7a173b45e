#pragma once

#include "volery/sweep/loading.h"
#include "widgets/experiment/sweep_draft.h"

#include <QMainWindow>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace volery {

class Document;
class NoticeBoard;
class ResultsPane;
class SweepForm;
class SweepJob;
class SweepResults;

/// Sets a sweep up, runs it and shows its results. A new sweep is of the open scenario as it stands
/// when it is started. One that is resumed, or was opened from a file, has its own copy. Closing
/// the window does not stop it.
class ExperimentWindow : public QMainWindow {
    Q_OBJECT

public:
    ExperimentWindow(const Document& document, const Catalogue& catalogue);
    ~ExperimentWindow() override;

    // These throw InputError or RunError, and then leave all as it was.
    void startAfresh();
    void open(const std::filesystem::path& fileOrFolder);
    void save(const std::filesystem::path& file);
    void exportFigure(const std::filesystem::path& file);

    /// For the names of its files.
    QString name() const;

    bool isRunning() const { return job_ != nullptr; }
    bool canBeSaved() const { return draft_.experiment() != nullptr; }
    bool hasFigure() const;

    /// False once it has been changed, until it is saved or started.
    bool isFormKept() const { return isFormKept_; }

    NoticeBoard& notices() const;

signals:
    void started();
    void statusChanged();
    void runChosen(const volery::Scenario& scenario);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* sidePanel();
    void checkAtRest() const;
    void followOpenScenario();
    bool hasOpenOneChanged() const;
    bool hasRunsLeft() const;
    void catchUpWithDocument();
    bool chooseScenario();
    void adopt(const Experiment& experiment);
    void revise();
    const SweepResults* resultsOfDraft() const;
    void showStatus();
    void proceed();
    void start(const std::filesystem::path& folder, bool retriesFailed);
    void followStarted(const std::filesystem::path& folder);
    void chooseRun(std::int64_t run);

    const Document& document_;
    const Catalogue& catalogue_;
    SweepDraft draft_;
    bool isFormKept_ = true;
    bool followsDocument_ = true;
    bool isBehindDocument_ = false; ///< It follows, but has runs left of the scenario as it was.
    Scenario openOneSeen_;          ///< As it stood when the sweep's scenario was last chosen.
    ExperimentTexts texts_;
    QTimer documentRests_;
    SweepJob* job_ = nullptr;

    SweepForm* form_;
    ResultsPane* pane_;
    QLabel* verdict_;
    QProgressBar* bar_;
    QPushButton* proceed_;
};

} // namespace volery
