#pragma once

#include <QObject>

#include <optional>

class QMenu;

namespace volery {

class Document;
class JobBoard;
class Playback;
class PlotStrip;
struct Plot;
struct PlotExport;
struct PlottedRun;

/// The Plots menu, and that of each plot.
class PlotCommands : public QObject {
public:
    PlotCommands(Document& document, Playback& playback, PlotStrip& plots, JobBoard& board,
                 QMenu& menu, QWidget& window);

private:
    std::vector<Plot> shownPlots() const;
    void listPlots();
    void listPinned();
    void addPlotEntries(QMenu& menu, int plot);
    void addPinnedEntries(QMenu& menu, int pinned);

    /// Without a plot, adds one.
    void change(std::optional<int> plot);
    void pin();

    /// Pins `run`, or without one unpins that at `place`, as a step of the history.
    void togglePin(const QString& text, int place, std::optional<PlottedRun> run);

    /// Without a plot, exports them all.
    void chooseAndExport(std::optional<int> plot);
    void write(const std::shared_ptr<PlotExport>& job);

    Document& document_;
    Playback& playback_;
    PlotStrip& plots_;
    JobBoard& board_;
    QWidget& window_;
    QMenu* eachPlot_ = nullptr;
    QMenu* eachPinned_ = nullptr;
    int pins_ = 0;
};

} // namespace volery
