#include "volery/behaviour/catalogue.h"
#include "volery/io/video_module.h"
#include "volery/run/runner.h"
#include "volery/scenario/output_file.h"
#include "widgets/film/film.h"
#include "widgets/film/frame_painter.h"
#include "widgets/film/run_text.h"
#include "widgets/film/still.h"

#include <QGuiApplication>

#include <clocale>

namespace volery {
namespace {

class WarningFilm : public Film {
public:
    WarningFilm(const std::filesystem::path& file, const Scenario& run, const Catalogue& catalogue,
                FilmModule::Warn warn)
        : Film(file, {run}, catalogue)
        , warn_(std::move(warn))
    {
        warn_(takeWarnings());
    }

    void finish() override
    {
        Film::finish();
        warn_(takeWarnings());
    }

private:
    FilmModule::Warn warn_;
};

/// What the last frame of a film would be.
class LastFrame : public Recorder {
public:
    LastFrame(const std::filesystem::path& file, const Scenario& run, const Catalogue& catalogue,
              FilmModule::Warn warn)
        : file_(file)
        , plan_{run}
        , schemas_(catalogue.schemas())
        , follower_(plan_)
        , painter_(plan_, catalogue, nullptr)
        , warn_(std::move(warn))
    {
        warn_(painter_.takeWarnings());
    }

    void observe(const State& state) override { follower_.observe(state); }

    void record(Runner& runner) override
    {
        runner_ = &runner;
        painter_.plot(runner.state());
    }

    void finish() override
    {
        const Snapshot state = runner_->simulation().snapshot();
        const QImage& frame = painter_.paint(follower_.shotOf(state));
        warn_(painter_.takeWarnings());
        const std::string toml = runText(plan_.run, *state, schemas_, file_.path());
        writePng(labelled(frame, plan_.run, toml, state->step), file_);
        file_.commit();
    }

private:
    OutputFile file_;
    FilmPlan plan_;
    const Schemas& schemas_;
    Follower follower_;
    FramePainter painter_;
    FilmModule::Warn warn_;
    Runner* runner_ = nullptr;
};

class Module : public FilmModule {
public:
    Module()
    {
        // Fonts need an application. It must not reach for the desktop that the variables name.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        for (const char* variable : {"QT_QPA_PLATFORMTHEME", "QT_IM_MODULE", "DISPLAY"})
            qunsetenv(variable);
        QGuiApplication::setDesktopSettingsAware(false);
        application_.emplace(count_, words_.data());
        std::setlocale(LC_ALL, "C");
    }

    std::unique_ptr<Recorder> video(const std::filesystem::path& file, const Scenario& run,
                                    const Catalogue& catalogue, Warn warn) override
    {
        return std::make_unique<WarningFilm>(file, run, catalogue, std::move(warn));
    }

    std::unique_ptr<Recorder> still(const std::filesystem::path& file, const Scenario& run,
                                    const Catalogue& catalogue, Warn warn) override
    {
        return std::make_unique<LastFrame>(file, run, catalogue, std::move(warn));
    }

private:
    std::string name_ = "volery-cli";
    std::array<char*, 2> words_{name_.data(), nullptr};
    int count_ = 1;
    std::optional<QGuiApplication> application_;
};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): a C symbol
extern "C" void volery_open_film(std::unique_ptr<FilmModule>& module)
{
    module = std::make_unique<Module>();
}

static_assert(std::is_same_v<decltype(volery_open_film), FilmModuleOpener>);

} // namespace volery
