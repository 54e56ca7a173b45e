#include "widgets/film/still.h"

#include "volery/behaviour/catalogue.h"
#include "volery/engine/version.h"
#include "volery/scenario/error.h"
#include "volery/scenario/output_file.h"
#include "widgets/film/frame_painter.h"
#include "widgets/film/run_text.h"

#include <QBuffer>

#include <fmt/core.h>

#include <future>

namespace volery {

QImage photograph(const Snapshot& state, const FilmPlan& plan, const Catalogue& catalogue)
{
    // On a thread of its own, since this one may hold the viewport's OpenGL context.
    const SpareSurface spare = spareSurface();
    const auto take = [&] {
        FramePainter painter(plan, catalogue, spare);
        painter.plot(*state);
        return labelled(painter.paint(Follower(plan).shotOf(state)), plan.run,
                        runText(plan.run, *state, catalogue.schemas()), state->step);
    };
    return std::async(std::launch::async, take).get();
}

QImage labelled(const QImage& frame, const Scenario& run, const std::string& toml,
                std::int64_t step)
{
    QImage image = frame.convertToFormat(QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    image.setText("Title", QString::fromStdString(runSummary(run)));
    image.setText("Software", QString::fromStdString(fmt::format("Volery {}", programVersion())));
    image.setText("Seed", QString::number(run.seed));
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
