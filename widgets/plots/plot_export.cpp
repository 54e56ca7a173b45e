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

/// A plot is 130 mm wide.
constexpr QSize cellSize{470, 310};
constexpr QSize widestCell{720, 210};

QString originOf(const PlottedRun& pinned)
{
    return QString::fromStdString(pinned.name + ": " + pinned.origin).simplified();
}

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
        page.footer << originOf(pinned);
    page.enclosures = {{"Scenario", scenario}};
    page.seed = figure.present.state.scenario->seed;
    return page;
}

void writeTables(PlotExport& job, const PlotRequest& request, const std::string& scenario,
                 Outputs& outputs)
{
    // The further tables of an export have no saved run of their own.
    const bool isAgain = isFinishedOutput(job.file, FileKind::PlotTable);
    std::vector<std::pair<PlotTable, OutputFile*>> opened;
    for (const PlotTable table : tablesOf(job.plots)) {
        const std::string name
            = job.file.stem().string() + (table == PlotTable::Levels ? "-levels.csv" : "-bins.csv");
        opened.emplace_back(table,
                            &outputs.open(opened.empty() ? job.file : job.file.parent_path() / name,
                                          isAgain ? FileKind::Overwriting : FileKind::PlotTable));
    }
    OutputFile& savedRun = outputs.open(savedRunOf(job.file), FileKind::SavedRun);

    for (const auto& [table, file] : opened)
        writePlotTable(*file, table, job.plots, request);
    for (const PlottedRun& pinned : job.pinned)
        savedRun.write("# Pinned as " + originOf(pinned).toStdString() + '\n');
    savedRun.write(scenario);
}

} // namespace

std::vector<std::string> PlotExport::write(const Schemas& schemas)
{
    const std::string ending = folded(file.extension().string());
    if (ending != ".pdf" && ending != ".png" && ending != ".csv") {
        throw InputError(
            fmt::format("Plots cannot be written to {}: its name must end in .pdf, .png or .csv.",
                        file.filename().string()));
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
    Outputs outputs(inputs);
    if (ending == ".csv") {
        writeTables(*this, request, scenario, outputs);
    } else {
        OutputFile& output = outputs.open(file, FileKind::Figure);
        const FigurePage page = pageOf(*this, request, scenario);
        const QByteArray bytes = ending == ".pdf" ? page.pdf() : page.png();
        output.write({bytes.constData(), std::size_t(bytes.size())});
    }
    reportProgress("Writing the file", 1.0); // The last moment at which to cancel.
    return outputs.commit();
}

} // namespace volery
