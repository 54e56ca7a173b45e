#pragma once

#include <QObject>

#include <filesystem>
#include <functional>

class QMenu;

namespace volery {

class ExperimentWindow;

/// The Experiment window's commands, with their dialogs and notices.
class SweepMenu : public QObject {
public:
    explicit SweepMenu(ExperimentWindow& window);

    /// A sweep's file or folder. A notice says why if it cannot be opened.
    void open(const std::filesystem::path& path);

private:
    void addExamples(QMenu& menu);
    void choose(const QString& title, const QString& filter,
                const std::function<void(const std::filesystem::path&)>& take);
    bool mayReplaceForm();
    void save();
    void exportFigure();
    void attempt(const std::function<void()>& action, const QString& whenDone = {});

    ExperimentWindow& window_;
};

} // namespace volery
