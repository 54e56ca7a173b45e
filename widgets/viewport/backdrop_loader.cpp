#include "widgets/viewport/backdrop_loader.h"

#include "volery/scenario/scenario.h"
#include "widgets/film/backdrop_file.h"

namespace volery {

BackdropLoader::BackdropLoader()
{
    thread_.setMaxThreadCount(1);
}

const std::shared_ptr<const Backdrop>&
BackdropLoader::backdropOf(const std::shared_ptr<const Scenario>& scenario)
{
    if (lastAskedFor_.lock() == scenario)
        return backdrop_;
    lastAskedFor_ = scenario;

    Source source{scenario->background.picture};
    if (std::error_code missing; !source.file.empty())
        source.written = std::filesystem::last_write_time(source.file, missing);
    if (source != wanted_) {
        wanted_ = source;
        backdrop_.reset();
        load();
    }
    return backdrop_;
}

void BackdropLoader::forgetFailure()
{
    if (!backdrop_ && !isBusy_) {
        wanted_ = {};
        lastAskedFor_.reset();
    }
}

void BackdropLoader::load()
{
    if (isBusy_ || wanted_.file.empty())
        return;
    isBusy_ = true;
    thread_.start([this, source = wanted_] {
        const BackdropFile read = readBackdrop(source.file);
        QMetaObject::invokeMethod(this, [=, this] { receive(source, read); });
    });
}

void BackdropLoader::receive(const Source& source, const BackdropFile& read)
{
    isBusy_ = false;
    if (source != wanted_) {
        load();
        return;
    }
    backdrop_ = read.backdrop;
    if (backdrop_)
        emit loaded();
    else
        emit warned(QString::fromStdString(read.warning));
}

} // namespace volery
