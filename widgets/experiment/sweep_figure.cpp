#include "widgets/experiment/sweep_figure.h"

#include "volery/base/spelling.h"
#include "volery/io/outputs.h"
#include "volery/scenario/picture_paths.h"
#include "volery/sweep/sweep_file.h"
#include "widgets/plots/figure_page.h"

#include <fmt/core.h>

namespace volery {

namespace {

/// 160 mm wide.
constexpr QSize figureSize{585, 400};

} // namespace

std::vector<std::string> writeSweepFigure(const std::filesystem::path& file,
                                          const SweepChart& chart, const SweepResults& results,
                                          const QFont& font)
{
    const Experiment& experiment = results.experiment();
    const std::string ending = folded(file.extension().string());
    if (ending != ".pdf" && ending != ".png") {
        throw InputError(
            fmt::format("The figure cannot be written to {}: its name must end in .pdf or .png.",
                        file.filename().string()));
    }
    std::vector<std::filesystem::path> inputs
        = picturesOf(experiment.scenario(), experiment.schemas());
    for (const auto& [name, picture] : experiment.variedPictures())
        inputs.push_back(picture);
    Outputs outputs(std::move(inputs));
    OutputFile& output = outputs.open(file, FileKind::Figure);

    const Sweep& sweep = experiment.sweep();
    const std::string origin
        = fmt::format("{} of {} runs of {} steps, seed {}, Volery {}", results.counts().finished,
                      experiment.runs(), *sweep.steps, *sweep.seed,
                      sweep.recorded.value_or(Sweep::Origin()).version);
    FigurePage page(figureSize, font);
    page.sheet.diagrams = {chart.diagram};
    page.footer << QString::fromStdString(origin);
    page.enclosures = {{"Sweep", toToml(sweep)}, {"Scenario", toToml(experiment.scenario())}};
    page.seed = *sweep.seed;
    const QByteArray bytes = ending == ".pdf" ? page.pdf() : page.png();
    output.write({bytes.constData(), std::size_t(bytes.size())});
    return outputs.commit();
}

} // namespace volery
