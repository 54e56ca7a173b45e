#include "widgets/film/still.h"

#include "volery/base/error.h"
#include "volery/base/output_file.h"
#include "volery/behaviour/loader/catalogue.h"
#include "volery/engine/version.h"
#include "volery/run/frame_source.h"
#include "volery/run/provenance.h"
#include "widgets/film/frame_painter.h"

#include <QBuffer>

#include <fmt/core.h>

namespace volery {

Still::Still(FilmPlan plan, const Catalogue& catalogue)
    : plan_(std::move(plan))
    , catalogue_(catalogue)
    , shotMaker_(plan_, catalogue)
    , painter_(std::make_unique<FramePainter>(plan_, catalogue))
{
}

Still::~Still() = default;

void Still::observe(const State& state)
{
    shotMaker_.observe(state);
}

void Still::record(FrameSource& source)
{
    plot(source.state(), source.workers());
}

QImage Still::picture(const Snapshot& state, const std::filesystem::path& file)
{
    plot(*state, Workers(1));
    const QImage& frame = painter_->paint(shotMaker_.shotOf(state));
    return labelled(frame, plan_.run, runText(plan_.run, *state, catalogue_.schemas(), file),
                    state->step, state->scenario->seed);
}

std::vector<std::string> Still::takeWarnings()
{
    return painter_->takeWarnings();
}

void Still::plot(const State& state, const Workers& workers)
{
    if (std::exchange(plotted_, state.step) != state.step)
        shotMaker_.plot(state, workers);
}

QImage labelled(const QImage& frame, const Scenario& run, const std::string& toml,
                std::int64_t step, std::uint64_t seed)
{
    QImage image = frame.convertToFormat(QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.setText("Title", QString::fromStdString(runSummary(run, step)));
    image.setText("Software", QString::fromStdString(fmt::format("Volery {}", programVersion())));
    image.setText("Seed", QString::number(seed));
    image.setText("Step", QString::number(step));
    image.setText("Scenario", QString::fromStdString(toml));
    return image;
}

void writePng(const QImage& image, OutputFile& file)
{
    constexpr int quickly = 70; // As a quality. It sets the effort of packing, and loses nothing.
    QBuffer bytes;
    if (!image.save(&bytes, "PNG", quickly))
        throw RunError(fmt::format("there is not enough memory for {}.", file.path().string()));
    file.write({bytes.data().constData(), std::size_t(bytes.size())});
}

} // namespace volery
