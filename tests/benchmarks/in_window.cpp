#include "in_window.h"

#include "widgets/controls/theme.h"
#include "widgets/viewport/opengl.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTemporaryDir>
#include <QThread>

namespace volery::bench {
namespace {

class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        if (QThread::currentThread() != thread() || isPainting_)
            return QApplication::notify(receiver, event);
        const QEvent::Type type = event->type();
        const bool paints = isPainting_
            = type == QEvent::Paint || type == QEvent::UpdateRequest || type == QEvent::Expose;
        const double paintedBefore = painted_;
        QElapsedTimer clock;
        clock.start();
        const bool result = QApplication::notify(receiver, event);
        const double spent = double(clock.nsecsElapsed()) / 1e6;
        isPainting_ = false;
        if (paints)
            painted_ += spent;
        else
            longest = std::max(longest, spent - (painted_ - paintedBefore));
        return result;
    }

    double longest = 0;

private:
    bool isPainting_ = false;
    double painted_ = 0;
};

} // namespace

int runWithDisplay(int argc, char** argv, void (*run)(int))
{
    const QTemporaryDir home;
    for (const char* folder :
         {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(folder, home.path().toLocal8Bit());
    requestOpenGl();
    const TimedApplication application(argc, argv);
    installStyle();
    try {
        run(std::max(1, QApplication::arguments().value(1).toInt()));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
    return 0;
}

std::unique_ptr<MainWindow> windowOn(const Scenario& scenario)
{
    auto window = std::make_unique<MainWindow>(Catalogue::installed());
    window->setWindowState(Qt::WindowNoState);
    window->resize(1366, 720);
    window->show();
    window->playback().setPlaying(false);
    window->open({scenario});
    return window;
}

double takeLongestEventMilliseconds()
{
    return std::exchange(static_cast<TimedApplication*>(QApplication::instance())->longest, 0);
}

} // namespace volery::bench
