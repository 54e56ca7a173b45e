// Redraws the gallery's pictures, as shots.txt beside them says: `./dev thumbnails [EXAMPLE...]`.

#include "volery/engine/simulation.h"
#include "volery/io/examples.h"
#include "volery/scenario/assignments.h"
#include "volery/scenario/editing.h"
#include "volery/scenario/file.h"
#include "widgets/gallery/card.h"
#include "widgets/scene/framing.h"
#include "widgets/scene/scene.h"
#include "widgets/viewport/opengl.h"

#include <QGuiApplication>
#include <QImage>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

#include <fmt/core.h>

#include <clocale>
#include <fstream>
#include <sstream>

namespace volery {
namespace {

constexpr QSize size{480, 320};
constexpr int oversampling = 2;
constexpr int quality = 91; ///< Up to 90, Qt halves the resolution of colours.

struct Shot {
    std::int64_t step = 0;
    ViewSettings view;
};

Shot shotOf(const Example& example, Scenario scenario, const Schemas& schemas)
{
    const std::filesystem::path list = thumbnailOf(example).replace_filename("shots.txt");
    std::ifstream lines(list);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        std::string word;
        std::int64_t step = 0;
        if (!(words >> word >> step) || word != example.name)
            continue;
        while (words >> word) {
            applyEdit(scenario, schemas,
                      SetValues{{parseAssignment("view." + word, scenario, schemas)}});
        }
        return {step, scenario.view};
    }
    throw InputError(fmt::format("{} gives no step for {}.", list.string(), example.name));
}

QImage photograph(const Example& example)
{
    const Catalogue& catalogue = Catalogue::installed();
    const Scenario scenario = loadScenario(example.file, catalogue.schemas()).scenario;
    const Shot shot = shotOf(example, scenario, catalogue.schemas());
    Simulation simulation(scenario, catalogue);
    TailRecorder tailRecorder;
    while (simulation.state().step < shot.step) {
        tailRecorder.record(simulation.state(), shot.view.tailSteps);
        simulation.advance();
    }

    const Vec2 extent{{size.width(), size.height()}};
    const FrameData frameData = FrameBuilder().build({.state = simulation.snapshot(),
                                                      .tailHistory = tailRecorder.tailHistory(),
                                                      .view = shot.view,
                                                      .style = &SceneStyle::dark(),
                                                      .size = extent,
                                                      .pixelRatio = oversampling});
    QOpenGLFramebufferObject frame(size * oversampling,
                                   QOpenGLFramebufferObject::CombinedDepthStencil);
    frame.bind();
    QOpenGLContext::currentContext()->functions()->glViewport(0, 0, frame.width(), frame.height());
    Canvas canvas;
    paint(canvas, Scene(frameData, cameraFor(shot.view, simulation.state(), extent), oversampling));
    return frame.toImage().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

void redraw(const std::vector<std::string>& names)
{
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface))
        throw RunError("there is no OpenGL 3.3.");

    const std::vector<Example> all = examples();
    for (const std::string& name : names) {
        if (std::ranges::count(all, name, &Example::name) == 0)
            throw InputError(fmt::format("there is no example called \"{}\".", name));
    }
    for (const Example& example : all) {
        if (!names.empty() && std::ranges::count(names, example.name) == 0)
            continue;
        const std::string file = thumbnailOf(example);
        if (!photograph(example).save(QString::fromStdString(file), nullptr, quality))
            throw RunError(fmt::format("cannot write {}.", file));
        fmt::print("{}\n", example.name);
    }
}

} // namespace
} // namespace volery

int main(int argc, char* argv[])
{
    volery::requestOpenGl();
    const QGuiApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    try {
        volery::redraw({argv + 1, argv + argc});
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "volery-thumbnails: {}\n", error.what());
        return 1;
    }
}
