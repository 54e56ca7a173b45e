#include "volery/base/terminal.h"
#include "volery/engine/version.h"
#include "volery/io/examples.h"
#include "volery/sweep/folder.h"
#include "volery/sweep/sweep_file.h"
#include "widgets/controls/file_names.h"
#include "widgets/controls/modal_work.h"
#include "widgets/controls/theme.h"
#include "widgets/viewport/opengl.h"
#include "widgets/window/main_window.h"

#include <QApplication>
#include <QMessageBox>

#include <fmt/core.h>

#include <algorithm>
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

/// The scenario as the command line names it. Qt's message handler takes no argument.
std::optional<std::string> givenScenario;

OpenedFile readGivenScenario()
{
    return readToOpen(findScenario(*givenScenario), Catalogue::installed());
}

int report(const std::exception& error)
{
    const auto* refusal = dynamic_cast<const std::system_error*>(&error);
    if (refusal && refusal->code() == std::errc::resource_unavailable_try_again) {
        fmt::print(stderr, "volery: the window needs more threads than this system lets "
                           "it start. See ulimit -u.\n");
        return failed;
    }
    fmt::print(stderr, "volery: {}\n", error.what());
    return dynamic_cast<const InputError*>(&error) ? badInput : failed;
}

/// Qt aborts when it finds no display. This ends the program properly, and says why.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                           const QString& message)
{
    if (type == QtWarningMsg)
        fmt::print(stderr, "{}\n", message.toStdString());
    if (type != QtFatalMsg)
        return;
    // A fault in the scenario has its own status, with or without a display.
    try {
        std::setlocale(LC_NUMERIC, "C");
        if (givenScenario)
            readGivenScenario();
    } catch (const std::exception& error) {
        std::_Exit(report(error));
    }
    fmt::print(stderr, "volery: cannot open a window, as there is no display that Qt can use.\n"
                       "To run a scenario without one: volery-cli run SCENARIO\n");
    std::_Exit(failed);
}

int runWorkbench(char* program, const std::filesystem::path& sweep = {})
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
    applyTheme(savedTheme());

    const Catalogue& catalogue = Catalogue::installed();
    std::optional<OpenedFile> opened;
    QString fault;
    int status = 0;
    try {
        if (givenScenario
            && !workModally(nullptr, QObject::tr("Open"), [&] { opened = readGivenScenario(); }))
            opened.reset();
    } catch (const std::exception& error) {
        status = report(error);
        if (isErrorOutputRead())
            return status;
        fault = error.what();
    }
    if (const auto problem = openGlProblem()) {
        fmt::print(stderr, "volery: {}\n", problem->toStdString());
        // Without a terminal, a dialog is the only way to be heard.
        if (QApplication::platformName() != "offscreen")
            QMessageBox::critical(nullptr, QObject::tr("No OpenGL 3.3"), *problem);
        return std::max(status, failed);
    }

    MainWindow window(catalogue);
    window.show();
    if (!sweep.empty())
        window.playback().setPlaying(false);
    if (opened)
        window.document().open(std::move(*opened));
    else if (status != 0)
        window.openDefaultWith(fault);
    else
        window.open();
    if (!sweep.empty())
        window.openSweep(sweep);
    return std::max(status, QApplication::exec());
}

int run(char* program, const std::vector<std::string>& arguments)
{
    if (arguments.empty())
        return runWorkbench(program);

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
    if (isSweepFolder(first) || isSweepFile(first))
        return runWorkbench(program, first);
    givenScenario = first;
    return runWorkbench(program);
}

} // namespace

int main(int argc, char* argv[])
{
    try {
        return run(argv[0], {argv + 1, argv + argc});
    } catch (const std::exception& error) {
        return report(error);
    }
}
