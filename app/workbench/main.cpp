#include "volery/engine/version.h"
#include "volery/io/checkpoint_file.h"
#include "volery/io/examples.h"
#include "volery/run/provenance.h"
#include "volery/sweep/folder.h"
#include "volery/sweep/sweep_file.h"
#include "widgets/look/theme.h"
#include "widgets/panels/file_names.h"
#include "widgets/viewport/opengl.h"
#include "widgets/window/main_window.h"

#include <QApplication>
#include <QMessageBox>

#include <fmt/core.h>

#include <clocale>

using namespace volery;

namespace {

constexpr int failed = 1;
constexpr int badInput = 2;

constexpr auto usage = R"(Usage: volery [SCENARIO | SWEEP]

Opens the workbench. SCENARIO is a scenario, a saved run, a checkpoint or the name
of an example; without one, the default flock plays. SWEEP is a sweep's file or
its folder of results. volery-cli runs both without a window.

  -h, --help     Show this text
      --version  Show the version
)";

/// Qt aborts when it finds no display. This ends the program properly, and says why.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                           const QString& message)
{
    if (type == QtWarningMsg)
        fmt::print(stderr, "{}\n", message.toStdString());
    if (type != QtFatalMsg)
        return;
    fmt::print(stderr, "volery: cannot open a window, as there is no display that Qt can use.\n"
                       "To run a scenario without one: volery-cli run SCENARIO\n");
    std::_Exit(failed);
}

int runWorkbench(char* program, const std::function<void(MainWindow&)>& open)
{
    makeHomeReachable();
    requestOpenGl();
    int count = 1;
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    const QApplication application(count, &program);
    qInstallMessageHandler(usual);
    std::setlocale(LC_NUMERIC, "C"); // Qt has just taken the user's.

    QApplication::setOrganizationName("volery");
    QApplication::setApplicationDisplayName("Volery");
    QApplication::setDesktopFileName("volery");
    installStyle();
    if (const auto problem = openGlProblem()) {
        fmt::print(stderr, "volery: {}\n", problem->toStdString());
        // Without a terminal, a dialog is the only way to be heard.
        if (QApplication::platformName() != "offscreen")
            QMessageBox::critical(nullptr, QObject::tr("No OpenGL 3.3"), *problem);
        return failed;
    }

    MainWindow window(Catalogue::installed());
    window.show();
    open(window);
    return QApplication::exec();
}

int run(char* program, const std::vector<std::string>& arguments)
{
    if (arguments.empty())
        return runWorkbench(program, [](MainWindow& window) { window.open(); });

    const std::string& first = arguments.front();
    if (first == "-h" || first == "--help") {
        fmt::print("{}", usage);
        return 0;
    }
    if (first == "--version") {
        fmt::print("volery {}\n", programVersion());
        return 0;
    }
    if (first.starts_with('-') || arguments.size() > 1) {
        throw InputError(fmt::format("unexpected argument \"{}\"\n\n{}",
                                     first.starts_with('-') ? first : arguments[1], usage));
    }
    if (isSweepFolder(first) || isSweepFile(first)) {
        return runWorkbench(program, [&](MainWindow& window) {
            window.playback().setPlaying(false);
            window.open();
            window.openSweep(first);
        });
    }
    const std::filesystem::path file = findScenario(first);
    if (isHdf5File(file)) {
        LoadedCheckpoint loaded = loadCheckpoint(file, Catalogue::installed());
        return runWorkbench(program, [&](MainWindow& window) {
            window.document().open(std::move(loaded.checkpoint), std::move(loaded.warnings));
        });
    }
    LoadedScenario loaded = loadRun(file, Catalogue::installed().schemas());
    return runWorkbench(
        program, [&](MainWindow& window) { window.document().open(std::move(loaded), file); });
}

} // namespace

int main(int argc, char* argv[])
{
    try {
        return run(argv[0], {argv + 1, argv + argc});
    } catch (const std::exception& error) {
        const auto* refusal = dynamic_cast<const std::system_error*>(&error);
        if (refusal && refusal->code() == std::errc::resource_unavailable_try_again) {
            fmt::print(stderr, "volery: the window needs more threads than this system lets "
                               "it start. See ulimit -u.\n");
            return failed;
        }
        fmt::print(stderr, "volery: {}\n", error.what());
        return dynamic_cast<const InputError*>(&error) ? badInput : failed;
    }
}
