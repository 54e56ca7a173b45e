#include "widgets/plots/backfill.h"

#include "volery/base/error.h"
#include "volery/base/progress.h"
#include "volery/plots/replay.h"
#include "widgets/document/document.h"

#include <QElapsedTimer>

namespace volery {

namespace {

/// A few seconds' work.
constexpr double mostAgentStepsUnasked = 5e6;
constexpr qint64 reportMilliseconds = 200;

/// The run in the window keeps the other half.
int spareThreads()
{
    return std::max(QThread::idealThreadCount() / 2, 1);
}

} // namespace

struct Backfill::Job {
    std::vector<std::string> names;
    Scenario named;
    SampleColumn steps; ///< Of the rows to fill in. None to measure the steps before `first`.
    std::int64_t first = 0;
    const Catalogue& catalogue;
    std::stop_token stop;
};

Backfill::Backfill(const Document& document, Playback& playback, MetricSeries& series)
    : document_(document)
    , playback_(playback)
    , series_(series)
{
    thread_.setMaxThreadCount(1);
}

Backfill::~Backfill()
{
    stop_.request_stop();
}

void Backfill::review()
{
    const std::vector<std::string> lacking = series_.unmeasured();
    const bool isUnderWay
        = !lacking.empty() && std::ranges::all_of(lacking, [this](const std::string& name) {
              return std::ranges::count(filling_, name) > 0;
          });
    if (isUnderWay) {
        filling_ = lacking;
        return;
    }
    isDeclined_ = false;
    startOver();
}

void Backfill::startOver()
{
    stop();
    if (!isLacking() || isDeclined_)
        return;
    const Snapshot& now = playback_.snapshot();
    const auto agents = double(std::max(now ? now->agents.count : 0, 100));
    if (series_.unmeasuredRows() > 0 || agents * series_.steps()[0] <= mostAgentStepsUnasked)
        start();
}

void Backfill::start()
{
    stop();
    if (!isLacking())
        return;
    isDeclined_ = false;
    filling_ = series_.unmeasured();
    const auto job = std::make_shared<Job>(
        filling_.empty() ? series_.names() : filling_, document_.setUp(), series_.steps(),
        std::int64_t(series_.steps()[0]), playback_.catalogue(), stop_.get_token());
    job->steps.truncate(series_.unmeasuredRows());
    progress_ = 0;
    playback_.fetchBefore(job->first, [this, job](Checkpoint from) {
        if (!job->stop.stop_requested())
            thread_.start(
                [this, job, from = std::move(from)]() mutable { run(*job, std::move(from)); });
    });
    emit changed();
}

void Backfill::cancel()
{
    isDeclined_ = true;
    stop();
}

bool Backfill::isLacking() const
{
    return series_.size() > 0 && (series_.steps()[0] > 0 || series_.unmeasuredRows() > 0);
}

void Backfill::stop()
{
    std::exchange(stop_, {}).request_stop();
    filling_.clear();
    progress_.reset();
    emit changed();
}

void Backfill::run(Job& job, Checkpoint from)
{
    const ProgressObserver interrupter(job.stop);
    try {
        if (job.steps.size() > 0)
            fillColumns(job, std::move(from));
        else
            measurePast(job, from);
        post(job, [this] { startOver(); });
    } catch (const std::exception& error) {
        post(job, [this, reason = QString::fromStdString(reasonOf(error))] {
            cancel();
            emit failed(tr("The plots' earlier steps cannot be measured. %1").arg(reason));
        });
    }
}

void Backfill::fillColumns(Job& job, Checkpoint from)
{
    const auto source = openFrameSource(std::move(from), job.catalogue, {}, spareThreads());
    PastMeter meter(job.names, std::move(job.named), job.catalogue.schemas());
    // After each report, loops and smoothed curves are worked out afresh.
    const qint64 interval = reportMilliseconds + qint64(job.steps.size() / 1000);
    std::vector<Sample> samples;
    QElapsedTimer clock;
    clock.start();
    for (std::size_t row = 0; row < job.steps.size(); ++row) {
        std::optional<Sample> sample
            = meter.measureAt(std::int64_t(job.steps[row]), *source, job.stop);
        if (!sample)
            return;
        samples.push_back(std::move(*sample));
        if (row + 1 < job.steps.size() && !clock.hasExpired(interval))
            continue;
        clock.restart();
        const double done
            = (job.steps[row] - job.steps[0] + 1) / (job.steps.back() - job.steps[0] + 1);
        post(job, [this, names = job.names, part = std::exchange(samples, {}), done] {
            series_.fillIn(names, part);
            progress_ = done;
            emit changed();
        });
    }
}

void Backfill::measurePast(Job& job, const Checkpoint& from)
{
    const auto source = openFrameSource(from.run, job.catalogue, {}, spareThreads());
    PastMeter meter(job.names, std::move(job.named), job.catalogue.schemas());
    const auto past = std::make_shared<MetricSeries>();
    past->watch(job.names);
    QElapsedTimer clock;
    clock.start();
    for (std::int64_t step = 0; step <= job.first; ++step) {
        const std::optional<Sample> sample = meter.measureAt(step, *source, job.stop);
        if (!sample)
            return;
        past->add(*sample);
        if (step == from.state.step && !isSameRun(source->state(), from.state, job.catalogue))
            throw RunError("Played from the start, the run does not lead to its checkpoint.");
        if (clock.hasExpired(reportMilliseconds)) {
            clock.restart();
            post(job, [this, done = double(step) / double(job.first)] {
                progress_ = done;
                emit changed();
            });
        }
    }
    post(job, [this, past] { series_.prepend(std::move(*past)); });
}

void Backfill::post(const Job& job, std::function<void()> work)
{
    QMetaObject::invokeMethod(this, [stop = job.stop, work = std::move(work)] {
        if (!stop.stop_requested())
            work();
    });
}

} // namespace volery
