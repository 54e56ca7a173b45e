#pragma once

#include <QObject>

#include <filesystem>
#include <memory>

class QAction;
class QMenu;

namespace volery {

class Document;
class ExperimentWindow;
class FileCommands;
class Playback;
class SweepMenu;
struct Scenario;

/// Opens the Experiment window, and brings the runs that are chosen there into the main one.
class ExperimentCommands : public QObject {
public:
    ExperimentCommands(Document& document, Playback& playback, FileCommands& files, QMenu& menu,
                       QWidget& window);
    ~ExperimentCommands() override;

    QAction& action() { return *action_; }

    /// A sweep's file or folder.
    void open(const std::filesystem::path& path);

private:
    void show();
    void replay(const Scenario& scenario);

    Document& document_;
    Playback& playback_;
    FileCommands& files_;
    QWidget& window_;
    QAction* action_;
    std::unique_ptr<ExperimentWindow> experiment_; ///< Without a parent, so either can be in front.
    SweepMenu* menu_ = nullptr;
};

} // namespace volery
