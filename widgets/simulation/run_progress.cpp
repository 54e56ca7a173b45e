#include "widgets/simulation/run_progress.h"

#include "widgets/controls/job_board.h"
#include "widgets/controls/job_card.h"
#include "widgets/document/playback.h"

#include <QPointer>

namespace volery {

void showRunProgress(Playback& playback, JobBoard& board)
{
    const auto follow = [&playback, &board, card = QPointer<JobCard>()]() mutable {
        const std::optional<LiveRunner::Progress>& progress = playback.progress();
        if (!progress) {
            delete card;
            return;
        }
        if (!card) {
            card = board.addCard();
            card->setButton(QObject::tr("Cancel"), QObject::tr("Give it up, and pause the run"));
            QObject::connect(card, &JobCard::pressed, &playback, &Playback::interrupt);
        }
        card->showProgress(QString::fromStdString(progress->task) + "…", progress->share);
    };
    QObject::connect(&playback, &Playback::progressChanged, &board, follow);
}

} // namespace volery
