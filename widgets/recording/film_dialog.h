#pragma once

#include "widgets/controls/form_dialog.h"
#include "widgets/recording/jobs.h"

#include <filesystem>

class QFormLayout;
class QSlider;

namespace volery {

class FilmRows;
class FramePreview;
class RangeRows;

/// Shows a frame beside the settings that shape it, and keeps those if it is accepted. It deletes
/// itself.
class FilmDialog : public FormDialog {
public:
    enum class Purpose { Settings, Range, Still };

    /// What has been asked for. Settings ask for no file.
    struct Order {
        std::filesystem::path file;
        StepRange range;
        Snapshot state; ///< The one on show when the dialog came up, which `plan` is for.
        FilmPlan plan;
    };

    /// `run` is the run with all its edits so far. If `take` returns a reason, the dialog stays and
    /// shows it.
    FilmDialog(Purpose purpose, RenderPlanner planner, Scenario run,
               std::function<QString(const Order&)> take, QWidget& window);

private:
    void proceed() override;
    void addFolder(QFormLayout& form);
    QLayout* makeScrubber();
    void review();
    QString summary() const;
    void requestPreview(bool withPast = false);
    StepRange range() const;
    FilmPlan planOfPresent() const;

    Purpose purpose_;
    RenderPlanner planner_;
    Snapshot present_;
    FilmPlan presentPlan_;
    std::function<QString(const Order&)> take_;
    std::filesystem::path folder_;
    std::int64_t previewStep_;

    FramePreview* preview_;
    RangeRows* range_ = nullptr;
    FilmRows* rows_ = nullptr;
    QSlider* scrubber_ = nullptr;
    QLabel* scrubbed_ = nullptr;
};

} // namespace volery
