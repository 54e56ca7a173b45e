#include "widgets/recording/live_recorder.h"

#include "volery/run/frame_source.h"
#include "volery/scenario/difference.h"
#include "widgets/film/film.h"

#include <utility>

namespace volery {

LiveRecorder::LiveRecorder(std::filesystem::path file, FilmPlan plan, std::int64_t stepsPerFrame,
                           const Catalogue& catalogue)
    : file_(std::move(file))
    , plan_(std::move(plan))
    , stepsPerFrame_(stepsPerFrame)
    , catalogue_(catalogue)
{
}

void LiveRecorder::record(FrameSource& source)
{
    if (isStopped_)
        return;
    const std::int64_t step = source.state().step;
    if (std::exchange(lastStep_, step) != step - 1)
        countedFrom_ = step;
    try {
        const std::shared_ptr<Film> made = frames_ == 0 ? makeFilm() : film();
        if (const std::scoped_lock lock(mutex_); newView_) {
            made->setView(
                followedView(newView_->first, newView_->second, source.state().scenario->view));
            newView_.reset();
        }
        made->observe(source.state());
        if ((step - countedFrom_) % stepsPerFrame_ == 0) {
            made->record(source);
            ++frames_;
        }
    } catch (const std::exception&) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        isStopped_ = true;
    }
}

void LiveRecorder::noticeLayoutEdit()
{
    if (const std::shared_ptr<Film> made = film())
        made->noticeLayoutEdit();
}

std::shared_ptr<Film> LiveRecorder::makeFilm()
{
    lock_.emplace(file_);
    auto made = std::make_shared<Film>(file_, std::move(plan_), catalogue_);
    const std::scoped_lock lock(mutex_);
    if (isDiscarded_ || isStopped_)
        made->cancel();
    return film_ = made;
}

void LiveRecorder::finish(Completion completion)
{
    isStopped_ = true;
    if (const std::shared_ptr<Film> made = film())
        made->finish(completion);
    lock_.reset();
    const std::scoped_lock lock(mutex_);
    if (failure_ && !isDiscarded_)
        std::rethrow_exception(failure_);
}

void LiveRecorder::setView(const ViewSettings& view, const ViewSettings& runsOwn)
{
    const std::scoped_lock lock(mutex_);
    newView_ = {view, runsOwn};
}

void LiveRecorder::setRun(Scenario run)
{
    if (const std::shared_ptr<Film> made = film())
        made->setRun(std::move(run));
}

void LiveRecorder::discard()
{
    const std::scoped_lock lock(mutex_);
    isDiscarded_ = true;
    if (film_)
        film_->cancel();
}

bool LiveRecorder::hasFailed() const
{
    const std::scoped_lock lock(mutex_);
    return failure_ != nullptr;
}

std::vector<std::string> LiveRecorder::takeWarnings()
{
    const std::shared_ptr<Film> made = film();
    return made ? made->takeWarnings() : std::vector<std::string>();
}

std::shared_ptr<Film> LiveRecorder::film() const
{
    const std::scoped_lock lock(mutex_);
    return film_;
}

} // namespace volery
