#pragma once

#include <QFrame>

#include <filesystem>
#include <optional>

class QElapsedTimer;
class QLabel;
class QProgressBar;
class QPushButton;
class QToolButton;

namespace volery {

/// One line over the viewport, about a recording or a job.
class JobCard : public QFrame {
    Q_OBJECT

public:
    JobCard();

    /// With a red mark.
    void showRecording(const QString& text);

    /// Without a share, the bar only shows that something goes on.
    void showProgress(const QString& text, std::optional<double> share);

    /// Offers the folder of `file`, if there is one, and leaves after a while or when dismissed.
    void showResult(const QString& text, const std::filesystem::path& file);

    /// Without a text, there is no button.
    void setButton(const QString& text, const QString& tip = {});

    /// Offers to give up what cannot be made again, once `wait` is long enough that a second click
    /// on Stop would not land on it.
    void offerDiscard(const QElapsedTimer& wait);

signals:
    void pressed();

private:
    QLabel* mark_;
    QLabel* text_;
    QProgressBar* bar_;
    QPushButton* button_;
    QToolButton* close_;
};

/// The red disc of a recording in progress.
QIcon recordingMark();

} // namespace volery
