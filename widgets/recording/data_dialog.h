#pragma once

#include "widgets/controls/form_dialog.h"
#include "widgets/recording/jobs.h"

class QComboBox;
class QTreeWidget;

namespace volery {

class RangedField;
class RangeRows;

/// Chooses the steps of a trajectory or a table of metrics, and then its file. It deletes itself.
class DataDialog : public FormDialog {
public:
    enum class Content { Trajectories, Metrics };

    /// `run` is the run with all its edits so far. If `take` returns a reason, the dialog stays and
    /// shows it.
    DataDialog(Content content, const Document& document, const Playback& playback,
               const Scenario& run, std::function<QString(const DataExport&)> take,
               QWidget& window);

private:
    void proceed() override;
    void listMetrics(const Scenario& run);
    void review();
    StepRange range() const;
    std::vector<std::string> metrics() const;

    const Document& document_;
    const Playback& playback_;
    std::vector<std::filesystem::path> inputs_;
    std::function<QString(const DataExport&)> take_;
    RangeRows* range_ = nullptr;
    RangedField* every_;
    QComboBox* format_ = nullptr;    ///< For trajectories.
    QTreeWidget* metrics_ = nullptr; ///< For metrics.
};

} // namespace volery
