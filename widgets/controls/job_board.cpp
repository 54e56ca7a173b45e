#include "widgets/controls/job_board.h"

#include "volery/base/output_file.h"
#include "widgets/controls/dialog_parts.h"
#include "widgets/controls/job_card.h"
#include "widgets/controls/latest_progress.h"
#include "widgets/controls/text.h"

#include <QBoxLayout>
#include <QElapsedTimer>
#include <QEvent>
#include <QPointer>
#include <QTimer>

#include <thread>

namespace volery {

namespace {

constexpr int leastWidth = 400;
constexpr int widthOfResult = 560;
constexpr int boardMargin = 10;
constexpr std::chrono::milliseconds boardRefreshInterval{200};
constexpr int millisecondsToJudgePace = 1000;

} // namespace

struct JobBoard::Running {
    Job job;
    JobCard* card = nullptr;
    std::stop_source stop;
    JobContext context;
    LatestProgress progress;
    QElapsedTimer age;
    QElapsedTimer pace; ///< From the first sample on, since the way there is another kind of work.
    std::int64_t doneAtFirst = 0;
    std::jthread thread; ///< Last, so that it ends before the rest goes.

    void showProgress()
    {
        const std::int64_t done = context.done;
        if (stop.stop_requested()) {
            card->showProgress(tr("Cancelling…"), std::nullopt);
            card->setButton({});
            return;
        }
        if (!job.isRepeatable)
            card->offerDiscard(age);
        if (const auto report = progress.take(); report && done == 0) {
            card->showProgress(tr("%1: %2…").arg(job.activity, report->task.toLower()),
                               report->share);
            return;
        }
        if (done == 0 || done >= job.samples) {
            card->showProgress(job.activity + (done == 0 ? "…" : tr(": finishing…")), std::nullopt);
            return;
        }
        if (!pace.isValid()) {
            pace.start();
            doneAtFirst = done;
        }
        QString text
            = tr("%1: %2 of %3").arg(job.activity, countText(done), countText(job.samples));
        if (done > doneAtFirst && pace.hasExpired(millisecondsToJudgePace)) {
            const double each = double(pace.elapsed()) / 1000 / double(done - doneAtFirst);
            text += tr(", %1 left").arg(spanText(each * double(job.samples - done)));
        }
        card->showProgress(text, double(done) / double(job.samples));
    }
};

JobBoard::JobBoard(QWidget& over)
    : QWidget(&over)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->setSizeConstraint(QLayout::SetNoConstraint);
    over.installEventFilter(this);
    hide();
}

JobBoard::~JobBoard()
{
    cancelRepeatable();
}

JobBoard::Running& JobBoard::add(Job job)
{
    Running& running = *jobs_.emplace_back(std::make_unique<Running>());
    running.job = std::move(job);
    running.card = addCard();
    running.age.start();
    running.context.stop = running.stop.get_token();
    running.context.warn = [this](const std::string& text) {
        QMetaObject::invokeMethod(this,
                                  [this, text] { emit warned(QString::fromStdString(text)); });
    };
    if (running.job.isRepeatable)
        running.card->setButton(tr("Cancel"), tr("Give it up, and leave no file"));
    connect(running.card, &JobCard::pressed, this, [this, &running] {
        emit cancelPressed();
        running.stop.request_stop();
        running.showProgress();
    });
    auto* clock = new QTimer(running.card);
    connect(clock, &QTimer::timeout, this, [&running] { running.showProgress(); });
    clock->start(boardRefreshInterval);
    running.showProgress();
    return running;
}

std::function<void(Job)> JobBoard::expect(const QString& activity,
                                          const std::filesystem::path& file)
{
    const auto release = [self = QPointer(this)](Running* running) {
        if (self)
            self->end(*running, {}, {});
    };
    return [this, waiting = std::shared_ptr<Running>(&add({activity, file}), release)](Job job) {
        if (!waiting->stop.stop_requested())
            start(std::move(job));
    };
}

void JobBoard::start(Job job)
{
    Running& running = add(std::move(job));
    try {
        running.thread = std::jthread([this, &running] { carryOut(running); });
    } catch (const std::system_error& error) {
        end(running, {}, tr("no thread could be started for it: %1.").arg(error.what()));
    }
}

void JobBoard::carryOut(Running& running)
{
    QString result;
    QString failure;
    // One that cannot be repeated has only its files left to finish.
    const ProgressObserver interrupter(running.job.isRepeatable ? running.context.stop
                                                                : std::stop_token(),
                                       running.progress.listener());
    try {
        result = std::exchange(running.job.work, nullptr)(running.context);
    } catch (const WorkInterrupted&) {
        result.clear();
    } catch (const std::bad_alloc&) {
        failure = tr("there is not enough memory.");
    } catch (const std::exception& error) {
        failure = error.what();
    }
    QMetaObject::invokeMethod(this,
                              [this, &running, result, failure] { end(running, result, failure); });
}

void JobBoard::end(Running& running, const QString& result, const QString& failure)
{
    delete running.card->findChild<QTimer*>();
    const QString activity = running.job.activity;
    if (result.isEmpty())
        delete running.card;
    else
        running.card->showResult(result, running.job.file);
    jobs_.remove_if([&](const auto& each) { return each.get() == &running; });
    if (!failure.isEmpty())
        emit failed(tr("%1 has failed: %2").arg(activity, failure));
    emit jobEnded();
}

JobCard* JobBoard::addCard()
{
    for (JobCard* card : findChildren<JobCard*>()) {
        if (card->property("result").toBool())
            delete card;
    }
    auto* card = new JobCard;
    layout()->addWidget(card);
    card->show();
    place();
    return card;
}

bool JobBoard::isBusy() const
{
    return !jobs_.empty();
}

bool JobBoard::isWriting(const std::filesystem::path& file) const
{
    return std::ranges::any_of(jobs_, [&](const auto& running) {
        return !running->job.file.empty() && isSameFile(running->job.file, file);
    });
}

QStringList JobBoard::repeatable() const
{
    QStringList activities;
    for (const auto& running : jobs_) {
        if (running->job.isRepeatable && !running->stop.stop_requested())
            activities << running->job.activity;
    }
    return activities;
}

void JobBoard::cancelRepeatable()
{
    for (const auto& running : jobs_) {
        if (running->job.isRepeatable)
            running->stop.request_stop();
    }
}

bool JobBoard::event(QEvent* event)
{
    if (event->type() == QEvent::LayoutRequest)
        place();
    return QWidget::event(event);
}

bool JobBoard::eventFilter(QObject* /*over*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void JobBoard::place()
{
    const QSize room = parentWidget()->size();
    const QSize wanted = layout()->totalSizeHint();
    const bool wraps = layout()->hasHeightForWidth();
    // It only grows while it is up, so that a button stays under the pointer.
    const int needed = wraps ? widthOfResult : std::max(wanted.width(), leastWidth);
    const int across
        = std::min(std::max(needed, isHidden() ? 0 : width()), room.width() - 2 * boardMargin);
    const int high = wraps ? layout()->totalHeightForWidth(across) : wanted.height();
    setGeometry((room.width() - across) / 2, room.height() - high - boardMargin, across, high);
    setVisible(!layout()->isEmpty());
}

} // namespace volery
