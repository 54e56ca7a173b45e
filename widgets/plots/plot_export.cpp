#include "widgets/plots/plot_export.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/base/spelling.h"
#include "volery/io/outputs.h"
#include "volery/io/plot_tables.h"
#include "volery/run/provenance.h"
#include "widgets/plots/figure_page.h"

#include <fmt/core.h>

namespace volery {

namespace {

namespace fs = std::filesystem;

/// A plot is 130 mm wide.
constexpr QSize cellSize{470, 310};
constexpr QSize widestCell{720, 210};

FigurePage pageOf(PlotExport& figure, const PlotRequest& request, const std::string& scenario)
{
    // Plots against time alone are stacked, since they share an axis.
    const int count = int(figure.plots.size());
    const bool isStack
        = count > 1 && count <= 5 && std::ranges::all_of(figure.plots, [](const Plotter& plot) {
              return plot.design().kind == Diagram::Kind::OverTime;
          });
    const int columns = isStack ? 1 : count == 3 ? 3 : int(std::ceil(std::sqrt(count)));
    const int rows = (count + columns - 1) / columns;
    const QSize cell = isStack ? widestCell : cellSize;
    FigurePage page({columns * cell.width(), rows * cell.height()}, figure.font);
    page.sheet.columns = columns;
    page.sheet.setPlots(figure.plots, request);
    page.footer << QString::fromStdString(runSummary(figure.present.run));
    for (const PlottedRun& pinned : figure.pinned)
        page.footer << QString::fromStdString(pinned.name + ": " + pinned.origin).simplified();
    page.enclosures = {{"Scenario", scenario}};
    page.seed = figure.present.state.scenario->seed;
    return page;
}

std::string endingOf(const fs::path& file)
{
    return folded(file.extension().string());
}

} // namespace

std::vector<fs::path> PlotExport::files() const
{
    const std::string ending = endingOf(file);
    if (ending == ".pdf" || ending == ".png")
        return {file};
    if (ending != ".csv") {
        throw InputError(
            fmt::format("Plots cannot be written to {}: its name must end in .pdf, .png or .csv.",
                        file.filename().string()));
    }
    std::vector<fs::path> all;
    for (const PlotTable table : tablesOf(plots)) {
        const std::string name
            = file.stem().string() + (table == PlotTable::Levels ? "-levels.csv" : "-bins.csv");
        all.push_back(all.empty() ? file : file.parent_path() / name);
    }
    all.push_back(savedRunOf(file));
    return all;
}

std::vector<std::string> PlotExport::write(const Schemas& schemas)
{
    const std::vector<fs::path> paths = files();
    Outputs outputs(inputs);
    std::vector<OutputFile*> opened;
    opened.reserve(paths.size());
    if (endingOf(file) == ".csv") {
        // The further tables of an export have no saved run of their own.
        const bool isAgain = isFinishedOutput(file, FileKind::PlotTable);
        for (const fs::path& path : std::span(paths).first(paths.size() - 1))
            opened.push_back(
                &outputs.open(path, isAgain ? FileKind::Overwriting : FileKind::PlotTable));
        opened.push_back(&outputs.open(paths.back(), FileKind::SavedRun));
    } else {
        opened.push_back(&outputs.open(file, FileKind::Figure));
    }

    std::vector<std::string> distributed;
    for (const Plotter& plot : plots) {
        for (const PlotDesign::Measure& measure : plot.design().measures) {
            if (plot.design().kind == Diagram::Kind::Histogram)
                distributed.push_back(measure.quantity.name);
        }
    }
    run.distributions = distributionsOf(present.state, distributed);
    PlotRequest request{
        .run = &run, .marks = marks, .ramps = present.run.ramps, .times = times, .glides = true};
    for (const PlottedRun& each : pinned)
        request.ghosts.push_back(&each);

    if (run.series.size() > 0)
        present.run.steps = std::int64_t(run.series.steps().back());
    const std::string scenario = runText(present.run, schemas, file);
    if (const std::string ending = endingOf(file); ending == ".csv") {
        const std::vector<PlotTable> tables = tablesOf(plots);
        for (std::size_t index = 0; index < tables.size(); ++index)
            writePlotTable(*opened[index], tables[index], plots, request);
        for (const PlottedRun& each : pinned) {
            const QString line
                = QString::fromStdString(each.name + ": " + each.origin).simplified();
            opened.back()->write("# Pinned as " + line.toStdString() + '\n');
        }
        opened.back()->write(scenario);
    } else {
        const FigurePage page = pageOf(*this, request, scenario);
        const QByteArray bytes = ending == ".pdf" ? page.pdf() : page.png();
        opened[0]->write({bytes.constData(), std::size_t(bytes.size())});
    }
    reportProgress("Writing the file", 1.0); // The last moment at which to cancel.
    return outputs.commit();
}

} // namespace volery
