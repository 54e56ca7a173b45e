#include "volery/base/output_file.h"
#include "volery/io/video/film_module.h"
#include "volery/run/frame_source.h"
#include "widgets/film/film.h"
#include "widgets/film/still.h"

#include <QApplication>

#include <clocale>
#include <cstdio>

namespace volery {
namespace {

FilmPlan planOf(const FilmModule::Order& order)
{
    return {.run = order.run, .view = order.view, .resumedAt = order.resumedAt};
}

class WarningFilm : public Film {
public:
    WarningFilm(const std::filesystem::path& file, const FilmModule::Order& order,
                const Catalogue& catalogue)
        : Film(file, planOf(order), catalogue)
        , warn_(order.warn)
    {
        warn_(takeWarnings());
    }

    void finish(Completion completion) override
    {
        Film::finish(completion);
        warn_(takeWarnings());
    }

private:
    decltype(FilmModule::Order::warn) warn_;
};

class LastFrame : public Still {
public:
    LastFrame(const std::filesystem::path& file, const FilmModule::Order& order,
              const Catalogue& catalogue)
        : Still(planOf(order), catalogue)
        , file_(file)
        , warn_(order.warn)
    {
        warn_(takeWarnings());
    }

    void record(FrameSource& source) override
    {
        source_ = &source;
        Still::record(source);
    }

    void finish(Completion completion) override
    {
        if (!source_)
            return;
        QImage image = picture(source_->snapshot(), file_.path());
        if (completion != Completion::Finished)
            image.setText("Unfinished", "The run stopped before its end.");
        writePng(image, file_);
        file_.commit();
        warn_(takeWarnings());
    }

private:
    OutputFile file_;
    decltype(FilmModule::Order::warn) warn_;
    FrameSource* source_ = nullptr;
};

/// On a machine without a desktop, Qt warns of what one would have provided.
void printIfGrave(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text)
{
    if (type == QtCriticalMsg || type == QtFatalMsg)
        std::fprintf(stderr, "error: %s\n", qPrintable(text));
}

class Module : public FilmModule {
public:
    Module()
    {
        // Fonts and plots need an application. It must not reach for the desktop that the variables
        // name.
        qputenv("QT_QPA_PLATFORM", "offscreen");
        for (const char* variable :
             {"QT_QPA_PLATFORMTHEME", "QT_IM_MODULE", "QT_STYLE_OVERRIDE", "DISPLAY"})
            qunsetenv(variable);
        QApplication::setDesktopSettingsAware(false);
        qInstallMessageHandler(printIfGrave);
        application_.emplace(count_, words_.data());
        qInstallMessageHandler(nullptr);
        std::setlocale(LC_ALL, "C");
    }

    std::unique_ptr<Recorder> video(const std::filesystem::path& file, const Order& order,
                                    const Catalogue& catalogue) override
    {
        return std::make_unique<WarningFilm>(file, order, catalogue);
    }

    std::unique_ptr<Recorder> still(const std::filesystem::path& file, const Order& order,
                                    const Catalogue& catalogue) override
    {
        return std::make_unique<LastFrame>(file, order, catalogue);
    }

private:
    std::string name_ = "volery-cli";
    std::array<char*, 2> words_{name_.data(), nullptr};
    int count_ = 1;
    std::optional<QApplication> application_;
};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): a C symbol
extern "C" void volery_open_film(std::unique_ptr<FilmModule>& module)
{
    module = std::make_unique<Module>();
}

static_assert(std::is_same_v<decltype(volery_open_film), FilmModuleOpener>);

} // namespace volery
