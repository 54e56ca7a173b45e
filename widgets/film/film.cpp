#include "widgets/film/film.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/run/frame_source.h"
#include "widgets/film/frame_painter.h"
#include "widgets/film/frame_sink.h"

#include <future>

namespace volery {

namespace {

/// Enough to keep both threads busy. Each holds a copy of the whole state.
constexpr std::size_t mostWaiting = 2;

} // namespace

template <typename Change>
std::invoke_result_t<Change> Film::tell(const Change& change)
{
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
    return change();
}

Film::Film(const std::filesystem::path& file, FilmPlan plan, const Catalogue& catalogue)
    : shotMaker_(plan, catalogue)
    , sink_(FrameSink::open(file, plan.run, catalogue, cancellation_.get_token()))
    , warnings_(sink_->takeNotices())
    , plan_(std::move(plan))
{
    if (!plan_.spare)
        plan_.spare = spareSurface();
    std::promise<void> ready;
    std::future<void> readiness = ready.get_future();
    thread_ = std::jthread([this, &catalogue, ready = std::move(ready)]() mutable {
        std::optional<FramePainter> painter;
        try {
            passOn(painter.emplace(plan_, catalogue).takeWarnings());
        } catch (...) {
            ready.set_exception(std::current_exception());
            return;
        }
        ready.set_value();
        work(*painter);
    });
    readiness.get();
}

Film::~Film()
{
    tell([&] { isClosing_ = true; });
}

void Film::observe(const State& state)
{
    if (const auto view = tell([&] { return std::exchange(newView_, {}); }))
        shotMaker_.setView(*view);
    shotMaker_.observe(state);
}

void Film::record(FrameSource& source)
{
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return shots_.size() < mostWaiting || isClosing_; });
    if (failure_)
        throw RunError(*failure_);
    if (isClosing_)
        return;
    lock.unlock();
    try {
        shotMaker_.plot(source.state(), source.workers());
        // The GUI thread paints the plots, and it may itself be waiting for the film to finish.
        const ProgressObserver observer(closing_.get_token(), [](std::string_view, double) {});
        Shot shot = shotMaker_.shotOf(source.snapshot());
        tell([&] { shots_.push_back(std::move(shot)); });
    } catch (const WorkInterrupted&) { // NOLINT(bugprone-empty-catch): it takes no more frames
    } catch (...) {
        tell([&] { isCutShort_ = true; });
        throw;
    }
}

void Film::finish(Completion completion)
{
    closing_.request_stop();
    tell([&] {
        isCutShort_ = isCutShort_ || completion != Completion::Finished;
        isClosing_ = true;
    });
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return isOver_; });
    if (failure_)
        throw RunError(*failure_);
}

void Film::cancel()
{
    cancellation_.request_stop();
    closing_.request_stop();
    tell([&] { isClosing_ = true; });
}

void Film::setView(const ViewSettings& view)
{
    tell([&] { newView_ = view; });
}

void Film::setRun(Scenario run)
{
    tell([&] { plan_.run = std::move(run); });
}

std::vector<std::string> Film::takeWarnings()
{
    return tell([&] { return std::exchange(warnings_, {}); });
}

void Film::passOn(const std::vector<std::string>& warnings)
{
    tell([&] { warnings_.insert(warnings_.end(), warnings.begin(), warnings.end()); });
}

std::optional<Shot> Film::awaitShot()
{
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !shots_.empty() || isClosing_; });
    if (shots_.empty() || cancellation_.stop_requested())
        return std::nullopt;
    Shot shot = std::move(shots_.front());
    shots_.pop_front();
    changed_.notify_all();
    return shot;
}

void Film::work(FramePainter& painter)
{
    Snapshot last;
    std::optional<std::string> failure;
    const auto attempt = [&](const auto& action) {
        try {
            action();
        } catch (const std::exception& error) {
            failure = failure.value_or(reasonOf(error));
        }
    };
    attempt([&] {
        while (const std::optional<Shot> shot = awaitShot()) {
            sink_->add(painter.paint(*shot), *shot->state);
            passOn(painter.takeWarnings());
            last = shot->state;
            ++framesWritten_;
        }
    });
    // Even if a frame could not be drawn, those before it make a film.
    if (last && !cancellation_.stop_requested()) {
        const Completion completion = failure || tell([&] { return isCutShort_; })
                                        ? Completion::Unfinished
                                        : Completion::Finished;
        attempt([&] { sink_->finish(tell([&] { return plan_.run; }), *last, completion); });
        passOn(sink_->takeNotices());
    }
    if (cancellation_.stop_requested()) {
        sink_->discard();
        failure.reset();
    }
    tell([&] {
        failure_ = failure;
        shots_.clear();
        isClosing_ = isOver_ = true;
    });
}

} // namespace volery
